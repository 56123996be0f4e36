import { Injectable } from '@nestjs/common';
import { orThrow, Problem } from '@sanad/http';
import type { Cause, UnitOfWork } from '@sanad/messaging';
import { meter } from '@sanad/telemetry';
import { OrderBatch } from '../../lifecycle/order-batch';
import { OrderRecomputer } from '../../lifecycle/order-recomputer';
import { actionNamed } from '../../order/audit-action';
import { warehousePeer } from '../handling/fulfillments.store';
import { applyWarehouseReport } from './apply-warehouse-report';
import type { FulfillmentReport } from './warehouse-requests';
import { findFulfillmentRefs } from './warehouses.store';

export interface IncomingWarehouseReport {
  store_id: string;
  location: string;
  report: FulfillmentReport;
  actor: string;
  cause: Cause;
}

/** Takes the warehouses' reports, by API or by topic. */
@Injectable()
export class Warehouses {
  private readonly reportCounter = meter().createCounter('sanad_warehouse_reports', {
    description: 'Reports from warehouses, by type',
  });

  constructor(private readonly orders: OrderRecomputer) {}

  async applyReports(work: UnitOfWork, reported: IncomingWarehouseReport[]): Promise<void> {
    if (reported.length === 0) return;
    const rows = await findFulfillmentRefs(
      work.manager,
      reported.map(({ report }) => report.fulfillment_id),
    );
    const known = new Map(rows.map((row) => [`${row.store_id} ${row.location} ${row.id}`, row]));
    const touched = reported.map(({ store_id, location, report, actor, cause }) => {
      const { id, order_id } =
        known.get(`${store_id} ${location} ${report.fulfillment_id.toLowerCase()}`) ?? {};
      if (!order_id) throw Problem.of('fulfillment_not_at_location', { id: report.fulfillment_id, location });
      const audit = {
        actor,
        action: actionNamed(`fulfillment.${report.type}`),
        source: 'warehouse',
        stamp: null,
        cause,
      } as const;
      return { store_id, order_id, audit, id, location, report };
    });
    const batch = await OrderBatch.open(work, touched);
    batch.auditAllButLast(touched);
    for (const { id, location, report, ...ref } of touched) {
      const fulfillment = batch.getOrFail(ref).handling?.fulfillments.find((other) => other.id === id);
      if (fulfillment) orThrow(applyWarehouseReport(fulfillment, report, work.now));
      batch.peerActivity.note(ref.store_id, warehousePeer(location), 'answered');
      work.afterCommit(() => this.reportCounter.add(1, { store: ref.store_id, type: report.type }));
    }
    // An order takes all of its reports before its next step, since a later report may make that step needless.
    await this.orders.recompute(batch, touched);
  }
}
