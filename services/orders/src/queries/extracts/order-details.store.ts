import type { Order } from '@sanad/contracts';
import type { Unacknowledged } from '@sanad/extracts';
import type { EntityManager } from 'typeorm';
import type { Placement } from '../../channels/direct/placement';
import { isPlacedSince } from '../../fulfillment/handling/release-rule';
import type { Handling } from '../../order/handling';
import type { OrderRef } from '../../order/orders.store';
import type { Parcel } from '../../order/parcel';
import type { Operation } from '../../payments/journal/operation';
import type { RelocationWrite } from '../../relocation/relocation';

/** An order, with what each feature has open on it. */
export interface OrderDetails {
  order: Order;
  version: number;
  updated_at: Date;
  created_at: Date | null;
  due_at: Date | null;
  stock_asked: string | null;
  handling: Handling | null;
  placement: Placement | null;
  parcels: (Parcel & { version: number })[] | null;
  /** Those that have not ended. */
  operations: Operation[] | null;
  /** When any of its returns last took a step. */
  return_moved_at: Date | null;
  unacknowledged: Unacknowledged[];
}

export type Selection = { order_ids: string[] } | { after: string; limit: number };

const ITS = 'WHERE store_id = $1 AND order_id = o.id';

/** In the order of their ids. Call in a transaction with one snapshot. */
export async function orderDetailsOf(
  manager: EntityManager,
  storeId: string,
  which: Selection,
): Promise<OrderDetails[]> {
  // One index probe for each, and no sort, whatever the statistics say.
  const [chosen, ...parameters] =
    'after' in which
      ? [
          '(SELECT * FROM orders WHERE store_id = $1 AND id > $2 ORDER BY id LIMIT $3) AS o',
          which.after,
          which.limit,
        ]
      : [
          'unnest($2::text[]) AS wanted, LATERAL (SELECT * FROM orders WHERE store_id = $1 AND id = wanted LIMIT 1) AS o',
          which.order_ids.toSorted(),
        ];
  await manager.query('SET LOCAL enable_sort = off; SET LOCAL enable_seqscan = off; SET LOCAL jit = off');
  const rows = await manager.query<Omit<OrderDetails, 'unacknowledged'>[]>(
    `SELECT snapshot AS "order", version, updated_at, created_at, due_at, stock_asked, handling,
       (SELECT placement FROM placements ${ITS}) AS placement,
       (SELECT jsonb_agg(parcel::jsonb || jsonb_build_object('id', id, 'version', version)) FROM parcels ${ITS}) AS parcels,
       (SELECT json_agg(operation) FROM payment_operations ${ITS} AND state IN ('awaiting_approval', 'pending', 'unknown')) AS operations,
       CASE WHEN "return" <> 'none' THEN (SELECT max(recorded_at) FROM order_audit ${ITS} AND action LIKE 'return.%') END AS return_moved_at
     FROM ${chosen}`,
    [storeId, ...parameters],
  );
  const details = new Map(
    rows.map((row): [string, OrderDetails] => [row.order.id, { ...row, unacknowledged: [] }]),
  );
  for (const { order_id, ...owed } of await unacknowledgedOf(manager, storeId, [...details.values()]))
    details.get(order_id)?.unacknowledged.push(owed);
  return [...details.values()];
}

type UnacknowledgedRow = Pick<Unacknowledged, 'system' | 'relocation_id'> & {
  order_id: string;
  version: number | null;
  booked_at: Date | null;
  since: Date;
};

async function unacknowledgedOf(
  manager: EntityManager,
  storeId: string,
  details: OrderDetails[],
): Promise<(Unacknowledged & { order_id: string })[]> {
  const systems = await manager.query<{ id: string; orders_since: Date | null }[]>(
    'SELECT id, orders_since FROM systems WHERE store_id = $1',
    [storeId],
  );
  if (systems.length === 0) return [];
  const owed = systems.flatMap(({ id: system, orders_since }) =>
    details
      .filter(
        ({ order, created_at }) => isLive(order) && isPlacedSince(orders_since, order.placed_at, created_at),
      )
      .map(({ order, version }) => ({ order_id: order.id, system, version })),
  );
  const rows = await manager.query<UnacknowledgedRow[]>(
    `SELECT subject AS order_id, system, relocation_id, NULL AS version, NULL AS booked_at, coalesce(sent_at, created_at) AS since
     FROM remote_writes, LATERAL (SELECT * FROM acknowledgements WHERE relocation_id = id OFFSET 0) AS acknowledgement
     WHERE store_id = $1 AND kind = 'relocation' AND subject = ANY ($2) AND acknowledged_at IS NULL
     UNION ALL
     SELECT order_id, system, NULL, booked.version, booked_at, (
       SELECT min(recorded_at) FROM order_audit WHERE store_id = $1 AND order_id = owed.order_id AND version > coalesce(booked.version, 0)
     ) FROM json_to_recordset($3) AS owed (order_id text, system text, version int) LEFT JOIN LATERAL (
       SELECT version, booked_at FROM bookings WHERE store_id = $1 AND order_id = owed.order_id AND system = owed.system LIMIT 1
     ) AS booked ON true WHERE owed.version > coalesce(booked.version, 0)`,
    [storeId, details.map(({ order }) => order.id), JSON.stringify(owed)],
  );
  return rows.map(({ version, booked_at, since, ...about }) => ({
    ...about,
    booked: version && booked_at ? { version, at: booked_at.toISOString() } : null,
    since: since.toISOString(),
  }));
}

/** An ERP has nothing to book of an order that is incomplete, or is only a quote. */
const isLive = ({ historical, complete, status }: Order): boolean =>
  !historical && complete && status !== 'draft';

/** An order's relocations, and the acknowledgements of the order and of those. */
export async function relocationsAndBookings(manager: EntityManager, { store_id, order_id }: OrderRef) {
  const relocations = await manager.query<(RelocationWrite & { due_at: Date | null })[]>(
    `SELECT * FROM remote_writes WHERE store_id = $1 AND kind = 'relocation' AND subject = $2`,
    [store_id, order_id],
  );
  const bookings = await manager.query<{ system: string; version: number | null; at: Date }[]>(
    `SELECT system, version, booked_at AS at FROM bookings WHERE store_id = $1 AND order_id = $2
     UNION ALL
     SELECT system, NULL, acknowledged_at FROM acknowledgements WHERE relocation_id = ANY ($3) AND acknowledged_at IS NOT NULL`,
    [store_id, order_id, relocations.map(({ id }) => id)],
  );
  return { relocations, bookings };
}
