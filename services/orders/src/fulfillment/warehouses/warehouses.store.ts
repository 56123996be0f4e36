import { queryFirst, queryOne } from '@sanad/database';
import type { Job } from '@sanad/jobs';
import { BATCH_RECORDS } from '@sanad/messaging';
import type { EntityManager } from 'typeorm';
import { type Entry, selectEntries } from '../../lifecycle/current-order.store';
import type { Fulfillment } from '../../order/fulfillment';
import type { OrderRef } from '../../order/orders.store';
import { warehousePeer } from '../handling/fulfillments.store';

const DEGRADED = `kind IN ('warehouse_degraded', 'carrier_degraded')`;

export const findDueOrders = (manager: EntityManager, job: Job): Promise<OrderRef[]> =>
  manager.query(
    `SELECT store_id, id AS order_id FROM orders WHERE due_at <= $1 AND ${job.notWaiting('store_id', `'order:' || id`)}
       ORDER BY due_at LIMIT ${BATCH_RECORDS}`,
    [new Date()],
  );

/** A location that has a backlog, or an open finding about one. */
export interface BusyLocation {
  store_id: string;
  location: string;
  queued: number;
  unlabelled: number;
  has_backlog: boolean;
  /** The kinds of its open findings. */
  findings: string[];
  unanswered_since: Date | null;
  /** Null if its queue has never been drained. */
  seconds_since_drain: number | null;
}

export const findBusyLocations = (manager: EntityManager): Promise<BusyLocation[]> =>
  manager.query(
    `WITH backlog AS (
       SELECT store_id, location, count(*) FILTER (WHERE state = 'queued') AS queued, sum(unlabelled) AS unlabelled
       FROM fulfillments WHERE state IN ('queued', 'sent') OR unlabelled > 0 GROUP BY 1, 2
     ), degraded AS (
       SELECT store_id, substr(subject, length('location:') + 1) AS location, array_agg(kind::text) AS findings
       FROM standing_findings WHERE ${DEGRADED} GROUP BY 1, 2
     ), busy AS (SELECT * FROM backlog FULL JOIN degraded USING (store_id, location))
     SELECT busy.store_id, location, coalesce(queued, 0)::int AS queued, coalesce(unlabelled, 0)::int AS unlabelled,
       queued IS NOT NULL AS has_backlog, coalesce(findings, '{}') AS findings, unanswered_since,
       date_part('epoch', now() - drained_at) AS seconds_since_drain
     FROM busy LEFT JOIN peers ON peers.store_id = busy.store_id AND peer = $1 || location`,
    [warehousePeer('')],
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
