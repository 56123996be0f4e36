import { Controller } from '@nestjs/common';
import { Ctx, Payload } from '@nestjs/microservices';
import { type StoreEvent, storeEvents } from '@sanad/contracts';
import { Consumes, type Message, UnitOfWork } from '@sanad/messaging';
import { lockStoreCopies } from '../order/orders.store';
import { copyStore } from './store-copies';

@Controller()
export class StoreEventsConsumer {
  /** The copy keeps the highest version, so these need not wait for each other. */
  @Consumes(storeEvents, { ordered: false })
  async copy(@Payload() messages: Message<StoreEvent>[], @Ctx() work: UnitOfWork): Promise<void> {
    await lockStoreCopies(
      work.manager,
      messages.map(({ body }) => body.store_id),
    );
    for (const { body, headers, cause } of messages) {
      const { store, type: action, aggregate_version, occurred_at: stamp } = body;
      // One from before a restore would end the pause, and a newer one is on its way.
      if (store && !work.restores.isSuperseded(headers))
        await copyStore(work, store, aggregate_version, {
          actor: 'stores',
          action,
          source: 'event',
          stamp,
          cause,
        });
    }
  }
}
