import type { FindingUpdate } from '@sanad/messaging';
import { type Allowance, allowancesFor } from '../ledger/allowances';
import { type Balance, misbookedOf, positionOf, subjectOf } from '../ledger/balance';
import type { Book } from '../ledger/book';
import { standingDifference } from '../ledger/salla-side';
import { mirrors } from '../store-copies/store-copy';

export const PUSH_FINDINGS = ['push_overdue', 'push_rejected'] as const;

/** A condition on `balances`. */
export const DIFFERS = `read_at IS NOT NULL AND (difference + unexplained <> 0 OR unsent <> 0 OR in_flight <> 0 OR quantity_as_sent IS NOT NULL)
  OR NOT unlimited AND (owed > 0 OR held + blocked > on_hand + greatest(adjustment, 0))`;

export const sidesOf = (balance: Balance): FindingUpdate['sides'] => [
  { source: 'salla', value: `${balance.salla_quantity ?? 'unlimited'} available`, at: balance.read_at },
  { source: 'ledger', value: `${positionOf(balance)} available` },
];

/** The findings of a failed push last as long as the difference that it left. */
export function reportDifference(book: Book, balance: Balance): void {
  if (balance.read_at === null) return;
  const { item, location } = balance;
  const about = { subject: subjectOf(balance), severity: 'warning' } as const;
  const more = standingDifference(balance);
  const detail = `Salla has ${Math.abs(more)} ${more > 0 ? 'more' : 'fewer'} of item ${item} at ${location} than the ledger has available`;
  book.report({
    kind: 'stock_difference',
    ...about,
    detail: more === 0 ? null : detail,
    sides: sidesOf(balance),
  });
  if (more === 0) for (const kind of PUSH_FINDINGS) book.report({ kind, ...about, detail: null });
}

const orderOf = ({ reference }: Allowance): string => String(reference).replace(':', ' ');

/** For a balance that a transaction has touched. Only allowances and offsets change these, so most cost nothing. */
export function reportCorrections(book: Book, balance: Balance, before: Balance): void {
  if (balance.difference !== before.difference) reportDifference(book, balance);
  if (balance.allowances.length + before.allowances.length === 0) return;
  const { item, location } = balance;
  const about = { subject: subjectOf(balance), severity: 'warning', sides: sidesOf(balance) } as const;

  const withdrawn = allowancesFor(balance, 'withdrawn');
  const units = withdrawn.reduce((sum, allowance) => sum + allowance.units, 0);
  if (units > 0 || allowancesFor(before, 'withdrawn').length > 0)
    book.report({
      kind: 'restock_unconfirmed',
      ...about,
      detail:
        units > 0
          ? `Salla restocked ${units} of item ${item} at ${location} for ${withdrawn.map(orderOf).join(', ')}. No return has brought them back, so Sanad took them off sale`
          : null,
    });

  const isProven = allowancesFor(balance, 'relocation').some(({ checked }) => checked);
  const fewer = isProven && mirrors(book.store, item) ? -misbookedOf(balance, true) : 0;
  if (fewer > 0 || allowancesFor(before, 'relocation').length > 0)
    book.report({
      kind: 'stock_understated',
      ...about,
      detail:
        fewer > 0
          ? `Salla offers ${fewer} fewer of item ${item} at ${location} than the branch has, since an order was relocated from it`
          : null,
    });
}
