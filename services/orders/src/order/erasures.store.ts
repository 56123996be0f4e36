import { type Instant, shipmentCommands } from '@sanad/contracts';
import type { Cause, UnitOfWork } from '@sanad/messaging';
import type { EntityManager } from 'typeorm';
import type { OrderRef } from './orders.store';

/** Carriers' payloads about the order's parcels may name the customer. */
export function erasePayloads(work: UnitOfWork, { store_id, order_id }: OrderRef, cause: Cause): void {
  work.publish(shipmentCommands, { type: 'payloads.erase', store_id, order_id, parcel: null }, cause);
}

export interface Erasable extends OrderRef {
  customer_id: string | null;
}

const subjectsOf = ({ order_id, customer_id }: Erasable): string[] => [
  `order:${order_id}`,
  ...(customer_id === null ? [] : [`customer:${customer_id}`]),
];

/** The erasures that may concern some orders. */
export class Erasures {
  private constructor(private readonly times: Map<string, Instant>) {}

  static async concerning(manager: EntityManager, orders: Erasable[]): Promise<Erasures> {
    const rows =
      orders.length === 0
        ? []
        : await manager.query<{ store_id: string; subject: string; erased_at: Date }[]>(
            'SELECT store_id, subject, erased_at FROM erasures WHERE store_id = ANY ($1) AND subject = ANY ($2)',
            [[...new Set(orders.map(({ store_id }) => store_id))], orders.flatMap(subjectsOf)],
          );
    return new Erasures(
      new Map(rows.map((row) => [`${row.store_id} ${row.subject}`, row.erased_at.toISOString()])),
    );
  }

  get isEmpty(): boolean {
    return this.times.size === 0;
  }

  /** A customer who orders again afterwards has given their details again, for that order. */
  covers(order: Erasable, placedAt: Instant | null): boolean {
    const [ofOrder, ofCustomer] = subjectsOf(order).map((subject) =>
      this.times.get(`${order.store_id} ${subject}`),
    );
    return ofOrder !== undefined || (ofCustomer !== undefined && placedAt !== null && placedAt < ofCustomer);
  }
}
