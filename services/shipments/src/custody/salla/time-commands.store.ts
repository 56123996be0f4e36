import type { EntityManager } from 'typeorm';
import type { TimeCommand, TimeCommands } from './command';

export const findCommands = (
  writes: TimeCommands,
  manager: EntityManager,
  storeId: string,
  ids: string[],
): Promise<TimeCommand[]> => writes.select(manager, storeId, 'AND id = ANY ($3)', ids);

/** Oldest first. */
export const commandsOfShipments = (
  writes: TimeCommands,
  manager: EntityManager,
  storeId: string,
  shipmentIds: string[],
): Promise<TimeCommand[]> =>
  writes.select(manager, storeId, 'AND subject = ANY ($3) ORDER BY seq', shipmentIds);

export function lockEndedCommands(
  writes: TimeCommands,
  manager: EntityManager,
  storeId: string,
  ids: string[],
): Promise<TimeCommand[]> {
  const ended = `AND id = ANY ($3) AND state IN ('confirmed', 'accepted_unverified', 'exception') FOR UPDATE`;
  return writes.select(manager, storeId, ended, ids);
}
