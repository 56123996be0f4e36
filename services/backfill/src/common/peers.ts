import { Injectable } from '@nestjs/common';
import type { Instant, Store } from '@sanad/contracts';
import { type Lane, type RetryLimit, SallaApi, type SendCall } from '@sanad/salla';
import { sallaSender, ServiceClient } from '@sanad/service-clients';

export interface Placed {
  id: string;
  placed_at: Instant;
}

/** What backfill asks of the stores and orders services. */
@Injectable()
export class Peers {
  constructor(private readonly services: ServiceClient) {}

  store(id: string): Promise<Store> {
    return this.services.store(id);
  }

  sender(storeId: string): SendCall {
    return sallaSender(this.services, 'backfill', storeId);
  }

  salla(storeId: string, lane: Lane, retryLimit: RetryLimit): SallaApi {
    return new SallaApi(this.sender(storeId), lane, retryLimit);
  }

  absentOrders(storeId: string, ids: string[]): Promise<string[]> {
    return this.services.request('orders', 'POST /internal/stores/{store}/orders/absent', {
      store: storeId,
      body: { ids },
    });
  }

  async countListable(storeId: string): Promise<number> {
    return (
      await this.services.request('orders', 'GET /internal/stores/{store}/orders/count', { store: storeId })
    ).count;
  }

  unlistableOrders(storeId: string): Promise<string[]> {
    return this.services.request('orders', 'GET /internal/stores/{store}/orders/unlistable', {
      store: storeId,
    });
  }

  /** The orders of a period that Salla's list should have, a page at a time. */
  async *listableOrders(storeId: string, from: Instant, before: Instant): AsyncGenerator<string[]> {
    for (let last: Placed | undefined = { id: '', placed_at: from }; last;) {
      const body = { from: last.placed_at, after_id: last.id, before };
      const page: Placed[] = await this.services.request(
        'orders',
        'POST /internal/stores/{store}/orders/listable',
        { store: storeId, body },
      );
      yield page.map(({ id }) => id);
      last = page.at(-1);
    }
  }
}
