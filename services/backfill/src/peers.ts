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
    return this.services.request('stores', `/v1/stores/${id}`);
  }

  sender(storeId: string): SendCall {
    return sallaSender(this.services, 'backfill', storeId);
  }

  salla(storeId: string, lane: Lane, patience: RetryLimit): SallaApi {
    return new SallaApi(this.sender(storeId), lane, patience);
  }

  absentOrders(storeId: string, ids: string[]): Promise<string[]> {
    return this.services.request('orders', `/internal/stores/${storeId}/orders/absent`, { ids });
  }

  async countListable(storeId: string): Promise<number> {
    return (
      await this.services.request<{ count: number }>('orders', `/internal/stores/${storeId}/orders/count`)
    ).count;
  }

  unlistableOrders(storeId: string): Promise<string[]> {
    return this.services.request('orders', `/internal/stores/${storeId}/orders/unlistable`);
  }

  /** The orders of a period that Salla's list should have, a page at a time. */
  async *listableOrders(storeId: string, from: Instant, before: Instant): AsyncGenerator<string[]> {
    for (let last: Placed | undefined = { id: '', placed_at: from }; last;) {
      const period: object = { from: last.placed_at, after_id: last.id, before };
      const page = await this.services.request<Placed[]>(
        'orders',
        `/internal/stores/${storeId}/orders/listable`,
        period,
      );
      yield page.map(({ id }) => id);
      last = page.at(-1);
    }
  }
}
