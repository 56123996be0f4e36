import { Controller } from '@nestjs/common';
import { Ctx, Payload } from '@nestjs/microservices';
import { type StoreEvent, storeEvents } from '@sanad/contracts';
import { Consumes, type Message, UnitOfWork } from '@sanad/messaging';
import type { EntityManager } from 'typeorm';
import { latestWholeHistory, startBackfill, WHOLE_HISTORY } from '../runs/start-backfill';
import { copyStore } from './copy-store';

@Controller()
export class StoreEventsConsumer {
  @Consumes(storeEvents, { ordered: false })
  async copy(@Payload() messages: Message<StoreEvent>[], @Ctx() { manager }: UnitOfWork): Promise<void> {
    for (const { body } of messages) {
      const { store, aggregate_version } = body;
      if (!store) continue;
      if (await copyStore(manager, store, aggregate_version)) await wakeWork(manager, store.id);
      // A merchant who installs the app is asking for the history. Whoever pastes a token is shown the estimate first.
      if (store.connection?.installed && !(await latestWholeHistory(manager, store.id)))
        await startBackfill(manager, store.id, WHOLE_HISTORY);
    }
  }
}

/** Whatever was put off while the store was paused is due at once. */
async function wakeWork(manager: EntityManager, storeId: string): Promise<void> {
  await manager.query(
    `WITH sweep AS (UPDATE store_copies SET sweep_due_at = now(), correction_due_at = now() WHERE id = $1),
          runs AS (UPDATE backfills SET due_at = now() WHERE store_id = $1 AND state = 'running')
     UPDATE reads SET due_at = now(), failures = 0 WHERE store_id = $1 AND failures > 0`,
    [storeId],
  );
}
