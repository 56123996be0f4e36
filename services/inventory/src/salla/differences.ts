import type { Verdict } from '@sanad/messaging';
import { type Balance, positionOf, subjectOf } from '../ledger/balance';
import type { Book } from '../ledger/book';
import { standingDifference } from '../ledger/salla-side';

export const PUSH_FINDINGS = ['push_overdue', 'push_rejected'] as const;

/** A condition on `balances`. */
export const DIFFERS = `read_at IS NOT NULL AND (difference + unexplained <> 0 OR unsent <> 0 OR in_flight <> 0)
  OR NOT unlimited AND (owed > 0 OR held + blocked > on_hand + greatest(adjustment, 0))`;

export const sidesOf = (balance: Balance): Verdict['sides'] => [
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
