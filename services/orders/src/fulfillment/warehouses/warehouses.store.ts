import { queryFirst, queryOne } from '@sanad/database';
import type { Job } from '@sanad/jobs';
import { BATCH_RECORDS } from '@sanad/messaging';
import type { EntityManager } from 'typeorm';
import { type Entry, selectEntries } from '../../lifecycle/current-order.store';
import type { Fulfillment } from '../../order/fulfillment';
import type { OrderRef } from '../../order/orders.store';

const DEGRADED = `kind IN ('warehouse_degraded', 'carrier_degraded')`;

export const findDueOrders = (manager: EntityManager, job: Job): Promise<OrderRef[]> =>
  manager.query(
    `SELECT store_id, id AS order_id FROM orders WHERE due_at <= $1 AND ${job.notWaiting('store_id', `'order:' || id`)}
       ORDER BY due_at LIMIT ${BATCH_RECORDS}`,
    [new Date()],
  );

export const findBusyLocations = (
  manager: EntityManager,
): Promise<{ store_id: string; location: string }[]> =>
  manager.query(
    `SELECT store_id, location FROM fulfillments WHERE state IN ('queued', 'sent') OR unlabelled > 0
       UNION SELECT store_id, substr(subject, length('location:') + 1) FROM standing_findings WHERE ${DEGRADED}`,
  );

export const findQueuedFulfillments = (
  manager: EntityManager,
  job: Job,
  storeId: string,
  location: string,
  limit: number,
): Promise<(OrderRef & { id: string })[]> =>
  manager.query(
    `SELECT id, store_id, order_id FROM fulfillments WHERE store_id = $1 AND location = $2 AND state = 'queued'
           AND (is_reship OR (SELECT fulfillment_since FROM store_copies WHERE id = $1) IS NOT NULL)
           AND ${job.notWaiting('store_id', `'order:' || order_id`)} ORDER BY id LIMIT $3`,
    [storeId, location, limit],
  );

export const listFulfillments = (
  manager: EntityManager,
  storeId: string,
  locations: string[] | null,
  state: string | undefined,
  before: string | null,
  limit: number,
): Promise<Entry<Fulfillment>[]> =>
  manager.query(
    `${selectEntries('fulfillments')} WHERE found.store_id = $1 AND ($2::text[] IS NULL OR location = ANY ($2))
         AND ($3::text IS NULL OR found.state = $3) AND ($4::uuid IS NULL OR found.id < $4) ORDER BY found.id DESC LIMIT $5`,
    [storeId, locations, state, before, limit + 1],
  );

export const findFulfillment = (
  manager: EntityManager,
  storeId: string,
  id: string,
): Promise<Entry<Fulfillment> | undefined> =>
  queryFirst(manager, `${selectEntries('fulfillments')} WHERE found.store_id = $1 AND found.id = $2`, [
    storeId,
    id,
  ]);

export const countUnreleased = (
  manager: EntityManager,
  storeId: string,
): Promise<Record<'open' | 'queued', number>> =>
  queryOne(
    manager,
    `SELECT (SELECT count(*)::int FROM fulfillments WHERE store_id = $1 AND state = 'queued') AS queued, count(*)::int AS open
       FROM orders WHERE store_id = $1 AND handling ->> 'released_at' IS NULL
         AND status IN ('awaiting_payment', 'under_review', 'in_progress', 'ready_to_ship', 'on_hold')`,
    [storeId],
  );

export const listUnanswered = (
  manager: EntityManager,
  storeId: string,
  location: string,
  after: string | null,
  limit: number,
): Promise<Entry<Fulfillment>[]> =>
  manager.query(
    `${selectEntries('fulfillments')} WHERE found.store_id = $1 AND location = $2 AND offered
         AND ($3::uuid IS NULL OR found.id > $3) ORDER BY found.id LIMIT $4`,
    [storeId, location, after, limit + 1],
  );

export const findFulfillmentRefs = (
  manager: EntityManager,
  ids: string[],
): Promise<(OrderRef & { id: string; location: string })[]> =>
  manager.query('SELECT id, store_id, order_id, location FROM fulfillments WHERE id = ANY ($1::uuid[])', [
    ids,
  ]);
