import { Injectable } from '@nestjs/common';
import type { Order } from '@sanad/contracts';
import type { UnitOfWork } from '@sanad/messaging';
import type { AuditAction } from '../order/audit-action';
import type { AuditContext } from '../order/audit-context';
import { keyOf, type OrderRef } from '../order/orders.store';
import { withOrderDefaults } from '../order/stored-defaults';
import { OrderBatch } from './order-batch';

/** An order whose journal, parcels or allocation has changed, and who changed it. */
export interface ChangedOrder extends OrderRef {
  audit: AuditContext;
}

/** A sales channel's side of recomputing: it knows the terms of its own orders. */
export interface OrderSource {
  /** Revises the orders that belong to this channel. The caller saves the batch. */
  recompute(batch: OrderBatch, changed: ChangedOrder[]): Promise<void>;
}

/** Recomputes orders of any channel, in the caller's transaction. */
@Injectable()
export class OrderRecomputer {
  private readonly sources: OrderSource[] = [];

  /** Each sales channel adds itself at start-up, so that this module imports none of them. */
  addSource(source: OrderSource): void {
    this.sources.push(source);
  }

  /** Has each order's channel revise it, and saves the batch. An order that is listed twice is audited under its last entry. */
  async recompute(batch: OrderBatch, changed: ChangedOrder[]): Promise<void> {
    const distinct = [...new Map(changed.map((changed) => [keyOf(changed), changed])).values()];
    for (const source of this.sources) await source.recompute(batch, distinct);
    await batch.save();
  }

  /** For a request about one order, which stays locked while `decide` changes its journal. */
  async change<T>(
    work: UnitOfWork,
    changed: ChangedOrder,
    decide: (batch: OrderBatch, order: Order) => T | Promise<T>,
  ): Promise<T> {
    const batch = await OrderBatch.open(work, [changed]);
    const result = await decide(batch, withOrderDefaults(batch.getOrFail(changed).snapshot));
    await this.recompute(batch, [changed]);
    return result;
  }
}

/** A change that a person or a program has asked for through the API. */
export const changedByRequest = (
  { store, id }: { store: string; id: string },
  action: AuditAction,
  { actor = 'api', reason, cause }: Partial<AuditContext> & Pick<AuditContext, 'cause'>,
): ChangedOrder => ({
  store_id: store,
  order_id: id,
  audit: { actor, action, reason, source: 'api', stamp: null, cause },
});
