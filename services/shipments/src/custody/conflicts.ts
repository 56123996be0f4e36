import type { AssessedObservation, ObservationSummary, Review } from '../model/observation';
import { byContent, winnerOf } from './assess-observations';

export interface Conflict {
  /** `picked_up` or `delivered` if two times are too far apart, and `event_id` if one event has two contents. */
  about: string;
  /** What settled it: `review`, `higher_trust` or `earliest`; or `both_kept`, after which each is assessed by itself. */
  rule: string;
  /** No person has looked at it. */
  open: boolean;
  /** Of two times, the one that stands is first. */
  observations: [ObservationSummary, ObservationSummary];
}

const briefOf = ({
  id,
  source,
  carrier,
  source_event_id,
  subject,
  type,
  occurred_at,
}: ObservationSummary): ObservationSummary => ({
  id,
  source,
  carrier,
  source_event_id,
  subject,
  type,
  occurred_at,
});

function timeConflicts(
  all: AssessedObservation[],
  about: 'picked_up' | 'delivered',
  toleranceMs: number,
): Conflict[] {
  const winner = winnerOf(all, about);
  if (!winner) return [];
  return all.flatMap(({ observation, type, state, rank }) => {
    const apartMs = Math.abs(
      Date.parse(observation.occurred_at ?? '') - Date.parse(winner.observation.occurred_at),
    );
    if (type !== about || state === 'quarantined' || !(apartMs > toleranceMs)) return [];
    const open = winner.rank >= 0 && state !== 'rejected';
    const rule = open ? (winner.rank < rank ? 'higher_trust' : 'earliest') : 'review';
    return { about, rule, open, observations: [briefOf(winner.observation), briefOf(observation)] };
  });
}

function idConflicts(all: AssessedObservation[], reviews: Review[]): Conflict[] {
  const pairs = new Map<string, Conflict>();
  for (const { observation } of all) {
    const { twin, event_key } = observation;
    if (!twin) continue;
    const [first, second] = byContent(observation, twin) < 0 ? [observation, twin] : [twin, observation];
    const open = !reviews.some(
      ({ observation_id }) => observation_id === first.id || observation_id === second.id,
    );
    pairs.set(event_key + first.digest + second.digest, {
      about: 'event_id',
      rule: open ? 'both_kept' : 'review',
      open,
      observations: [briefOf(first), briefOf(second)],
    });
  }
  return [...pairs.values()];
}

export const conflictsOf = (
  all: AssessedObservation[],
  reviews: Review[],
  toleranceSeconds: number,
): Conflict[] => [
  ...timeConflicts(all, 'picked_up', toleranceSeconds * 1000),
  ...timeConflicts(all, 'delivered', toleranceSeconds * 1000),
  ...idConflicts(all, reviews),
];
