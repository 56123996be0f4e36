import type { DiscrepancyKind, FindingUpdate } from '@sanad/messaging';
import { HANDOVERS } from '@sanad/salla';
import { subjectOf } from '../findings';
import type { StoredShipment } from '../shipments.store';
import type { SyncState, TimeEvidence, TimeIntent } from './command';

const KINDS: [kind: DiscrepancyKind, state: SyncState | 'stuck', trouble: string][] = [
  ['time_not_written', 'observed_failed', 'is not in Salla'],
  ['time_outcome_unknown', 'outcome_unknown', 'may or may not be in Salla'],
  ['time_stuck', 'stuck', 'is held up on its way to Salla'],
];

/** At most one stands for each of a shipment's two times, and the next command's end replaces it. */
export function syncFindings(
  {
    subject: id,
    intent,
    evidence,
  }: {
    subject: string;
    intent: Pick<TimeIntent, 'order_id' | 'handover'> & Partial<TimeIntent>;
    evidence?: TimeEvidence | null;
  },
  state: SyncState | 'stuck',
  why: string | null,
): FindingUpdate[] {
  const { order_id, handover } = intent;
  const time = `The ${handover === 'picked_up' ? 'pickup' : 'delivery'} time of shipment ${id}`;
  const next = state === 'stuck' ? '' : `. "sanad shipments sync ${id}" sends it again`;
  return KINDS.map(([kind, stands, problem]) => ({
    kind,
    subject: `${subjectOf({ order_id, id })}:${handover}`,
    severity: 'warning',
    detail: stands === state ? `${time} ${problem}. ${String(why)}${next}` : null,
    sides: [
      { source: 'shipments', value: `${handover} ${String(intent.at)}`, at: intent.accepted_at },
      { source: 'salla', value: evidence?.read_back?.shows ?? 'no time', at: evidence?.read_back?.at },
    ],
  }));
}

/** A time that is withdrawn has no next command to end its finding. */
export const findingsWithdrawn = (
  before: StoredShipment,
  { id, times, snapshot }: StoredShipment,
): FindingUpdate[] =>
  HANDOVERS.filter((handover) => before.times[handover]?.command_id && !times[handover]?.command_id).flatMap(
    (handover) =>
      syncFindings({ subject: id, intent: { order_id: snapshot.order_id, handover } }, 'superseded', null),
  );
