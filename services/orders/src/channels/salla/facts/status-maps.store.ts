import type { Versioned } from '@sanad/http';
import type { Job } from '@sanad/jobs';
import type { EntityManager } from 'typeorm';
import { lockStoreCopies, shareStoreCopies } from '../../../order/orders.store';
import type { StatusMap } from './activity';

export const EMPTY_STATUS_MAP: StatusMap = { open: [], shipped: [], closed: [] };

export async function statusMapsOf(
  manager: EntityManager,
  refs: { store_id: string }[],
): Promise<Map<string, StatusMap>> {
  const rows = await manager.query<{ store_id: string; map: StatusMap }[]>(
    'SELECT store_id, map FROM status_maps WHERE store_id = ANY ($1)',
    [[...new Set(refs.map((ref) => ref.store_id))]],
  );
  return new Map(rows.map(({ store_id, map }) => [store_id, map]));
}

export async function readStatusMap(manager: EntityManager, storeId: string): Promise<Versioned<StatusMap>> {
  const [row] = await manager.query<{ version: number; map: StatusMap }[]>(
    'SELECT version, map FROM status_maps WHERE store_id = $1',
    [storeId],
  );
  return { version: row?.version ?? 0, ...EMPTY_STATUS_MAP, ...row?.map };
}

/** `Reviews` then applies it to the store's orders, a batch at a time. */
export async function saveStatusMap(
  manager: EntityManager,
  storeId: string,
  map: StatusMap,
  version: number,
): Promise<void> {
  await lockStoreCopies(manager, [storeId]);
  await manager.query(
    `INSERT INTO status_maps (store_id, map, version, applied_through) VALUES ($1, $2, $3, '')
     ON CONFLICT (store_id) DO UPDATE SET map = $2, version = $3, applied_through = ''`,
    [storeId, JSON.stringify(map), version],
  );
}

const UNAPPLIED = 'SELECT store_id, applied_through FROM status_maps WHERE applied_through IS NOT NULL';

export async function storeWithUnappliedMap(manager: EntityManager, job: Job): Promise<string | undefined> {
  const sql = `${UNAPPLIED} AND ${job.notWaiting('store_id', `'store:' || store_id`)} ORDER BY random() LIMIT 1`;
  return (await manager.query<{ store_id: string }[]>(sql))[0]?.store_id;
}

/** The last order id that the map has been applied to. Undefined if it is fully applied, or another instance has it. */
export async function lockUnappliedMap(manager: EntityManager, storeId: string): Promise<string | undefined> {
  // Before the map's row, in the same order as `saveStatusMap`.
  await shareStoreCopies(manager, [storeId]);
  const sql = `${UNAPPLIED} AND store_id = $1 FOR UPDATE SKIP LOCKED`;
  return (await manager.query<{ applied_through: string }[]>(sql, [storeId]))[0]?.applied_through;
}

export async function saveMapProgress(
  manager: EntityManager,
  storeId: string,
  lastId: string | null,
): Promise<void> {
  await manager.query('UPDATE status_maps SET applied_through = $2 WHERE store_id = $1', [storeId, lastId]);
}
