import { Controller } from '@nestjs/common';
import { Ctx, Payload } from '@nestjs/microservices';
import { type LabelEvent, labelEvents } from '@sanad/contracts';
import { Consumes, type Message, UnitOfWork } from '@sanad/messaging';
import { OrderBatch } from '../../lifecycle/order-batch';
import { OrderRecomputer } from '../../lifecycle/order-recomputer';
import { actionNamed } from '../../order/audit-action';
import { applyLabel } from '../../order/fulfillment';

@Controller()
export class LabelsConsumer {
  constructor(private readonly orders: OrderRecomputer) {}

  /** A parcel keeps its label's highest version, so these need not wait for each other. */
  @Consumes(labelEvents, { ordered: false })
  async applyLabelEvents(@Payload() messages: Message<LabelEvent>[], @Ctx() work: UnitOfWork): Promise<void> {
    const touched = messages.map(({ body: { store_id, order_id, label }, cause }) => ({
      store_id,
      order_id,
      audit: {
        actor: 'shipments',
        action: actionNamed(`label.${label?.state ?? ''}`),
        source: 'event',
        stamp: null,
        cause,
      },
    }));
    const batch = await OrderBatch.open(work, touched);
    for (const { body } of messages)
      if (body.label)
        applyLabel(batch.current(body)?.handling?.fulfillments ?? [], body.label, body.label_version);
    await this.orders.recompute(batch, touched);
  }
}
