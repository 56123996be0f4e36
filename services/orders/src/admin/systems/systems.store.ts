import { type RowSet, rowSet } from '@sanad/database';
import type { EntityManager } from 'typeorm';
import type { OrderRef } from '../../order/orders.store';

export interface System {
  id: string;
  version: number;
  /** It acknowledges orders as well as relocations. */
  orders: boolean;
  orders_since: Date | null;
  registered_at: Date;
}

const COLUMNS = 'id, version, orders_since IS NOT NULL AS orders, orders_since, registered_at';

export const listSystems = (
  manager: EntityManager,
  store: string,
  after: string,
  limit: number,
): Promise<System[]> =>
  manager.query(`SELECT ${COLUMNS} FROM systems WHERE store_id = $1 AND id > $2 ORDER BY id LIMIT $3`, [
    store,
    after,
    limit,
  ]);

export async function findSystem(
  manager: EntityManager,
  store: string,
  id: string,
): Promise<System | undefined> {
  const query = `SELECT ${COLUMNS} FROM systems WHERE store_id = $1 AND id = $2`;
  return (await manager.query<System[]>(query, [store, id]))[0];
}

export async function saveSystem(
  manager: EntityManager,
  store: string,
  { id, orders, version }: Pick<System, 'id' | 'orders' | 'version'>,
): Promise<System> {
  const [system] = await manager.query<[System]>(
    `INSERT INTO systems (store_id, id, orders_since, version) VALUES ($1, $2, CASE WHEN $3 THEN now() END, $4)
     ON CONFLICT (store_id, id)
     DO UPDATE SET orders_since = CASE WHEN $3 THEN coalesce(systems.orders_since, now()) END, version = $4
     RETURNING ${COLUMNS}`,
    [store, id, orders, version],
  );
  return system;
}

export async function removeSystem(manager: EntityManager, store: string, id: string): Promise<void> {
  await manager.query(
    `WITH removed AS (DELETE FROM systems WHERE store_id = $1 AND id = $2)
     DELETE FROM acknowledgements USING remote_writes
     WHERE remote_writes.id = relocation_id AND store_id = $1 AND system = $2 AND acknowledged_at IS NULL`,
    [store, id],
  );
}

type BookedVersion = OrderRef & { system: string; version: number };

const bookingSet = (bookings: BookedVersion[]): RowSet =>
  rowSet<BookedVersion>({ store_id: 'text', order_id: 'text', system: 'text', version: 'int' }, bookings);

/** The first booking whose order, version or system does not exist, with its order's newest version. */
export async function findInvalidBooking(manager: EntityManager, bookings: BookedVersion[]) {
  const rows = bookingSet(bookings);
  const [invalid] = await manager.query<(BookedVersion & { newest: number | null })[]>(
    `SELECT * FROM (
       SELECT *, (SELECT version FROM orders WHERE store_id = booking.store_id AND id = booking.order_id) AS newest
       FROM (${rows.select}) AS booking
     ) AS booking WHERE newest IS NULL OR version > newest
       OR NOT EXISTS (SELECT FROM systems WHERE store_id = booking.store_id AND id = booking.system) LIMIT 1`,
    rows.parameters,
  );
  return invalid;
}

/** Keeps each system's highest version of each order, so repeats and arrival order do not matter. Returns the orders that changed. */
export function saveBookings(manager: EntityManager, bookings: BookedVersion[]): Promise<OrderRef[]> {
  const rows = bookingSet(bookings);
  return manager.query(
    `INSERT INTO bookings AS stored SELECT store_id, order_id, system, max(version) FROM (${rows.select}) AS booking
     GROUP BY 1, 2, 3 ORDER BY 1, 2, 3
     ON CONFLICT (store_id, order_id, system) DO UPDATE SET version = excluded.version, booked_at = now()
     WHERE stored.version < excluded.version RETURNING store_id, order_id`,
    rows.parameters,
  );
}
