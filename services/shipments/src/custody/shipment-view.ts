import type { Instant, Shipment } from '@sanad/contracts';
import type { Handover } from '@sanad/salla';
import type { EntityManager } from 'typeorm';
import type { Observation } from '../model/observation';
import type { Conflict } from './conflicts';
import { isOwn, NOT_IN_SALLA } from './own-shipments';
import {
  attemptsOf,
  type SyncState,
  syncStateOf,
  type TimeCommand,
  type TimeCommands,
  type TimeEvidence,
} from './salla/command';
import { findCommands } from './salla/time-commands.store';
import { RETURNS_UNSENT } from './salla/time-rules';
import type { StoredShipment } from './shipments.store';

/** How far a time has got on its way to Salla. */
export interface SyncView {
  /** `none` while there is no such time. */
  state: SyncState | 'none';
  detail: string | null;
  command_id: string | null;
  attempts: number;
  sent_at: Instant | null;
  sent: TimeEvidence['sent'];
  read_back: TimeEvidence['read_back'];
}

export interface ShipmentView extends Shipment {
  version: number;
  conflicts: Conflict[];
  /** The kinds of its findings. */
  flags: string[];
  pickup_sync: SyncView;
  delivery_sync: SyncView;
}

export type ObservationView = Omit<Observation, 'event_key' | 'digest' | 'doubt'>;

export function observationView(observation: Observation): ObservationView {
  const { id, subject, source, carrier, source_event_id, type, time_as_sent, timezone } = observation;
  const { occurred_at, received_at, payload_hash, verification, actor, correction } = observation;
  const reported = { type, time_as_sent, timezone, occurred_at };
  return {
    id,
    subject,
    source,
    carrier,
    source_event_id,
    ...reported,
    received_at,
    payload_hash,
    verification,
    actor,
    correction,
  };
}

export const commandView = (command: TimeCommand): SyncView => ({
  state: syncStateOf(command),
  detail: command.detail,
  command_id: command.id,
  attempts: attemptsOf(command),
  sent_at: command.sent_at?.toISOString() ?? null,
  sent: command.evidence?.sent ?? null,
  read_back: command.evidence?.read_back ?? null,
});

function syncOf(
  { times, snapshot }: StoredShipment,
  handover: Handover,
  commands: Map<string, TimeCommand>,
): SyncView {
  const time = times[handover];
  const command = commands.get(time?.command_id ?? '');
  if (command) return commandView(command);
  const why = isOwn(snapshot.id)
    ? NOT_IN_SALLA
    : snapshot.direction === 'return'
      ? RETURNS_UNSENT
      : 'It was accepted while the pickup switch was off';
  const unsent = { command_id: null, attempts: 0, sent_at: null, sent: null, read_back: null };
  return time ? { state: 'not_sent', detail: why, ...unsent } : { state: 'none', detail: null, ...unsent };
}

/** Reads the commands of these shipments, and gives the way to show each. */
export async function shipmentViewer(
  manager: EntityManager,
  writes: TimeCommands,
  storeId: string,
  shipments: StoredShipment[],
): Promise<(stored: StoredShipment) => ShipmentView> {
  const ids = shipments.flatMap(({ times }) =>
    Object.values(times).flatMap(({ command_id }) => command_id ?? []),
  );
  const commands = new Map(
    (await findCommands(writes, manager, storeId, ids)).map((remoteWrite) => [remoteWrite.id, remoteWrite]),
  );
  return (stored) => ({
    ...stored.snapshot,
    version: stored.version,
    conflicts: stored.conflicts,
    flags: Object.keys(stored.troubles),
    pickup_sync: syncOf(stored, 'picked_up', commands),
    delivery_sync: syncOf(stored, 'delivered', commands),
  });
}

export async function viewShipment(
  manager: EntityManager,
  writes: TimeCommands,
  storeId: string,
  stored: StoredShipment,
): Promise<ShipmentView> {
  const show = await shipmentViewer(manager, writes, storeId, [stored]);
  return show(stored);
}
