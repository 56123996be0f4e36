import { Controller } from '@nestjs/common';
import { Ctx, Payload } from '@nestjs/microservices';
import { type InventoryEvent, inventoryEvents } from '@sanad/contracts';
import { UUID } from '@sanad/http';
import { Consumes, type Message, UnitOfWork } from '@sanad/messaging';
import { forEachInSlices } from '@sanad/workers';
import { OrderBatch } from '../../lifecycle/order-batch';
import { type ChangedOrder, OrderRecomputer } from '../../lifecycle/order-recomputer';
import { actionNamed } from '../../order/audit-action';
import { saveItemChanges } from '../../order/intangible-items.store';
import { keyOf } from '../../order/orders.store';
import { applyReservation, applyReservationRefusal } from './apply-inventory-events';
import { INVENTORY } from './placement';
import { Placements } from './placements';

type OrderMessage = { body: InventoryEvent; touched: ChangedOrder };

const concernsNoOrder = (message: Message<InventoryEvent>): boolean =>
  message.type === 'stock.changed' || (message.body.order_id === null && !message.body.item);

@Controller()
export class InventoryEventsConsumer {
  constructor(
    private readonly placements: Placements,
    private readonly orders: OrderRecomputer,
  ) {}

  /** A saga keeps its reservation's highest version, so these need not wait for each other. */
  @Consumes(inventoryEvents, { ordered: false, ignores: concernsNoOrder })
  async applyEvents(@Payload() messages: Message<InventoryEvent>[], @Ctx() work: UnitOfWork): Promise<void> {
    await saveItemChanges(
      work.manager,
      messages.flatMap(({ body: { store_id, item } }) => (item ? { ...item, store_id } : [])),
    );
    const ofOrders = messages.flatMap(({ body, cause }) => {
      const { store_id, order_id, type, occurred_at: stamp } = body;
      const audit = { actor: 'inventory', action: actionNamed(type), source: 'event', stamp, cause };
      return order_id === null ? [] : { body, touched: { store_id, order_id, audit } };
    });
    const matched = ofOrders.filter(({ body }) => body.matches);
    const answers = ofOrders.filter(({ body, touched }) => !body.matches && UUID.test(touched.order_id));
    if (matched.length > 0) await this.applyMatches(work, matched);
    if (answers.length === 0) return;
    const answersByOrder = new Map<string, OrderMessage[]>();
    for (const answer of answers) {
      const key = keyOf(answer.touched);
      answersByOrder.set(key, [...(answersByOrder.get(key) ?? []), answer]);
    }
    const refs = answers.map(({ touched }) => touched);
    await this.placements.advance(await OrderBatch.open(work, refs), refs, (placements) =>
      // An order takes all of its answers before its next step, since a later answer may make that step needless.
      forEachInSlices(answersByOrder.values(), (orderAnswers) => {
        const { touched } = orderAnswers.at(-1) as OrderMessage;
        placements.batch.peerActivity.note(touched.store_id, INVENTORY, 'answered');
        placements.advance(touched, (placement) => {
          for (const { body } of orderAnswers) {
            if (body.reservation) applyReservation(placement, body.reservation, work.now);
            if (body.refusal) applyReservationRefusal(placement, body.refusal, work.now);
          }
        });
      }),
    );
  }

  private async applyMatches(work: UnitOfWork, events: OrderMessage[]): Promise<void> {
    const refs = events.map(({ touched }) => touched);
    const batch = await OrderBatch.open(work, refs);
    for (const { body, touched } of events)
      if (batch.current(touched)) batch.setMatchedItems(touched, body.matches ?? []);
    const stored = refs.filter((ref) => batch.current(ref));
    await this.orders.recompute(batch, stored);
  }
}
