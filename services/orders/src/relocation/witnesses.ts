import { Injectable } from '@nestjs/common';
import type { Instant, Order, OrderObservation, Store } from '@sanad/contracts';
import { Problem } from '@sanad/http';
import { missingOrder, type RetryLimit, SallaApi, SallaFailure, Untranslatable } from '@sanad/salla';
import { sallaSender, ServiceClient } from '@sanad/service-clients';
import { v7 as uuidv7 } from 'uuid';
import type { OrderRef } from '../order/orders.store';
import { Cover, type CoverReply } from '../routing/cover';
import type { Sighting } from './relocation';

type ProbeAnswer = { listed: string[] | null; at: Instant } | { failure: string };

/** A read that can be made again later. */
export const isUnanswered = (error: unknown): error is Error =>
  error instanceof SallaFailure || error instanceof Untranslatable || error instanceof Problem;

/** What a relocation reads, from Salla and from the other services. */
@Injectable()
export class Witnesses {
  constructor(private readonly services: ServiceClient) {}

  store(id: string): Promise<Store> {
    return this.services.request('stores', `/v1/stores/${id}`);
  }

  async cover(storeId: string, order_ids: string[]): Promise<Cover> {
    return new Cover(
      await this.services.request<CoverReply>('inventory', `/internal/stores/${storeId}/cover`, {
        order_ids,
      }),
    );
  }

  /** Inventory sweeps for every relocation at once, in its own time. */
  async askForSweep(storeId: string, { reply }: Cover): Promise<void> {
    if (!reply.sweeping) await this.services.request('inventory', `/v1/stores/${storeId}/stock/sweep`, {});
  }

  /** Throws `Untranslatable`. */
  async order({ store_id, order_id }: OrderRef, patience: RetryLimit): Promise<OrderObservation> {
    const details = await this.salla(store_id, patience).order(order_id);
    return details ? details.observeLines() : missingOrder(new Date());
  }

  /** Null if it has no shipment that names a branch. */
  async byShipments({ store_id, order_id }: OrderRef, signal: AbortSignal): Promise<Sighting | null> {
    const branches = await this.salla(store_id, { signal }).shipmentBranches(order_id);
    return Object.keys(branches).length > 0
      ? { by: 'shipments', at: new Date().toISOString(), branches }
      : null;
  }

  /** Backfill asks, since it has the turns at the store's list. That can take as long as a pass. */
  async byFilter(
    { store_id, order_id }: OrderRef,
    { reference }: Order,
    branches: string[],
    signal: AbortSignal,
  ): Promise<Sighting> {
    const question = { id: uuidv7(), reference, branches };
    const path = `/internal/stores/${store_id}/orders/${order_id}/branches`;
    let answer: ProbeAnswer | null =
      reference === null ? { listed: null, at: new Date().toISOString() } : null;
    while (!answer) {
      signal.throwIfAborted();
      ({ answer } = await this.services.request<{ answer: ProbeAnswer | null }>('backfill', path, question));
    }
    if ('failure' in answer) throw new SallaFailure('outage', answer.failure);
    return {
      by: 'branch_filter',
      at: answer.at,
      branches: Object.fromEntries((answer.listed ?? []).map((id) => [id, null])),
    };
  }

  private salla(storeId: string, patience: RetryLimit): SallaApi {
    return new SallaApi(sallaSender(this.services, 'orders', storeId), 'reconciliation', patience);
  }
}
