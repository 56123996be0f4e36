import type { Job } from '@sanad/jobs';
import { BATCH_RECORDS } from '@sanad/messaging';
import type { EntityManager } from 'typeorm';
import type { OrderRef } from '../../order/orders.store';
import type { Operation } from '../journal/operation';

/** The wait for an answer doubles with each query, this many times. */
export const MAX_DOUBLINGS = 5;

/** Few enough to leave room for live commands on the first page that a provider fetches. */
export const CHECKS_AT_ONCE = 100;

export type Due = OrderRef & Pick<Operation, 'id' | 'queries'>;

export const notWaiting = (job: Job): string => job.notWaiting('store_id', `'order:' || order_id`);

export const listUnansweredOperations = (
  manager: EntityManager,
  storeId: string,
  provider: string,
  after: string | null,
  limit: number,
): Promise<{ order_id: string; operation: Operation }[]> =>
  manager.query(
    `SELECT order_id, operation FROM payment_operations WHERE store_id = $1 AND provider = $2 AND offered
         AND ($3::uuid IS NULL OR id > $3) ORDER BY id LIMIT $4`,
    [storeId, provider, after, limit + 1],
  );

export const findOverdueOperations = (manager: EntityManager, job: Job, providerMs: number): Promise<Due[]> =>
  manager.query(
    `SELECT store_id, order_id, id, queries FROM payment_operations WHERE state IN ('pending', 'unknown') AND provider IS NOT NULL
         AND sent_at + $1 * interval '1 millisecond' * 2 ^ least(queries, ${MAX_DOUBLINGS}) < $2
         AND ${notWaiting(job)} ORDER BY sent_at LIMIT ${BATCH_RECORDS}`,
    [providerMs, new Date()],
  );

export const findOperationsToCheck = (
  manager: EntityManager,
  job: Job,
  providerCheckMs: number,
): Promise<Due[]> =>
  manager.query(
    `SELECT store_id, order_id, id, queries FROM payment_operations
       WHERE unchecked_since < now() - $1 * interval '1 millisecond' AND (store_id, provider) NOT IN (
         SELECT store_id, provider FROM payment_operations
         WHERE offered AND (operation #>> '{check,at}')::timestamptz > now() - interval '1 hour'
       ) AND ${notWaiting(job)} ORDER BY unchecked_since LIMIT ${CHECKS_AT_ONCE}`,
    [providerCheckMs],
  );

export const findWithdrawnAuthorizations = (
  manager: EntityManager,
  job: Job,
  providerMs: number,
): Promise<Due[]> =>
  manager.query(
    `SELECT store_id, order_id, id, queries FROM payment_operations JOIN peers USING (store_id)
       WHERE offered AND kind = 'authorize' AND state = 'failed' AND peer = 'provider:' || provider AND has_answered
         AND (operation #>> '{check,at}')::timestamptz + $1 * interval '1 millisecond' * 2 ^ least(queries, ${MAX_DOUBLINGS}) < now()
         AND ${notWaiting(job)} LIMIT ${CHECKS_AT_ONCE}`,
    [providerMs],
  );
