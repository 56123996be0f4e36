import { Injectable } from '@nestjs/common';
import type { Order } from '@sanad/contracts';
import type { UnitOfWork } from '@sanad/messaging';
import type { AuditContext } from '../order/audit-context';
import { keyOf, type OrderRef } from '../order/orders.store';
import { OrderBatch } from './order-batch';

/** An order whose journal, parcels or allocation have changed, and on whose word. */
export interface ChangedOrder extends OrderRef {
  audit: AuditContext;
}

/** A feature that knows what some orders are: Salla's, or the other channels'. */
export interface OrderSource {
  /** Revises those that are its own. The caller saves the book. */
  recompute(batch: OrderBatch, touched: ChangedOrder[]): Promise<void>;
}

/** How a feature has any order derived again, in its own transaction. */
@Injectable()
export class OrderRecomputer {
  private readonly sources: OrderSource[] = [];

  /** Each sales channel adds itself at start-up, so that this module imports none of them. */
  addSource(source: OrderSource): void {
    this.sources.push(source);
  }

  /** Has each order derived again by the source that knows it, and saves the book. Of an order's testimonies, the last is used. */
  async recompute(batch: OrderBatch, touched: ChangedOrder[]): Promise<void> {
    const once = [...new Map(touched.map((touched) => [keyOf(touched), touched])).values()];
    for (const source of this.sources) await source.recompute(batch, once);
    await batch.save();
  }

  /** For a request about one order, which stays locked while `decide` changes its account. */
  async change<T>(
    work: UnitOfWork,
    touched: ChangedOrder,
    decide: (batch: OrderBatch, order: Order) => T | Promise<T>,
  ): Promise<T> {
    const book = await OrderBatch.open(work, [touched]);
    const result = await decide(book, book.getOrFail(touched).snapshot);
    await this.recompute(book, [touched]);
    return result;
  }
}

/** What a person or a program has asked for by API. */
export const changedByRequest = (
  { store, id }: { store: string; id: string },
  action: string,
  { actor = 'api', reason, cause }: Partial<AuditContext> & Pick<AuditContext, 'cause'>,
): ChangedOrder => ({
  store_id: store,
  order_id: id,
  audit: { actor, action, reason, source: 'api', stamp: null, cause },
});
