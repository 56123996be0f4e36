import type { Instant, PickupBound, Shipment, ShipmentStatus } from '@sanad/contracts';
import { phaseOf } from '@sanad/salla';
import type { AssessedObservation, Review, StoredObservation, TimedObservation } from '../model/observation';
import { assessObservations, compare, isAccepted, type Rules, winnerOf } from './assess-observations';
import { type Conflict, conflictsOf } from './conflicts';
import { returningInSallaAt } from './doubt-deliveries';
import { isOwn } from './own-shipments';
import { CLOCKS_AGREE_MS, earliest, labelledAt, reportedAt, type SallaFacts } from './salla-facts';

/** From the first to the furthest along. In each, the carrier has had the parcel. */
const ON_ITS_WAY: (string | null)[] = ['in_transit', 'out_for_delivery', 'returning', 'delivered'];

export interface Evidence {
  id: string;
  facts: SallaFacts;
  observations: StoredObservation[];
  /** Oldest first. */
  reviews: Review[];
}

export interface Derived {
  shipment: Shipment;
  conflicts: Conflict[];
  assessed: AssessedObservation[];
}

const phaseBy = ({ type }: TimedObservation): string | null => (type === 'picked_up' ? 'in_transit' : type);

const hasLeftIn = (status: string): boolean =>
  phaseOf(status) === 'exception' || ON_ITS_WAY.includes(phaseOf(status));

const lastScanOf = (accepted: TimedObservation[]): TimedObservation | undefined =>
  accepted
    .filter(({ type }) => type !== 'ready')
    .sort((a, b) => compare(a.observation.occurred_at, b.observation.occurred_at))
    .at(-1);

/** A newer status takes Salla's delivery back. A read within a minute of it may have come from a cache. */
function isDeliveredInSalla(facts: SallaFacts): boolean {
  const { history, fields, ranks } = facts;
  if (!('delivered' in history)) return false;
  if (phaseOf(fields.status) !== 'in_transit' && phaseOf(fields.status) !== 'out_for_delivery') return true;
  const marginMs = ranks.status?.includes(' read ') ? CLOCKS_AGREE_MS : 0;
  return reportedAt(facts) <= Date.parse(history.delivered ?? '') + marginMs;
}

/** Salla repeats the carrier's report, and so also calls a parcel delivered when it is back at the store. */
function whyNotDelivered(facts: SallaFacts, accepted: TimedObservation[]): 'returning' | 'exception' | null {
  if (returningInSallaAt(facts) !== undefined || accepted.some(({ type }) => type === 'returning'))
    return 'returning';
  const [last, deliveredAt] = [lastScanOf(accepted), facts.history.delivered];
  return last?.type === 'exception' && deliveredAt && last.observation.occurred_at > deliveredAt
    ? 'exception'
    : null;
}

function statusOf(facts: SallaFacts, accepted: TimedObservation[], hasLeft: boolean): ShipmentStatus {
  const salla = phaseOf(facts.fields.status);
  if (accepted.some(({ type }) => type === 'delivered')) return 'delivered';
  // Salla can correct its own report, but not by voiding a label or by a stale status.
  if (salla === 'exception' || salla === 'returning') return salla;
  const last = lastScanOf(accepted);
  if (isDeliveredInSalla(facts)) return whyNotDelivered(facts, accepted) ?? 'delivered';
  // A parcel that the carrier holds is not cancelled by voiding its label.
  if (salla === 'cancelled') return hasLeft ? 'exception' : 'cancelled';
  if (last?.type === 'exception' || last?.type === 'returning') return last.type;
  if (last?.type === 'out_for_delivery' || salla === 'out_for_delivery') return 'out_for_delivery';
  if (hasLeft) return 'in_transit';
  return facts.subjects.length > 1 ? 'label_created' : 'pending';
}

function boundOf(firstScan: Instant | null, { history }: SallaFacts): PickupBound | null {
  const recorded = Object.entries(history).map(([status, at]) => (hasLeftIn(status) ? at : null));
  const no_later_than = earliest(firstScan, ...recorded);
  if (no_later_than === null) return null;
  return { no_later_than, basis: no_later_than === firstScan ? 'first_scan' : 'salla_history' };
}

/** A shipment is a function of what Salla and the sources have said, and not of when or how often. */
export function derive({ id, facts, observations, reviews }: Evidence, rules: Rules): Derived {
  const assessed = assessObservations(observations, facts, reviews, rules);
  const accepted = assessed.filter(isAccepted);
  const [ready, pickup, delivery] = (['ready', 'picked_up', 'delivered'] as const).map(
    (type) => winnerOf(assessed, type)?.observation,
  );
  const scans = accepted.filter((observation) => ON_ITS_WAY.includes(phaseBy(observation)));
  const { is_return, status: salla_status, lines, ...labels } = facts.fields;
  const has_left =
    scans.length > 0 ||
    'delivered' in facts.history ||
    (salla_status !== 'cancelled' && Object.keys(facts.history).some(hasLeftIn));
  const firstScan = earliest(...scans.map(({ observation }) => observation.occurred_at));
  const shipment: Shipment = {
    id,
    ...labels,
    direction: is_return ? 'return' : 'outbound',
    status: statusOf(facts, accepted, has_left),
    salla_status: isOwn(id) ? null : salla_status,
    // Plain copies, since a decoded record never equals the same one read back from JSON.
    lines: lines?.map((line) => ({ ...line })) ?? [],
    ready_at: ready?.occurred_at ?? labelledAt(facts),
    has_left,
    picked_up_at: pickup?.occurred_at ?? null,
    pickup_source: pickup?.source ?? null,
    pickup_bound: pickup || !has_left ? null : boundOf(firstScan, facts),
    delivered_at: delivery?.occurred_at ?? null,
    delivery_source: delivery?.source ?? null,
  };
  return {
    shipment,
    conflicts: conflictsOf(assessed, reviews, rules.policy.tolerance_seconds),
    assessed,
  };
}
