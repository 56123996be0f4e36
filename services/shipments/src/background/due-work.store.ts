import type { Job } from '@sanad/jobs';
import { BATCH_RECORDS } from '@sanad/messaging';
import type { EntityManager } from 'typeorm';

const notWaiting = (job: Job, name: string, column: string): string =>
  job.notWaiting('store_id', `'${name}:' || ${column}`);

export const findDueStores = (manager: EntityManager, job: Job): Promise<{ store_id: string }[]> =>
  manager.query(
    `SELECT store_id FROM shipments WHERE due_at <= $1 AND ${notWaiting(job, 'shipment', 'id')}
         UNION SELECT store_id FROM unread_calls WHERE cause IS NULL AND ${notWaiting(job, 'carrier_calls', 'store_id')}
         UNION SELECT store_id FROM parcels WHERE is_due AND ${notWaiting(job, 'order', 'order_id')}`,
    [new Date()],
  );

export const findDueShipments = (
  manager: EntityManager,
  job: Job,
  storeId: string,
  now: string,
): Promise<{ id: string }[]> =>
  manager.query(
    `SELECT id FROM shipments WHERE store_id = $1 AND due_at <= $2 AND ${notWaiting(job, 'shipment', 'id')} LIMIT ${BATCH_RECORDS}`,
    [storeId, now],
  );

export const findOrdersWithDueParcels = (
  manager: EntityManager,
  job: Job,
  storeId: string,
): Promise<{ store_id: string; order_id: string }[]> =>
  manager.query(
    `SELECT DISTINCT store_id, order_id FROM parcels
       WHERE store_id = $1 AND is_due AND ${notWaiting(job, 'order', 'order_id')} LIMIT ${BATCH_RECORDS}`,
    [storeId],
  );
