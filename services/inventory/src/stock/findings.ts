import type { FindingUpdate } from '@sanad/messaging';
import { allowancesFor, misbookedOf, totalUnits } from '../ledger/allowances';
import { type Allowance, type Balance, positionOf, shortOf, subjectOf } from '../ledger/balance';
import type { Hold } from '../ledger/holds.store';
import type { Ledger } from '../ledger/ledger';
import { standingDifference } from '../ledger/salla-side';
import { mirrors } from '../store-copy/store-copy';

export const PUSH_FINDINGS = ['push_overdue', 'push_rejected'] as const;

interface Reporter {
  ledger: Ledger;
  report(finding: FindingUpdate): void;
}

export const sidesOf = (balance: Balance): FindingUpdate['sides'] => [
  { source: 'salla', value: `${balance.salla_quantity ?? 'unlimited'} available`, at: balance.read_at },
  { source: 'ledger', value: `${positionOf(balance)} available` },
];

/** The findings of a failed push last as long as the difference that it left. */
export function reportDifference(batch: Reporter, balance: Balance): void {
  if (balance.read_at === null) return;
  const about = { subject: subjectOf(balance), severity: 'warning' } as const;
  const more = standingDifference(balance);
  const detail =
    more === 0
      ? null
      : `Salla has ${Math.abs(more)} ${more > 0 ? 'more' : 'fewer'} of ${batch.ledger.label(balance)} than the ledger has available`;
  batch.report({ kind: 'stock_difference', ...about, detail, sides: sidesOf(balance) });
  if (more === 0) for (const kind of PUSH_FINDINGS) batch.report({ kind, ...about, detail: null });
}

const orderOf = ({ reference }: Allowance): string => String(reference).replace(':', ' ');

/** For a balance that a transaction has touched. Only allowances and offsets change these, so most cost nothing. */
export function reportCorrections(batch: Reporter, balance: Balance, before: Balance): void {
  if (balance.difference !== before.difference) reportDifference(batch, balance);
  if (balance.allowances.length + before.allowances.length === 0) return;
  const label = batch.ledger.label(balance);
  const about = { subject: subjectOf(balance), severity: 'warning', sides: sidesOf(balance) } as const;

  const withdrawn = allowancesFor(balance, 'withdrawn');
  const units = totalUnits(withdrawn);
  if (units > 0 || allowancesFor(before, 'withdrawn').length > 0)
    batch.report({
      kind: 'restock_unconfirmed',
      ...about,
      detail:
        units > 0
          ? `Salla restocked ${units} of ${label} for ${withdrawn.map(orderOf).join(', ')}. No return has brought them back, so Sanad took them off sale`
          : null,
    });

  const isProven = allowancesFor(balance, 'relocation').some(({ checked }) => checked);
  const fewer = isProven && mirrors(batch.ledger.store, balance.item) ? -misbookedOf(balance, true) : 0;
  if (fewer > 0 || allowancesFor(before, 'relocation').length > 0)
    batch.report({
      kind: 'stock_understated',
      ...about,
      detail:
        fewer > 0
          ? `Salla offers ${fewer} fewer of ${label} than the branch has, because an order was relocated from it. Correct the quantity in Salla`
          : null,
    });
}

const HOLDERS_NAMED = 5;

export function shortageOf(ledger: Ledger, balance: Balance, holds: Hold[]): FindingUpdate {
  const { item, owed } = balance;
  const waiting = holds.filter(({ short }) => short > 0);
  const causes = waiting.slice(0, HOLDERS_NAMED).map(({ reference, short }) => `${short} for ${reference}`);
  if (waiting.length > HOLDERS_NAMED) causes.push(`${waiting.length - HOLDERS_NAMED} more holders`);
  if (owed > 0) causes.push(`${owed} shipped while the ledger had none`);
  const short = shortOf(balance);
  const about = { kind: 'stock_shortage', subject: subjectOf(balance), severity: 'serious' } as const;
  const surplus = misbookedOf(balance, mirrors(ledger.store, item));
  if (short === 0 && surplus > 0)
    return {
      ...about,
      detail: `Salla offers ${surplus} more of ${ledger.label(balance)} than the branch has, after an oversold or relocated order. Check the shelf, and correct the quantity in Salla`,
      sides: [
        { source: 'ledger', value: `${Math.max(0, positionOf(balance))} available` },
        { source: 'salla', value: `${balance.salla_quantity ?? 0} available`, at: balance.read_at },
      ],
    };
  return {
    ...about,
    detail: short > 0 ? `${ledger.label(balance)} is ${short} short: ${causes.join(', ')}` : null,
    sides: [
      { source: 'ledger', value: `${balance.on_hand - balance.blocked} on the shelf` },
      { source: 'orders', value: `${balance.held + owed} promised` },
    ],
  };
}
