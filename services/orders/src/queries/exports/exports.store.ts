import type { Instant, Order, OrderTimes } from '@sanad/contracts';
import { queryInIndexOrder } from '@sanad/database';
import type { ExportedOrder, OrderLabels } from '@sanad/extracts';
import type { EntityManager } from 'typeorm';
import type { OrderRef } from '../../order/orders.store';

interface Selection<Place> {
  after: Place;
  ids: string[] | undefined;
  limit: number;
}

interface ExportedRow {
  snapshot: Order;
  listed_at: Date;
  customer_name: string | null;
  references: ExportedOrder['references'] | null;
}

/** One more than `limit`, for paging. */
export function selectExportedOrders(
  manager: EntityManager,
  storeId: string,
  { after, end, ids, limit }: Selection<[Date | string, string]> & { end: Instant | null },
): Promise<ExportedRow[]> {
  const sql = `SELECT snapshot, listed_at, contact #>> '{customer,name}' AS customer_name, (
       SELECT json_agg(json_build_object('subject_id', subject_id, 'system', system, 'type', r.type, 'id', r.id) ORDER BY r.seq)
       FROM outside_references AS r WHERE r.store_id = $1 AND r.order_id = orders.id AND subject_type <> 'shipment'
     ) AS "references"
     FROM orders WHERE store_id = $1 AND (listed_at, id) > ($2, $3) AND listed_at < $4 AND placed_at IS NOT NULL
       AND ($6::text[] IS NULL OR id = ANY ($6))
     ORDER BY listed_at, id LIMIT $5`;
  const parameters = [storeId, ...after, end ?? 'infinity', limit + 1, ids];
  return ids ? manager.query(sql, parameters) : queryInIndexOrder(manager, sql, parameters);
}

type LabelsRow = Omit<OrderLabels, 'references'> & {
  listed_at: string;
  references: OrderLabels['references'] | null;
};

/** One more than `limit`, for paging. */
export function selectLabels(
  manager: EntityManager,
  storeId: string,
  { after, end, limit }: Omit<Selection<[Date | string, string]>, 'ids'> & { end: Instant | null },
): Promise<LabelsRow[]> {
  return queryInIndexOrder(
    manager,
    `SELECT id, to_json(listed_at) #>> '{}' AS listed_at, contact #>> '{customer,name}' AS customer_name, (
       SELECT json_agg(json_build_object('system', system, 'type', r.type, 'id', r.id) ORDER BY r.seq)
       FROM outside_references AS r WHERE r.store_id = $1 AND r.order_id = orders.id AND subject_type = 'order'
     ) AS "references"
     FROM orders WHERE store_id = $1 AND (listed_at, id) > ($2, $3) AND listed_at < $4 AND placed_at IS NOT NULL
     ORDER BY orders.listed_at, id LIMIT $5`,
    [storeId, ...after, end ?? 'infinity', limit + 1],
  );
}

type HistoryRow = OrderRef & { snapshot: Order; version: number; updated_at: Date; times: OrderTimes | null };

/** One more than `limit`, for paging. */
export function selectHistories(
  manager: EntityManager,
  storeId: string,
  { after, ids, limit }: Selection<string>,
): Promise<HistoryRow[]> {
  const sql = `SELECT store_id, id AS order_id, snapshot, version, updated_at,
       CASE WHEN (SELECT true FROM orders_to_upgrade WHERE store_id = $1 AND order_id = orders.id) IS NULL THEN times END AS times
     FROM orders WHERE store_id = $1 AND id > $2 AND ($4::text[] IS NULL OR id = ANY ($4)) ORDER BY id LIMIT $3`;
  const parameters = [storeId, after, limit + 1, ids];
  return ids ? manager.query(sql, parameters) : queryInIndexOrder(manager, sql, parameters);
}
