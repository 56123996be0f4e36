import { Injectable } from '@nestjs/common';
import { BATCH_RECORDS, type Cause, type UnitOfWork } from '@sanad/messaging';
import type { CurrentState, PagePublished } from '@sanad/service';
import { OrderBatch } from '../../lifecycle/order-batch';
import { automaticChange } from '../../order/audit-context';
import type { OrderRef } from '../../order/orders.store';

@Injectable()
export class CurrentOrders implements CurrentState {
  async publishPage(work: UnitOfWork, storeId: string, place: string, cause: Cause): Promise<PagePublished> {
    const page = await work.manager.query<OrderRef[]>(
      `SELECT store_id, id AS order_id FROM orders WHERE store_id = $1 AND id > $2 ORDER BY id LIMIT ${BATCH_RECORDS}`,
      [storeId, place],
    );
    const batch = await OrderBatch.open(work, page);
    const audit = automaticChange('retold.subscribers', cause);
    for (const ref of page) batch.republish(ref, audit);
    await batch.save();
    return { published: page.length, next: page[BATCH_RECORDS - 1]?.order_id ?? null };
  }
}
