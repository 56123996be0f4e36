import { Controller, Injectable } from '@nestjs/common';
import { Ctx, Payload } from '@nestjs/microservices';
import { type Store, type StoreEvent, storeEvents } from '@sanad/contracts';
import { Consumes, firstCause, type Message, UnitOfWork } from '@sanad/messaging';
import { type StoreRecord, StoreReplica } from '@sanad/service';
import { actionNamed } from '../order/audit-action';
import { lockStoreCopies } from '../order/orders.store';
import { StoreCopy } from '../order/store-copy.entity';
import { findEarlyOrders, saveStoreCopy, scheduleUnreleasedOrders } from '../order/store-copy.store';
import { OrderBatch } from './order-batch';

@Injectable()
export class StoreCopies extends StoreReplica {
  protected async save(
    work: UnitOfWork,
    record: StoreRecord,
    event: Message<StoreEvent> | null,
  ): Promise<void> {
    // An event from before a restore would end the store's pause, and a newer one is on its way.
    if (event && work.restores.isSuperseded(event.headers)) return;
    const { manager } = work;
    const { store } = record;
    await lockStoreCopies(manager, [store.id]);
    const before = await manager.findOneBy(StoreCopy, { id: store.id });
    await saveStoreCopy(manager, record);
    if (!before) await this.correctEarlyOrders(work, store, event);

    // An order may have arrived before the switch's event, or be waiting for the store's list of branches.
    const since = store.automation_since?.fulfillment;
    if (since && (before?.fulfillment_since?.toISOString() !== since || !before.locations?.length))
      await scheduleUnreleasedOrders(manager, store.id, since);
  }

  private async correctEarlyOrders(
    work: UnitOfWork,
    store: Store,
    event: Message<StoreEvent> | null,
  ): Promise<void> {
    const early = await findEarlyOrders(work.manager, store);
    if (early.length === 0) return;
    const audit = {
      actor: 'stores',
      action: actionNamed(event?.body.type ?? 'store.read'),
      source: 'event',
      stamp: event?.body.occurred_at ?? null,
      cause: event?.cause ?? firstCause(),
    };
    const batch = await OrderBatch.open(work, early);
    for (const ref of early) batch.reviseHistorical(ref, audit);
    await batch.save();
  }
}

@Controller()
export class StoreEventsConsumer {
  constructor(private readonly stores: StoreCopies) {}

  /** The copy keeps the highest version, so the order of events does not matter. */
  @Consumes(storeEvents, { ordered: false })
  async copy(@Payload() events: Message<StoreEvent>[], @Ctx() work: UnitOfWork): Promise<void> {
    await lockStoreCopies(
      work.manager,
      events.map(({ body }) => body.store_id),
    );
    await this.stores.applyEvents(work, events);
  }
}
