import { Injectable } from '@nestjs/common';
import { firstCause, Outbox } from '@sanad/messaging';
import { RateLimiterMemory } from 'rate-limiter-flexible';
import { keyOf, type OrderRef } from '../../order/orders.store';
import { requestOrderRead } from '../../order/request-order-read';
import { StoreCopy } from '../../order/store-copy.entity';

/** Requests a read from Salla when somebody opens an incomplete order. */
@Injectable()
export class DetailsOnDemand {
  /** A client that polls an order which Salla cannot complete must not spend the store's budget. */
  private readonly asked = new RateLimiterMemory({ points: 1, duration: 600 });

  constructor(private readonly outbox: Outbox) {}

  async ask(ref: OrderRef): Promise<void> {
    if ((await this.asked.penalty(keyOf(ref))).consumedPoints > 1) return;
    await this.outbox.transaction(async (work) => {
      if (await work.manager.existsBy(StoreCopy, { id: ref.store_id, readable: true }))
        requestOrderRead(work, ref, 'viewed', firstCause());
    });
  }
}
