import type { Instant } from '@sanad/contracts';
import { phaseOf } from '@sanad/salla';
import { secondsAfter } from '@sanad/time';
import type { AssessedObservation, TimedObservation } from '../model/observation';
import type { SallaFacts } from './salla-facts';

type Verdict = Pick<AssessedObservation, 'state' | 'reason'>;

const UNDELIVERED: AssessedObservation['type'][] = [
  'in_transit',
  'out_for_delivery',
  'exception',
  'returning',
];

const doubt = (reason: string): Verdict => ({ state: 'quarantined', reason });

const timeOf = ({ observation }: TimedObservation): Instant => observation.occurred_at;

/** When Salla first showed the parcel as returning. Null if a read showed that, and undefined if nothing has. */
export function returningInSallaAt({ history }: SallaFacts): Instant | null | undefined {
  return Object.entries(history).find(([status]) => phaseOf(status) === 'returning')?.[1];
}

/** Carriers scan a parcel that is handed back to its sender as delivered. It may also have been a second attempt. */
function judgeAfterReturn(
  delivery: TimedObservation,
  scans: TimedObservation[],
  facts: SallaFacts,
): Verdict | null {
  const before = scans.filter((scan) => timeOf(scan) <= timeOf(delivery));
  const turnedBack = before.findLast(({ type }) => type === 'returning');
  const isReturningInSalla = phaseOf(facts.fields.status) === 'returning';
  if (
    turnedBack &&
    isReturningInSalla &&
    !before.some((scan) => scan.type === 'out_for_delivery' && timeOf(scan) > timeOf(turnedBack))
  )
    return {
      state: 'ignored',
      reason: 'The parcel was returning, so this is its delivery back to the store',
    };
  const inSallaAt = returningInSallaAt(facts);
  if (turnedBack || isReturningInSalla || (inSallaAt !== undefined && (inSallaAt ?? '') <= timeOf(delivery)))
    return doubt(
      'The parcel was returning, so it may have been delivered back to the store. Uphold this only if the customer has it',
    );
  return null;
}

function judgeByLaterReports(
  delivery: TimedObservation,
  scans: TimedObservation[],
  { fields, history }: SallaFacts,
  toleranceSeconds: number,
): Verdict | null {
  const isLater = (at: Instant | null | undefined): boolean =>
    (at ?? '') > secondsAfter(timeOf(delivery), toleranceSeconds);
  // A depot's scan can be uploaded late, so only a more trusted source can deny a delivery by that.
  const denial = scans.findLast(
    (scan) =>
      UNDELIVERED.includes(scan.type) &&
      isLater(timeOf(scan)) &&
      (scan.rank < delivery.rank || (scan.rank === delivery.rank && scan.type !== 'in_transit')),
  );
  if (denial)
    return doubt(
      `The ${denial.observation.source} had it as ${String(denial.type)} later, at ${timeOf(denial)}`,
    );
  const status = fields.status ?? '';
  return status === 'partially_delivered' || (phaseOf(status) === 'exception' && isLater(history[status]))
    ? doubt(`Salla has it as ${status}`)
    : null;
}

/** Sets aside each delivery that may not have reached the customer. One that a person has upheld settles the question. */
export function doubtDeliveries(
  accepted: TimedObservation[],
  facts: SallaFacts,
  toleranceSeconds: number,
): void {
  const deliveries = accepted.filter(({ type }) => type === 'delivered');
  const [best] = deliveries;
  if (!best || best.rank < 0) return;
  const scans = accepted.toSorted((a, b) => timeOf(a).localeCompare(timeOf(b)));
  for (const delivery of deliveries)
    Object.assign(
      delivery,
      judgeAfterReturn(delivery, scans, facts) ??
        judgeByLaterReports({ ...delivery, rank: best.rank }, scans, facts, toleranceSeconds),
    );
}
