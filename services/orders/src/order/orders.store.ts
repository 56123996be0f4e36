import type { Instant, MatchedLine, OrderTimes } from '@sanad/contracts';
import { type Columns, type RowSet, rowSet } from '@sanad/database';
import { Problem } from '@sanad/http';
import { type EntityManager, In } from 'typeorm';
import type { KnownAllocation } from './allocation';
import type { AuditEntry } from './audit-entry.entity';
import type { Revision } from './channel-order';
import type { Handling } from './handling';
import type { Parcel } from './parcel';
import { StoreCopy } from './store-copy.entity';
import { withHandlingDefaults } from './stored-defaults';

export interface OrderRef {
  store_id: string;
  order_id: string;
}

export type StoredOrder = OrderRef &
  Revision & {
    version: number;
    /** The digest of the stock demand that was last sent to inventory. */
    stock_told: string | null;
    /** The units of each line in that demand, as JSON. */
    stock_asked: string | null;
    allocation: KnownAllocation | null;
    /** The order's open findings, as JSON. The column's name is part of the stored format. */
    troubles: string | null;
    collected_at: Instant | Date | null;
    /** Its cash went from due to collected while Sanad watched. */
    saw_collection: boolean;
    handling: Handling | null;
    /** When the order must next be recomputed, for a deadline in its handling. */
    due_at: Instant | Date | null;
    created_at: Date | null;
    /** Null until an upgrade has reached it. */
    times: OrderTimes | null;
    matched_items: MatchedLine[] | null;
  };

export type AuditRow = Omit<AuditEntry, 'seq' | 'recorded_at' | 'stamp' | 'changes'> & {
  recorded_at: Instant;
  stamp: Instant | null;
  changes: string;
};

export const keyOf = (ref: OrderRef): string => `${ref.store_id} ${ref.order_id}`;

/** The order that a remote write is about. */
export const refOf = ({ store_id, subject }: { store_id: string; subject: string }): OrderRef => ({
  store_id,
  order_id: subject,
});

export const noSuchOrder = ({ store_id, order_id }: OrderRef): Problem =>
  Problem.of('order_not_found', { order: order_id, store: store_id });

export const refSet = (refs: OrderRef[]): RowSet =>
  rowSet<OrderRef>({ store_id: 'text', order_id: 'text' }, refs);

const takeStoreLocks = async (manager: EntityManager, lock: string, storeIds: string[]): Promise<void> => {
  await manager.query(
    `SELECT ${lock}(hashtextextended('sanad.store ' || id, 0)) FROM unnest($1::text[]) AS id`,
    [[...new Set(storeIds)].sort()],
  );
};

/** Held by whoever changes a store's copy or status map, so that no order is derived from the old one meanwhile. */
export const lockStoreCopies = (manager: EntityManager, storeIds: string[]): Promise<void> =>
  takeStoreLocks(manager, 'pg_advisory_xact_lock', storeIds);

/** Take this lock or `lockStoreCopies` for all of a transaction's stores at once, and before locking any order. */
export const shareStoreCopies = (manager: EntityManager, storeIds: string[]): Promise<void> =>
  takeStoreLocks(manager, 'pg_advisory_xact_lock_shared', storeIds);

const storesOf = (refs: OrderRef[]): string[] => [...new Set(refs.map(({ store_id }) => store_id))];

/**
 * Call before storing a fact about these orders. An order that is being created has no row to lock, so its transaction
 * and this one would each miss the other's write. `all` is every order of this transaction.
 */
export async function awaitCreation(manager: EntityManager, refs: OrderRef[], all = refs): Promise<void> {
  const wanted = refSet(refs);
  const missing = await manager.query<unknown[]>(
    `${wanted.select} WHERE (SELECT true FROM orders WHERE store_id = given.store_id COLLATE "C" AND id = given.order_id COLLATE "C") IS NULL LIMIT 1`,
    wanted.parameters,
  );
  if (missing.length > 0) await lockStoreCopies(manager, storesOf(all));
}

export async function storeCopiesOf(
  manager: EntityManager,
  refs: OrderRef[],
): Promise<Map<string, StoreCopy>> {
  await shareStoreCopies(manager, storesOf(refs));
  const stores = await manager.findBy(StoreCopy, { id: In(storesOf(refs)) });
  return new Map(stores.map((store) => [store.id, store]));
}

export async function lockOrders(
  manager: EntityManager,
  refs: OrderRef[],
): Promise<Map<string, StoredOrder>> {
  const wanted = refSet(refs);
  // One index probe for each order, in a fixed order: a join would scan the table while its statistics are young.
  const rows = await manager.query<StoredOrder[]>(
    `SELECT held.* FROM (SELECT DISTINCT * FROM (${wanted.select}) AS given ORDER BY 1, 2) AS wanted,
     LATERAL (
       SELECT store_id, id AS order_id, version, snapshot, contact, stock_told, stock_asked, allocation, troubles, collected_at,
         saw_collection, handling, due_at, created_at, times, matched_items FROM orders
       WHERE store_id = wanted.store_id AND id = wanted.order_id FOR UPDATE
     ) AS held`,
    wanted.parameters,
  );
  return new Map(
    rows.map((row) => [keyOf(row), { ...row, handling: row.handling && withHandlingDefaults(row.handling) }]),
  );
}

/** Call with the orders locked. */
export async function parcelsOf(manager: EntityManager, refs: OrderRef[]): Promise<Map<string, Parcel[]>> {
  const wanted = refSet(refs);
  const rows = await manager.query<(OrderRef & { parcels: Parcel[] })[]>(
    `SELECT wanted.*, held.parcels FROM (SELECT DISTINCT * FROM (${wanted.select}) AS given) AS wanted,
     LATERAL (
       SELECT jsonb_agg(parcel::jsonb || jsonb_build_object('id', id, 'version', version) ORDER BY id) AS parcels FROM parcels
       WHERE store_id = wanted.store_id AND order_id = wanted.order_id
     ) AS held WHERE held.parcels IS NOT NULL`,
    wanted.parameters,
  );
  return new Map(rows.map((row) => [keyOf(row), row.parcels]));
}

function toRow(
  {
    store_id,
    order_id,
    version,
    snapshot,
    contact,
    stock_told,
    stock_asked,
    allocation,
    troubles: findings,
    collected_at,
    saw_collection,
    handling,
    due_at,
    created_at,
    times,
    matched_items,
  }: StoredOrder,
  now: Instant,
) {
  return {
    store_id,
    id: order_id,
    version,
    reference: snapshot.reference?.slice(0, 64), // An index entry has a size limit.
    placed_at: snapshot.placed_at,
    listed_at: snapshot.placed_at ?? now,
    updated_at: now,
    status: snapshot.status,
    snapshot: JSON.stringify(snapshot),
    contact: JSON.stringify(contact),
    stock_told,
    stock_asked,
    allocation: allocation && JSON.stringify(allocation),
    troubles: findings,
    cod: snapshot.payments?.cod?.state,
    collected_at: collected_at && new Date(collected_at).toISOString(),
    saw_collection,
    handling: handling && JSON.stringify(handling),
    due_at: due_at && new Date(due_at).toISOString(),
    created_at: created_at?.toISOString(),
    times: times && JSON.stringify(times),
    matched_items: matched_items && JSON.stringify(matched_items),
    ...snapshot.states,
  };
}

const ORDER_COLUMNS: Columns<ReturnType<typeof toRow>> = {
  store_id: 'text',
  id: 'text',
  version: 'int',
  reference: 'text',
  placed_at: 'timestamptz',
  listed_at: 'timestamptz',
  updated_at: 'timestamptz',
  status: 'text',
  commercial: 'text',
  payment: 'text',
  fulfillment: 'text',
  shipping: 'text',
  return: 'text',
  snapshot: 'json',
  contact: 'json',
  stock_told: 'text',
  stock_asked: 'text',
  allocation: 'json',
  troubles: 'text',
  cod: 'text',
  collected_at: 'timestamptz',
  saw_collection: 'boolean',
  handling: 'json',
  due_at: 'timestamptz',
  created_at: 'timestamptz',
  times: 'json',
  matched_items: 'json',
};

const REPLACE_ALL = Object.keys(ORDER_COLUMNS)
  .filter((name) => !['store_id', 'id', 'updated_at'].includes(name))
  .map((name) => `"${name}" = excluded."${name}"`)
  .concat(
    'updated_at = CASE WHEN excluded.version > orders.version THEN excluded.updated_at ELSE orders.updated_at END',
  )
  .join(', ');

const AUDIT_COLUMNS: Columns<AuditRow> = {
  store_id: 'text',
  order_id: 'text',
  recorded_at: 'timestamptz',
  actor: 'text',
  action: 'text',
  reason: 'text',
  source: 'text',
  stamp: 'timestamptz',
  version: 'int',
  changes: 'json',
  correlation_id: 'text',
  causation_id: 'text',
};

export async function saveOrders(
  manager: EntityManager,
  { created, updated, audit }: { created: StoredOrder[]; updated: StoredOrder[]; audit: AuditRow[] },
  now: Instant,
): Promise<void> {
  const insert = async (orders: StoredOrder[], onConflict: string): Promise<void> => {
    if (orders.length === 0) return;
    const rows = rowSet(
      ORDER_COLUMNS,
      orders.map((order) => toRow(order, now)),
    );
    await manager.query(`INSERT INTO orders (${rows.names}) ${rows.select} ${onConflict}`, rows.parameters);
  };
  // A new order had no row to lock, so a conflict here must fail the transaction and not overwrite.
  await insert(created, '');
  await insert(updated, `ON CONFLICT (store_id, id) DO UPDATE SET ${REPLACE_ALL}`);
  if (audit.length === 0) return;
  const entries = rowSet(AUDIT_COLUMNS, audit);
  await manager.query(`INSERT INTO order_audit (${entries.names}) ${entries.select}`, entries.parameters);
}
