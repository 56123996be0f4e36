import type { Instant } from '@sanad/contracts';
import { type Columns, rowSet } from '@sanad/database';
import type { EntityManager } from 'typeorm';
import { isSilent, peersOf } from '../../order/peers.store';
import type { FulfillmentPolicy } from './fulfillment-policy';

export const warehousePeer = (location: string): string => `warehouse:${location}`;

/** One location's backlog. */
export interface WarehouseQueue {
  location: string;
  /** Not accepted yet, whether sent or `queued`. */
  waiting: number;
  queued: number;
  unlabelled: number;
  isSilent: boolean;
}

export async function warehouseQueuesOf(
  manager: EntityManager,
  storeId: string,
  policy: FulfillmentPolicy,
  now: Instant,
): Promise<WarehouseQueue[]> {
  const rows = await manager.query<Omit<WarehouseQueue, 'isSilent'>[]>(
    `SELECT location, count(*) FILTER (WHERE state IN ('queued', 'sent'))::int AS waiting,
       count(*) FILTER (WHERE state = 'queued')::int AS queued, sum(unlabelled)::int AS unlabelled
     FROM fulfillments WHERE store_id = $1 AND (state IN ('queued', 'sent') OR unlabelled > 0) GROUP BY 1 ORDER BY 1`,
    [storeId],
  );
  const peers = rows.length > 0 ? await peersOf(manager, [storeId]) : [];
  return rows.map((row) => {
    const peer = peers.find((peer) => peer.peer === warehousePeer(row.location));
    return { ...row, isSilent: isSilent(peer, policy, now) };
  });
}

export const RETURN_COLUMNS = {
  id: 'uuid',
  store_id: 'text',
  order_id: 'text',
  location: 'text',
  state: 'text',
} as const;
export const FULFILLMENT_COLUMNS = {
  ...RETURN_COLUMNS,
  is_reship: 'boolean',
  offered: 'boolean',
  unlabelled: 'int',
  wants_reallocation: 'boolean',
} as const;

/** These tables only index what each order's handling holds, so that lists and queues can be queried. */
export async function saveIndexRows<Row extends Record<keyof Row, string | number | boolean | null>>(
  manager: EntityManager,
  table: 'fulfillments' | 'returns',
  columns: Columns<Row>,
  given: Row[],
): Promise<void> {
  if (given.length === 0) return;
  const rows = rowSet(columns, given);
  await manager.query(
    `INSERT INTO ${table} (${rows.names}) ${rows.select}
     ON CONFLICT (id) DO UPDATE SET (${rows.names}) = (SELECT ${rows.names} FROM (SELECT excluded.*) AS given)
     WHERE ${table} IS DISTINCT FROM excluded`,
    rows.parameters,
  );
}
