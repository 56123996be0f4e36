import type { Instant } from '@sanad/contracts';
import type { Job } from '@sanad/jobs';
import { BATCH_RECORDS, type UnitOfWork } from '@sanad/messaging';
import type { EntityManager } from 'typeorm';
import { keyOf, type OrderRef } from '../../../order/orders.store';
import { notAwaitingRetry, selectOrderRows, upsertOrderRows } from '../../order-rows.store';
import { FactsCodec } from '../merge/facts-codec';
import type { SallaFacts } from '../merge/merge-facts';

export interface StoredFacts extends OrderRef {
  facts: SallaFacts;
  /** The last reads that found it, and that got a 404. The later one counts, whichever arrives first. */
  found_at: Instant | null;
  missing_at: Instant | null;
  /** A list has shown it. Salla does not say whether its lists have drafts. */
  listed: boolean;
  /** The earliest stamps that show it shipped, and cancelled or returned. Stock moves as of these. */
  shipped_at: Instant | null;
  called_off_at: Instant | null;
  /** The latest stamp that confirms it had not shipped. A shipment before this was taken back. */
  unshipped_at: Instant | null;
  /** When its transactions and history were last read. */
  checked_at: Instant | null;
}

export interface SettledFacts extends StoredFacts {
  /** When to derive it again and recheck it. Null once it is closed. */
  review_at: Instant | null;
  /** When to read its transactions and history. */
  check_at: Instant | null;
  /** Salla's list should have it. */
  listable: boolean;
}

const TIMES = [
  'found_at',
  'missing_at',
  'shipped_at',
  'called_off_at',
  'unshipped_at',
  'checked_at',
] as const;
const COLUMNS = {
  facts: 'bytea',
  listed: 'boolean',
  listable: 'boolean',
  ...Object.fromEntries([...TIMES, 'check_at', 'review_at'].map((name) => [name, 'timestamptz'] as const)),
} as const;
const LISTABLE_PAGE = 2_000;

type Row = { facts: Buffer; listed: boolean } & Record<(typeof TIMES)[number], Date | null>;

const codec = new FactsCodec();

/** Call with the orders locked. */
export async function loadFacts(manager: EntityManager, refs: OrderRef[]): Promise<Map<string, StoredFacts>> {
  const rows = await selectOrderRows<Row>(manager, 'salla_facts', `facts, listed, ${TIMES.join()}`, refs);
  return new Map(
    rows.map((row) => {
      const times = Object.fromEntries(TIMES.map((name) => [name, row[name]?.toISOString() ?? null]));
      return [keyOf(row), { ...row, ...times, facts: codec.decode(row.facts) } as StoredFacts];
    }),
  );
}

export function saveFacts(manager: EntityManager, orders: SettledFacts[]): Promise<void> {
  const rows = orders.map((order) => ({ ...order, facts: codec.encode(order.facts) }));
  return upsertOrderRows(manager, 'salla_facts', COLUMNS, rows);
}

/** One instance at a time gets any, or each would ask for the same reads. */
export const dueForReview = ({ manager, now }: UnitOfWork, job: Job): Promise<OrderRef[]> =>
  manager.query(
    `SELECT store_id, order_id FROM salla_facts
     WHERE review_at <= $1 AND (SELECT pg_try_advisory_xact_lock(hashtext('sanad.reviews'))) AND ${notAwaitingRetry(job)}
     ORDER BY review_at LIMIT ${BATCH_RECORDS}`,
    [now],
  );

export async function scheduleReview({ manager, now }: UnitOfWork, ref: OrderRef): Promise<void> {
  const sql = 'UPDATE salla_facts SET review_at = $3 WHERE store_id = $1 AND order_id = $2';
  await manager.query(sql, [ref.store_id, ref.order_id, now]);
}

export const sallaOrdersAfter = (
  manager: EntityManager,
  storeId: string,
  afterId: string,
): Promise<OrderRef[]> =>
  manager.query(
    `SELECT store_id, order_id FROM salla_facts WHERE store_id = $1 AND order_id > $2 ORDER BY order_id LIMIT ${BATCH_RECORDS}`,
    [storeId, afterId],
  );

export async function absentOrderIds(
  manager: EntityManager,
  storeId: string,
  ids: string[],
): Promise<string[]> {
  const rows = await manager.query<{ id: string }[]>(
    `SELECT wanted.id FROM unnest($2::text[]) AS wanted (id)
     LEFT JOIN LATERAL (SELECT id FROM orders WHERE store_id = $1 AND id = wanted.id LIMIT 1) AS stored ON true
     WHERE stored.id IS NULL`,
    [storeId, ids],
  );
  return rows.map(({ id }) => id);
}

export async function countListable(manager: EntityManager, storeId: string): Promise<{ count: number }> {
  const sql = 'SELECT count(*)::int FROM salla_facts WHERE store_id = $1 AND listable';
  return (await manager.query<[{ count: number }]>(sql, [storeId]))[0];
}

export async function unlistableOrderIds(manager: EntityManager, storeId: string): Promise<string[]> {
  const sql = 'SELECT order_id FROM salla_facts WHERE store_id = $1 AND NOT listable';
  return (await manager.query<OrderRef[]>(sql, [storeId])).map(({ order_id }) => order_id);
}

export const listableOrders = (
  manager: EntityManager,
  storeId: string,
  period: Record<'from' | 'after_id' | 'before', string>,
): Promise<{ id: string; placed_at: Date }[]> =>
  manager.query(
    `SELECT id, placed_at FROM orders
     WHERE store_id = $1 AND (listed_at, id) > ($2, $3) AND listed_at < $4 AND placed_at IS NOT NULL
       AND (SELECT listable FROM salla_facts WHERE store_id = $1 AND order_id = orders.id)
     ORDER BY listed_at, id LIMIT ${LISTABLE_PAGE}`,
    [storeId, period.from, period.after_id, period.before],
  );
