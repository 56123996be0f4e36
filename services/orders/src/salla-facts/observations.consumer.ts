import { Controller } from '@nestjs/common';
import { Ctx, Payload } from '@nestjs/microservices';
import { type ObservationEvent, observations } from '@sanad/contracts';
import { Consumes, type Message, UnitOfWork } from '@sanad/messaging';
import { OrderBook } from '../core/order-book';
import { keyOf } from '../core/orders.store';
import { addObservation } from './merge-facts';
import { SallaFactsStore } from './salla-facts.store';
import { sheetFromFacts } from './sheet-from-facts';

@Controller()
export class ObservationsConsumer {
  constructor(private readonly facts: SallaFactsStore) {}

  /** Arrival order decides nothing, so an observation never waits behind a dead letter. */
  @Consumes(observations, { ordered: false })
  async project(@Payload() messages: Message<ObservationEvent>[], @Ctx() work: UnitOfWork): Promise<void> {
    const refs = messages.flatMap(({ body }) => (body.observation ? body : []));
    const book = await OrderBook.open(work, refs);
    const held = await this.facts.load(work.manager, refs);

    for (const { body, cause } of messages) {
      const { store_id, order_id, observation } = body;
      if (!observation) continue;
      const facts = addObservation(held.get(keyOf(body))?.facts, observation);
      held.set(keyOf(body), { store_id, order_id, facts });
      const { event, source, stamp } = observation;
      book.revise(body, sheetFromFacts(order_id, facts), {
        actor: 'salla',
        action: event,
        source,
        stamp,
        cause,
      });
    }

    await book.save();
    await this.facts.save(work.manager, [...held.values()]);
  }
}
