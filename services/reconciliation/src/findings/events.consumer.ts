import { Controller, Inject } from '@nestjs/common';
import { Ctx, Payload } from '@nestjs/microservices';
import {
  type FindingEvent,
  findings,
  type InventoryEvent,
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

const MARKING = { ordered: false, decodesLazily: true, idempotent: true };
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

  @Consumes(orderEvents, MARKING)
  onOrderEvents(@Payload() messages: Message[], @Ctx() work: UnitOfWork): Promise<void> {
    // The record's key is its order's id.
    return this.mark(
      messages.map(({ storeId, record }) => ({ store_id: storeId, order_id: record.key })),
      work,
    );
  }

  @Consumes(shipmentEvents, MARKING)
  onShipmentEvents(@Payload() messages: Message[], @Ctx() work: UnitOfWork): Promise<void> {
    return this.onOrderEvents(messages, work);
  }

  @Consumes(inventoryEvents, {
    ...MARKING,
    ignores: (message) => message.type === 'stock.changed' || message.body.order_id === null,
  })
  onInventoryEvents(@Payload() messages: Message<InventoryEvent>[], @Ctx() work: UnitOfWork): Promise<void> {
    return this.mark(
      messages.map(({ body }) => body),
      work,
    );
  }

  private mark(changed: OfOrder[], { manager }: UnitOfWork): Promise<void> {
    const refs = changed.flatMap(({ store_id, order_id }) =>
      order_id && ID.test(store_id) ? { store_id, order_id } : [],
    );
    return markChanged(manager, refs, this.settings.reconcileMs);
  }
}
