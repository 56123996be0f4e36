import type { Versioned } from '@sanad/http';
import type { EntityManager } from 'typeorm';
import { lockStoreCopies } from '../../../order/orders.store';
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

/** The store's orders follow, a batch at a time. */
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
