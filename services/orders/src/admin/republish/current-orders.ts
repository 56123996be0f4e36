import { Injectable } from '@nestjs/common';
import { BATCH_RECORDS, type Cause, type UnitOfWork } from '@sanad/messaging';
import type { CurrentState, PagePublished } from '@sanad/service';
import { OrderBatch } from '../../lifecycle/order-batch';
import { automaticChange } from '../../order/audit-context';
import { ordersAfter } from './republish.store';

@Injectable()
export class CurrentOrders implements CurrentState {
  async publishPage(
    work: UnitOfWork,
    storeId: string,
    afterId: string,
    cause: Cause,
  ): Promise<PagePublished> {
    const page = await ordersAfter(work.manager, storeId, afterId);
    const batch = await OrderBatch.open(work, page);
    const audit = automaticChange('retold.subscribers', cause);
    for (const ref of page) batch.republish(ref, audit);
    await batch.save();
    return { published: page.length, next: page[BATCH_RECORDS - 1]?.order_id ?? null };
  }
}
