import type { Shipment } from '@sanad/contracts';
import { phaseOf } from '@sanad/salla';
import { DAY_MS } from '@sanad/time';
import type { StoreCopy } from '../../stores/store-copy.store';
import { reportedAt, type SallaFacts } from '../salla-facts';

/** An older shipment is history: it is not read again, and nobody waits for its pickup. */
export const RECENT_MS = 30 * DAY_MS;

/** How long a quiet shipment goes unread, as a multiple of `recheckMs`: a day by default. */
export const RECHECKS_APART = 24;

/** Only a read has shown that it left, and a read does not say when. The past is not worth a call for each. */
export function needsTracking(
  shipment: Shipment,
  before: Shipment | undefined,
  { connected_at }: StoreCopy,
): boolean {
  const { has_left, picked_up_at, pickup_bound, created_at } = shipment;
  const isUnbounded = has_left && !before?.has_left && !picked_up_at && !pickup_bound;
  return isUnbounded && created_at !== null && connected_at !== null && new Date(created_at) >= connected_at;
}

/** When a parcel that Salla still has as under way has been quiet for long enough that a webhook may be lost. */
export function recheckAt(
  { status, salla_status, created_at }: Shipment,
  facts: SallaFacts,
  restMs: number,
  now: number,
): number | null {
  const isOver = status === 'pending' || ['delivered', 'cancelled'].includes(phaseOf(salla_status));
  const isRecent = now - Date.parse(created_at ?? facts.labelled_by ?? '') < RECENT_MS;
  return isOver || !isRecent ? null : reportedAt(facts) + restMs;
}
