import { Controller, Injectable } from '@nestjs/common';
import { Ctx, Payload } from '@nestjs/microservices';
import { type StoreEvent, storeEvents } from '@sanad/contracts';
import { Consumes, type Message, UnitOfWork } from '@sanad/messaging';
import { type StoreRecord, StoreReplica } from '@sanad/service';
import { latestWholeHistory, startBackfill, WHOLE_HISTORY } from '../backfills/backfills.store';
import { copyStore, wakeWork } from '../common/store-copies.store';

@Injectable()
export class StoreCopies extends StoreReplica {
  protected async save(
    { manager }: UnitOfWork,
    { store, version }: StoreRecord,
    event: Message<StoreEvent> | null,
  ): Promise<void> {
    if (await copyStore(manager, store, version)) await wakeWork(manager, store.id);
    // A merchant who installs the app is asking for the history. Whoever pastes a token is shown the estimate first.
    if (event && store.connection?.installed && !(await latestWholeHistory(manager, store.id)))
      await startBackfill(manager, store.id, WHOLE_HISTORY);
  }
}

@Controller()
export class StoreEventsConsumer {
  constructor(private readonly copies: StoreCopies) {}

  @Consumes(storeEvents, { ordered: false })
  copy(@Payload() events: Message<StoreEvent>[], @Ctx() work: UnitOfWork): Promise<void> {
    return this.copies.applyEvents(work, events);
  }
}
