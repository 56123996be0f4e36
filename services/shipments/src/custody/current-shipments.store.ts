import { Injectable } from '@nestjs/common';
import type { Shipment } from '@sanad/contracts';
import { BATCH_RECORDS, type Cause, firstCause, type UnitOfWork } from '@sanad/messaging';
import { type CurrentState, type PagePublished, requestRepublish } from '@sanad/service';
import { lockStore } from '../stores/store-copy.store';
import { publishShipment } from './publish-shipment';

/** Publishes shipments as they stand, under new versions. `rest` picks them, and its parameter is $2. */
export async function republishShipments(
  work: UnitOfWork,
  store_id: string,
  [rest, parameter]: [rest: string, parameter: string],
  cause: Cause,
): Promise<Shipment[]> {
  await lockStore(work.manager, store_id);
  const rows = await work.manager.query<{ shipment_version: number; shipment: Shipment }[]>(
    `WITH raised AS (
       UPDATE shipments SET version = version + 1
       WHERE store_id = $1 AND id = ANY (ARRAY(SELECT id FROM shipments WHERE store_id = $1 ${rest})) RETURNING *
     )
     SELECT version AS shipment_version, snapshot AS shipment FROM raised ORDER BY id`,
    [store_id, parameter],
  );
  for (const row of rows) publishShipment(work, { store_id, ...row, republished: true }, cause);
  return rows.map(({ shipment }) => shipment);
}

export const republishAllStores = (work: UnitOfWork): Promise<void> =>
  requestRepublish(work, firstCause(), 'SELECT DISTINCT store_id FROM shipments');

@Injectable()
export class CurrentShipments implements CurrentState {
  async publishPage(work: UnitOfWork, storeId: string, place: string, cause: Cause): Promise<PagePublished> {
    const next = `AND id > $2 ORDER BY id LIMIT ${BATCH_RECORDS}`;
    const page = await republishShipments(work, storeId, [next, place], cause);
    return { published: page.length, next: page[BATCH_RECORDS - 1]?.id ?? null };
  }
}
