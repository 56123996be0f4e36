import { Injectable } from '@nestjs/common';
import { Problem } from '@sanad/http';
import type { Cause, UnitOfWork } from '@sanad/messaging';
import { meter } from '@sanad/telemetry';
import { warehousePeer } from '../core/handling/floor';
import { OrderBook } from '../core/order-book';
import { Orders } from '../core/orders';
import type { OrderRef } from '../core/orders.store';
import { hearWarehouse } from './hear-warehouse';
import type { FulfillmentReport } from './warehouse-requests';

export interface Reported {
  store_id: string;
  location: string;
  report: FulfillmentReport;
  actor: string;
  cause: Cause;
}

/** Takes the warehouses' reports, by API or by topic. */
@Injectable()
export class Warehouses {
  private readonly heard = meter().createCounter('sanad_warehouse_reports', {
    description: 'Reports from warehouses, by type',
  });

  constructor(private readonly orders: Orders) {}

  async hear(work: UnitOfWork, reported: Reported[]): Promise<void> {
    if (reported.length === 0) return;
    const rows = await work.manager.query<(OrderRef & { id: string; location: string })[]>(
      'SELECT id, store_id, order_id, location FROM fulfillments WHERE id = ANY ($1::uuid[])',
      [reported.map(({ report }) => report.fulfillment_id)],
    );
    const known = new Map(rows.map((row) => [`${row.store_id} ${row.location} ${row.id}`, row]));
    const touched = reported.map(({ store_id, location, report, actor, cause }) => {
      const { id, order_id } =
        known.get(`${store_id} ${location} ${report.fulfillment_id.toLowerCase()}`) ?? {};
      if (!order_id) throw Problem.notFound(`fulfillment ${report.fulfillment_id} at ${location}`);
      const testimony = {
        actor,
        action: `fulfillment.${report.type}`,
        source: 'warehouse',
        stamp: null,
        cause,
      };
      return { store_id, order_id, testimony, id, location, report };
    });
    const book = await OrderBook.open(work, touched);
    book.auditAllButLast(touched);
    for (const { id, location, report, ...ref } of touched) {
      const one = book.mustHave(ref).handling?.fulfillments.find((other) => other.id === id);
      if (one) hearWarehouse(one, report, work.now);
      book.exchanges.note(ref.store_id, warehousePeer(location), 'heard');
      work.afterCommit(() => this.heard.add(1, { store: ref.store_id, type: report.type }));
    }
    // An order hears all of its reports before its next step, which a later one may have overtaken.
    await this.orders.restate(book, touched);
  }
}
