import type { OrderStock, Reservation } from '@sanad/contracts';
import type { Job } from '@sanad/jobs';
import { BATCH_RECORDS } from '@sanad/messaging';
import type { EntityManager } from 'typeorm';
import { type StoreScope, StoreTable } from '../common/table.store';

export const EXPIRIES_AT_ONCE = 500;

export const RESERVATIONS = new StoreTable<Reservation>('reservations', ['id'], {
  id: 'text',
  order_id: 'text',
  version: 'int',
  revision: 'int',
  state: 'text',
  lines: 'json',
  expires_at: 'timestamptz',
  extended_by: 'text',
  reason: 'text',
  policy_version: 'int',
  created_at: 'timestamptz',
});

export interface Overdue {
  store_id: string;
  ids: string[];
}

/** Leaves out the reservations that the job has failed on and is waiting to retry. */
export function overdueReservations(manager: EntityManager, job: Job): Promise<Overdue[]> {
  const condition = job.notWaiting('store_id', `'reservation:' || id`);
  return manager.query(
    `SELECT store_id, array_agg(id) AS ids FROM store_copies, LATERAL (
       SELECT id FROM reservations WHERE store_id = store_copies.store_id AND state = 'held' AND expires_at <= $1 AND ${condition}
       ORDER BY expires_at LIMIT ${EXPIRIES_AT_ONCE}
     ) AS overdue GROUP BY store_id`,
    [new Date()],
  );
}

export const reservationsAfter = (scope: StoreScope, id: string): Promise<Reservation[]> =>
  RESERVATIONS.select(scope, `AND id > $2 ORDER BY id LIMIT ${BATCH_RECORDS}`, id);

type OrderRow = { order_id: string; claim: OrderStock; totals: unknown[] };
const ORDERS = new StoreTable<OrderRow>('order_stock', [], {
  order_id: 'text',
  claim: 'json',
  totals: 'json',
});

/** The orders from Salla, which hold stock without a reservation. */
export async function sallaOrdersAmong(scope: StoreScope, orderIds: string[]): Promise<string[]> {
  const orders = await ORDERS.find(scope, 'order_id', orderIds);
  return orders.flatMap(({ order_id, claim, totals }) =>
    !claim.reservation_id && totals.length > 0 ? order_id : [],
  );
}
