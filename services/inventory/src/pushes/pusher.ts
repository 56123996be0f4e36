import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import { type Job, Jobs } from '@sanad/jobs';
import { Leases } from '@sanad/leases';
import { firstCause, Outbox } from '@sanad/messaging';
import { RemoteWrites } from '@sanad/remote-write';
import { ServiceClient } from '@sanad/service-clients';
import { DataSource } from 'typeorm';
import { INVENTORY_SETTINGS, type InventorySettings } from '../inventory-settings';
import type { Book } from '../ledger/book';
import { Books } from '../ledger/books';
import { takeOff } from '../ledger/salla-side';
import { BY_SWITCH, type PushEvidence, type PushIntent, StockPush } from './stock-push';

/** Salla does not say how many it takes. */
const CHANGES_PER_CALL = 50;

/** While a branch's last call has yet to leave, its changes add up into the next. */
const READY = `pushable AND location NOT IN (
  SELECT subject FROM remote_writes
  WHERE kind = 'stock_push' AND store_id = balances.store_id AND due_at IS NOT NULL AND state IN ('prepared', 'sending')
)`;

/** Turns the changes that Salla does not apply itself into remote writes. */
@Injectable()
export class Pusher implements OnModuleDestroy {
  readonly writes: RemoteWrites<PushIntent, PushEvidence>;
  private readonly job: Job;

  constructor(
    books: Books,
    database: DataSource,
    outbox: Outbox,
    leases: Leases,
    services: ServiceClient,
    @Inject(INVENTORY_SETTINGS) settings: InventorySettings,
    jobs: Jobs,
  ) {
    const parts = { database, outbox, leases, services, jobs };
    this.writes = new RemoteWrites(new StockPush(books, settings), parts);
    const due = `can_call AND NOT writes_paused
      AND EXISTS (SELECT FROM balances WHERE store_id = store_copies.store_id AND ${READY})`;
    this.job = books.startChore('pushes', due, (book) => this.prepare(book));
  }

  async onModuleDestroy(): Promise<void> {
    await Promise.all([this.job.stop(), this.writes.stop()]);
  }

  private async prepare(book: Book): Promise<boolean> {
    // Decrements go first: until they land, Salla may sell what is gone.
    const ready = await book.balances(
      `AND ${READY} ORDER BY unsent > 0, location, moved_at LIMIT ${CHANGES_PER_CALL}`,
    );
    const subject = ready[0]?.location;
    if (subject === undefined) return false;
    const by = { actor: book.store.pushes_since === null ? 'api' : BY_SWITCH, cause: firstCause() };
    const intent = ready
      .filter(({ location }) => location === subject)
      .map((balance) => {
        book.ledger.touch(balance, by);
        return { item: balance.item, delta: takeOff(balance) };
      });
    const write = {
      store_id: book.storeId,
      subject,
      intent,
      requested_by: by.actor,
      because: by.cause,
      bulk: false,
    };
    await this.writes.record(book.work, write);
    return true;
  }
}
