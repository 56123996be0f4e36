import { type DiscrepancyRow, SELF } from '../discrepancies/discrepancy';
import type { Mark } from '../marks/marks.store';
import { type Comparison, isSame } from './compare-order';

/** The longest that an order which differs goes without a comparison, if it has no event. */
const LONGEST_RECHECK_MS = 3_600_000;

/** One comparison of a page of orders. */
interface Pass {
  began: Date;
  now: Date;
  /** Every service answered. */
  isComplete: boolean;
  reconcileMs: number;
}

/** The longer its newest discrepancy has been open, the less often an order is compared. */
function recheckDelayMs(unclosed: DiscrepancyRow[], { now, reconcileMs }: Pass): number {
  if (unclosed.length === 0) return reconcileMs;
  const openForMs = Math.min(...unclosed.map(({ opened_at }) => now.getTime() - opened_at.getTime()));
  return Math.min(LONGEST_RECHECK_MS, Math.max(reconcileMs, openForMs / 4));
}

/** When and why to compare an order again. Null if there is nothing left to watch. */
export function nextMark(
  order_id: string,
  stored: Mark | undefined,
  { reports, suspects, dueAt }: Comparison,
  unclosed: DiscrepancyRow[],
  pass: Pass,
): Mark | null {
  const { began, now, isComplete, reconcileMs } = pass;
  const hasUnchecked = unclosed.some(
    (row) => row.owner === SELF && !reports.some((report) => isSame(report, row)),
  );
  const differs = hasUnchecked || reports.some(({ isOpen }) => isOpen);
  // A change stays marked until a pass that began after it has reached every service.
  const changedMeanwhile = stored?.changed_at && stored.changed_at >= began ? stored.changed_at : null;
  const changed_at = isComplete ? changedMeanwhile : now;

  const times: number[] = [];
  if (dueAt) times.push(Date.parse(dueAt));
  if (suspects.length > 0) times.push(now.getTime());
  if (differs) times.push(now.getTime() + recheckDelayMs(unclosed, pass));
  if (changed_at) times.push(changed_at.getTime() + (differs && isComplete ? 0 : reconcileMs));
  if (times.length === 0) return null;

  const isSuspectedAlready = suspects.every((suspect) => stored?.suspects.includes(suspect));
  const suspectedAt = isSuspectedAlready && stored?.awaits ? stored.awaits : now;
  const awaits = suspects.length > 0 ? suspectedAt : null;
  return { order_id, due_at: new Date(Math.min(...times)), changed_at, differs, suspects, awaits };
}
