import { type Row, SELF } from '../discrepancies/discrepancy';
import { isSame, type Judgement } from './judge-order';
import type { Mark } from './marks';

/** The longest that an order which differs goes without a look, if no event tells of it. */
const LONGEST_REST_MS = 3_600_000;

/** One comparison of a page of orders. */
interface Pass {
  began: Date;
  now: Date;
  /** Every service answered. */
  isComplete: boolean;
  reconcileMs: number;
}

/** The longer its newest discrepancy has stood, the less often an order is looked at. */
function restMsOf(standing: Row[], { now, reconcileMs }: Pass): number {
  if (standing.length === 0) return reconcileMs;
  const openForMs = Math.min(...standing.map(({ opened_at }) => now.getTime() - opened_at.getTime()));
  return Math.min(LONGEST_REST_MS, Math.max(reconcileMs, openForMs / 4));
}

/** When and why to compare an order again. Null if there is nothing left to watch. */
export function nextMark(
  order_id: string,
  held: Mark | undefined,
  { verdicts, suspects, dueAt }: Judgement,
  standing: Row[],
  pass: Pass,
): Mark | null {
  const { began, now, isComplete, reconcileMs } = pass;
  const hasUnchecked = standing.some(
    (row) => row.owner === SELF && !verdicts.some((verdict) => isSame(verdict, row)),
  );
  const differs = hasUnchecked || verdicts.some(({ stands }) => stands);
  // A change stays marked until a pass that began after it has reached every service.
  const changedMeanwhile = held?.changed_at && held.changed_at >= began ? held.changed_at : null;
  const changed_at = isComplete ? changedMeanwhile : now;

  const times: number[] = [];
  if (dueAt) times.push(Date.parse(dueAt));
  if (suspects.length > 0) times.push(now.getTime());
  if (differs) times.push(now.getTime() + restMsOf(standing, pass));
  if (changed_at) times.push(changed_at.getTime() + (differs && isComplete ? 0 : reconcileMs));
  if (times.length === 0) return null;

  const isSuspectedAlready = suspects.every((suspect) => held?.suspects.includes(suspect));
  const suspectedAt = isSuspectedAlready && held?.awaits ? held.awaits : now;
  const awaits = suspects.length > 0 ? suspectedAt : null;
  return { order_id, due_at: new Date(Math.min(...times)), changed_at, differs, suspects, awaits };
}
