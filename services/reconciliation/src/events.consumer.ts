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
import { markChanged } from './comparing/marks';
import type { Verdict } from './discrepancies/discrepancy';
import { record } from './discrepancies/record';
import { RECONCILIATION_SETTINGS, type ReconciliationSettings } from './reconciliation-settings';

type OfOrder = Pick<TopicRecord, 'store_id'> & { order_id: string | null };

/** Keeps the owners' findings, and marks the orders that have changed. */
@Controller()
export class EventsConsumer {
  constructor(@Inject(RECONCILIATION_SETTINGS) private readonly settings: ReconciliationSettings) {}

  @Consumes(findings, { ordered: true })
  async onFindings(@Payload() messages: Message<FindingEvent>[], @Ctx() work: UnitOfWork): Promise<void> {
    const verdicts = messages.flatMap(({ body: { type, store_id, finding }, headers }): Verdict | [] =>
      finding && (type === 'finding.raised' || type === 'finding.cleared')
        ? { ...finding, store_id, stands: type === 'finding.raised', at: headers.ce_time }
        : [],
    );
    const rows = await record(work.manager, verdicts);
    // What a finding explained may now be a difference of its own.
    await this.mark(
      [...messages.map(({ body }) => body), ...rows.filter(({ state }) => state === 'closed')],
      work,
    );
  }

  @Consumes(orderEvents, { ordered: false })
  onOrderEvents(
    @Payload() messages: Message<TopicRecord & OfOrder>[],
    @Ctx() work: UnitOfWork,
  ): Promise<void> {
    return this.mark(
      messages.map(({ body }) => body),
      work,
    );
  }

  @Consumes(inventoryEvents, { ordered: false })
  onInventoryEvents(
    @Payload() messages: Message<TopicRecord & OfOrder>[],
    @Ctx() work: UnitOfWork,
  ): Promise<void> {
    return this.onOrderEvents(messages, work);
  }

  @Consumes(shipmentEvents, { ordered: false })
  onShipmentEvents(
    @Payload() messages: Message<TopicRecord & OfOrder>[],
    @Ctx() work: UnitOfWork,
  ): Promise<void> {
    return this.onOrderEvents(messages, work);
  }

  private mark(changed: OfOrder[], { manager }: UnitOfWork): Promise<void> {
    const refs = changed.flatMap(({ store_id, order_id }) =>
      order_id && ID.test(store_id) ? { store_id, order_id } : [],
    );
    return markChanged(manager, refs, this.settings.reconcileMs);
  }
}
