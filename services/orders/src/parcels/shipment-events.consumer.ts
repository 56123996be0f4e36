import { Controller } from '@nestjs/common';
import { Ctx, Payload } from '@nestjs/microservices';
import { type ShipmentEvent, shipmentEvents } from '@sanad/contracts';
import { rowSet } from '@sanad/database';
import { Consumes, type Message, UnitOfWork } from '@sanad/messaging';
import { lockStoreCopies, refSet } from '../core/orders.store';
import type { Parcel } from '../core/parcels';
import { SallaOrders } from '../core/salla-orders';

@Controller()
export class ShipmentEventsConsumer {
  constructor(private readonly orders: SallaOrders) {}

  /** The copy keeps the highest version, so these need not wait for each other. */
  @Consumes(shipmentEvents, { ordered: false })
  async copy(@Payload() messages: Message<ShipmentEvent>[], @Ctx() work: UnitOfWork): Promise<void> {
    const copies = messages.flatMap(
      ({ body: { store_id, order_id, shipment_version: version, shipment }, cause }) => {
        if (!shipment) return [];
        const { id, direction, status, branch_id, lines, has_left, picked_up_at, pickup_bound } = shipment;
        const parcel: Parcel = { direction, status, branch_id, lines, has_left, picked_up_at, pickup_bound };
        return { store_id, order_id, id, version, parcel: JSON.stringify(parcel), cause };
      },
    );
    const refs = refSet(copies);
    const strangers = await work.manager.query<unknown[]>(
      `${refs.select} WHERE (SELECT true FROM orders WHERE store_id = given.store_id COLLATE "C" AND id = given.order_id COLLATE "C") IS NULL LIMIT 1`,
      refs.parameters,
    );
    // An order that is being created has no row to lock, and would miss its parcel as this would miss the order.
    if (strangers.length > 0) await lockStoreCopies(work.manager);

    const rows = rowSet<Omit<(typeof copies)[number], 'cause'>>(
      { store_id: 'text', order_id: 'text', id: 'text', version: 'int', parcel: 'json' },
      copies,
    );
    await work.manager.query(
      `INSERT INTO parcels SELECT DISTINCT ON (store_id, order_id, id) * FROM (${rows.select}) AS heard
       ORDER BY store_id, order_id, id, version DESC
       ON CONFLICT (store_id, order_id, id) DO UPDATE SET version = excluded.version, parcel = excluded.parcel
       WHERE parcels.version < excluded.version`,
      rows.parameters,
    );
    await this.orders.review(work, copies, 'shipment.changed');
  }
}
