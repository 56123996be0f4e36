import type { Instant } from '@sanad/contracts';
import { agreed, allow, allowancesFor, spend, totalUnits } from './allowances';
import type { Balance } from './balance';
import { standingDifference } from './salla-side';

/** A cancellation goes last, since only its units need a person. */
const SPENDING_ORDER = ['return', 'edit', 'relocation', 'oversell', 'cancellation'] as const;

/** Moves part of the standing difference into the next push. Holds that Salla was never told of go last. */
function queueCorrection(balance: Balance, units: number): void {
  const ofHolds = Math.max(0, units - Math.max(0, standingDifference(balance) + balance.untold));
  balance.untold += agreed(ofHolds, -balance.untold);
  balance.difference -= units;
  balance.unsent -= units;
}

/** Queues the push that undoes what Salla's own handling of an order added or took. */
export function undoMisbooking(balance: Balance, now: Instant): void {
  if (balance.in_flight !== 0 || balance.allowances.length === 0) return;
  const difference = standingDifference(balance);
  const fitting = SPENDING_ORDER.flatMap((cause) => allowancesFor(balance, cause)).filter(
    ({ units }) => agreed(units, difference) !== 0,
  );
  // Fewer may also be damage that was entered in the dashboard, so units are added only on an exact fit.
  if (difference < 0 && difference !== totalUnits(fitting)) return;
  for (const { cause, reference, units } of spend(balance, fitting, difference)) {
    queueCorrection(balance, units);
    if (cause === 'cancellation') allow(balance, { cause: 'withdrawn', reference, units, at: now });
  }
}

/** Units that Salla is known to have too many of are not sent to it again, as when a delivery is entered in both. */
export function offsetSurplus(balance: Balance): void {
  if (balance.in_flight !== 0 || balance.unsent <= 0) return;
  queueCorrection(balance, agreed(balance.unsent, standingDifference(balance)));
}
