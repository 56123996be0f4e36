import { Controller, Inject } from '@nestjs/common';
import { Ctx, Payload } from '@nestjs/microservices';
import {
  type FindingEvent,
  findings,
  inventoryEvents,
  orderEvents,
  shipmentEvents,
  type TopicRecord,
} from '@sanad/contracts';
import { ID } from '@sanad/http';
import { Consumes, type Message, UnitOfWork } from '@sanad/messaging';
import type { FindingReport } from '../discrepancies/discrepancy';
import { recordFindings } from '../discrepancies/record-findings.store';
import { markChanged } from '../marks/marks.store';
import { RECONCILIATION_SETTINGS, type ReconciliationSettings } from '../reconciliation-settings';

type OrderMessage = Message<TopicRecord & OfOrder>;
type OfOrder = Pick<TopicRecord, 'store_id'> & { order_id: string | null };

/** Keeps the owners' findings, and marks the orders that have changed. */
@Controller()
export class EventsConsumer {
  constructor(@Inject(RECONCILIATION_SETTINGS) private readonly settings: ReconciliationSettings) {}

  @Consumes(findings, { ordered: true })
  async onFindings(@Payload() messages: Message<FindingEvent>[], @Ctx() work: UnitOfWork): Promise<void> {
    const reports = messages.flatMap(({ body: { type, store_id, finding }, headers }): FindingReport | [] =>
      finding && (type === 'finding.raised' || type === 'finding.cleared')
        ? { ...finding, store_id, isOpen: type === 'finding.raised', at: headers.ce_time }
        : [],
    );
    const rows = await recordFindings(work.manager, reports);
    // What a finding explained may now be a difference of its own.
    const closed = rows.filter(({ state }) => state === 'closed');
    await this.mark([...messages.map(({ body }) => body), ...closed], work);
  }

  @Consumes(orderEvents, { ordered: false })
  onOrderEvents(@Payload() messages: OrderMessage[], @Ctx() work: UnitOfWork): Promise<void> {
    const events = messages.map(({ body }) => body);
    return this.mark(events, work);
  }

  @Consumes(inventoryEvents, { ordered: false })
  onInventoryEvents(@Payload() messages: OrderMessage[], @Ctx() work: UnitOfWork): Promise<void> {
    return this.onOrderEvents(messages, work);
  }

  @Consumes(shipmentEvents, { ordered: false })
  onShipmentEvents(@Payload() messages: OrderMessage[], @Ctx() work: UnitOfWork): Promise<void> {
    return this.onOrderEvents(messages, work);
  }

  private mark(changed: OfOrder[], { manager }: UnitOfWork): Promise<void> {
    const refs = changed.flatMap(({ store_id, order_id }) =>
      order_id && ID.test(store_id) ? { store_id, order_id } : [],
    );
    return markChanged(manager, refs, this.settings.reconcileMs);
  }
}
