import type { Instant } from '@sanad/contracts';
import { secondsAfter, type TimeDoubt } from '@sanad/time';
import { carries, typeOf } from '../model/carrier';
import type {
  AssessedObservation,
  ObservationType,
  Review,
  StoredObservation,
  TimedObservation,
} from '../model/observation';
import type { StoreCopy } from '../stores/store-copy.store';
import { doubtDeliveries } from './doubt-deliveries';
import { beganAsOwn } from './own-shipments';
import type { SallaFacts } from './salla-facts';

export type Rules = Pick<StoreCopy, 'policy' | 'carriers'>;

export const DOUBTS: Record<TimeDoubt, string> = {
  unreadable: 'cannot be read as a date with a time of day',
  no_zone: 'has no offset, and no zone was declared',
  repeated_hour: 'falls in an hour that daylight saving repeats',
  skipped_hour: 'falls in an hour that daylight saving skips',
};

export const unknownStatus = (code: string): string => `The status ${JSON.stringify(code)} is not known`;

export const compare = <T extends string | number>(a: T, b: T): number => (a < b ? -1 : a > b ? 1 : 0);

type Content = Pick<StoredObservation, 'occurred_at' | 'type' | 'digest'>;

export const byContent = (a: Content, b: Content): number =>
  compare(a.occurred_at ?? '', b.occurred_at ?? '') || compare(a.type, b.type) || compare(a.digest, b.digest);

/** A total order that does not depend on which arrived first. */
const mostTrustedFirst = (
  { rank, observation: a }: AssessedObservation,
  { rank: other, observation: b }: AssessedObservation,
): number => compare(rank, other) || byContent(a, b) || compare(a.event_key, b.event_key);

export const isAccepted = (assessed: AssessedObservation): assessed is TimedObservation =>
  assessed.state === 'accepted';

/** Of observations in the order that `assessObservations` gives. */
export const winnerOf = (all: AssessedObservation[], type: ObservationType): TimedObservation | undefined =>
  all.filter(isAccepted).find((assessed) => assessed.type === type);

/** Why it cannot be so, whatever the other sources say. */
function breachOf(
  { occurred_at, received_at, carrier }: StoredObservation & { occurred_at: Instant },
  type: ObservationType,
  facts: SallaFacts,
  { policy: { skew_seconds }, carriers }: Rules,
): string | null {
  const { fields, history } = facts;
  const terms = carriers.get(carrier ?? '');
  const isOurs = beganAsOwn(facts);
  // A warehouse need not name the carrier of its own label.
  if (terms && !carries(terms, fields) && !(isOurs && (fields.carrier_name ?? fields.carrier_id) === null))
    return `It comes from ${String(carrier)}, and ${isOurs && fields.created_at === null ? 'the warehouse' : 'Salla'} gives this shipment to ${fields.carrier_name ?? fields.carrier_id ?? 'no carrier'}`;
  if (occurred_at > secondsAfter(received_at, skew_seconds))
    return `It was in the future when it arrived, at ${received_at}`;
  // A parcel may well be packed before its shipment is made.
  if (
    type !== 'ready' &&
    !isOurs &&
    fields.created_at &&
    occurred_at < secondsAfter(fields.created_at, -skew_seconds)
  )
    return `It is before the shipment existed: Salla created it at ${fields.created_at}`;
  if (
    type === 'picked_up' &&
    history.delivered &&
    occurred_at > secondsAfter(history.delivered, skew_seconds)
  )
    return `It is after the delivery, which Salla recorded at ${history.delivered}`;
  return null;
}

function assessObservation(
  observation: StoredObservation,
  facts: SallaFacts,
  reviews: Review[],
  rules: Rules,
): AssessedObservation {
  const { occurred_at, doubt, source, carrier } = observation;
  const type = typeOf(observation, rules.carriers.get(carrier ?? ''));
  const reviewed = reviews.findLastIndex(({ observation_id }) => observation_id === observation.id);
  const review = reviews[reviewed];
  const rank = review?.verdict === 'uphold' ? -1 - reviewed : rules.policy.trust.indexOf(source);
  const as = (state: AssessedObservation['state'], reason: string | null): AssessedObservation => ({
    observation,
    type,
    state,
    reason,
    rank,
  });

  if (review?.verdict === 'reject') return as('rejected', review.reason);
  if (type === null) return as('ignored', unknownStatus(observation.type));
  if (type === 'other') return as('ignored', null);
  if (occurred_at === null)
    return as(
      'quarantined',
      `Its time, ${JSON.stringify(observation.time_as_sent)}, ${DOUBTS[doubt ?? 'unreadable']}`,
    );
  const breach = review ? null : breachOf({ ...observation, occurred_at }, type, facts, rules);
  return as(breach === null ? 'accepted' : 'quarantined', breach);
}

/**
 * Judges a shipment's observations, and gives them most believed first. A pickup cannot follow the delivery, so of
 * two that disagree on that the less trusted is quarantined, and between equals the pickup.
 */
export function assessObservations(
  observations: StoredObservation[],
  facts: SallaFacts,
  reviews: Review[],
  rules: Rules,
): AssessedObservation[] {
  const all = observations
    .map((observation) => assessObservation(observation, facts, reviews, rules))
    .sort(mostTrustedFirst);
  doubtDeliveries(all.filter(isAccepted), facts, rules.policy.tolerance_seconds);
  const deliveryFirst = (a: AssessedObservation, b: AssessedObservation): number =>
    compare(a.rank, b.rank) || Number(b.type === 'delivered') - Number(a.type === 'delivered');
  let pickedUpAt: Instant | undefined;
  let deliveredAt: Instant | undefined;
  for (const observation of all.filter(isAccepted).sort(deliveryFirst)) {
    const at = observation.observation.occurred_at;
    if (observation.type === 'picked_up' && deliveredAt && at > deliveredAt)
      Object.assign(observation, {
        state: 'quarantined',
        reason: `It is after the delivery, at ${deliveredAt}`,
      });
    else if (observation.type === 'delivered' && pickedUpAt && at < pickedUpAt)
      Object.assign(observation, {
        state: 'quarantined',
        reason: `It is before the pickup, at ${pickedUpAt}`,
      });
    else if (observation.type === 'picked_up') pickedUpAt ??= at;
    else if (observation.type === 'delivered') deliveredAt ??= at;
  }
  return all;
}
