import { Injectable } from '@nestjs/common';
import type { Store } from '@sanad/contracts';
import { activityOf } from '@sanad/database';
import type { OrderHistory } from '@sanad/extracts';
import { type Page, Problem } from '@sanad/http';
import { isolateFailures, type Job, Jobs, orderTask, storeTask } from '@sanad/jobs';
import { firstCause, Outbox, type UnitOfWork } from '@sanad/messaging';
import { Health } from '@sanad/service';
import { ServiceClient } from '@sanad/service-clients';
import { DataSource } from 'typeorm';
import { PostingBatch } from '../posting/posting-batch';
import { addStores, lockStore, setTimezone } from '../stores/store-copies.store';
import {
  dueReads,
  finishReads,
  type QueuedRead,
  queueReads,
  setLoadAfter,
  storesToLoad,
} from './reads.store';

const PAGE = 200;

async function postHistories(work: UnitOfWork, storeId: string, histories: OrderHistory[]): Promise<void> {
  const batch = await PostingBatch.open(
    work,
    storeId,
    histories.map(({ order }) => order.id),
  );
  const cause = firstCause();
  for (const { order, version, updated_at, times, journal } of histories) {
    const stored = batch.booksOf(order.id);
    if (!times || version < stored.order_version) continue;
    batch.advance(stored, { order_version: version });
    batch.post(stored, { order, times, versionAt: updated_at, journal, isWholeJournal: true }, cause);
  }
  await batch.save();
}

/** The bus keeps only recent events, so a store's earlier orders, and any whose events were missed, come from the API. */
@Injectable()
export class OrderLoader {
  private readonly job: Job;
  private hasListedStores = false;

  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly services: ServiceClient,

    private readonly health: Health,
    jobs: Jobs,
  ) {
    this.job = jobs.start('loading orders', () => this.step(), {
      pollMs: 1_000,
      spacingMs: 50,
      activity: activityOf(database),
    });
  }

  wake(): void {
    this.job.wake();
  }

  private async step(): Promise<boolean> {
    if (!this.hasListedStores) await this.listStores();
    const { manager } = this.database;
    const reads = await dueReads(manager, this.job.notWaiting('store_id', `'order:' || order_id`));
    await this.job.runBatch(reads, orderTask, (batch) => this.read(batch));
    const isLoading = await this.job.runEach(
      await storesToLoad(manager),
      ({ id }) => storeTask(id),
      (store) => this.loadPage(store),
    );
    return isLoading || reads.length > 0;
  }

  /** A store that has not changed lately has no event on the bus. */
  private async listStores(): Promise<void> {
    for (let cursor: string | null = ''; cursor !== null;) {
      const page: Page<Store> = await this.services.request('stores', 'GET /v1/stores', {
        query: { limit: PAGE, cursor },
      });
      await addStores(
        this.database.manager,
        page.data.map(({ id }) => id),
      );
      cursor = page.next_cursor;
    }
    this.hasListedStores = true;
  }

  private histories(
    storeId: string,
    query: { ids: string } | { cursor: string },
  ): Promise<Page<OrderHistory>> {
    return this.services.request('orders', 'GET /v1/stores/{store}/exports/histories', {
      store: storeId,
      query: { ...query, limit: PAGE },
    });
  }

  private async read(reads: QueuedRead[]): Promise<void> {
    const storeId = reads[0]?.store_id ?? '';
    const { data } = await this.histories(storeId, { ids: reads.map(({ order_id }) => order_id).join() });
    const notUpgraded = data.flatMap(({ order, times }) => (times ? [] : order.id));
    await this.outbox.transaction(async (work) => {
      await postHistories(work, storeId, data);
      const done = reads.filter(({ order_id }) => !notUpgraded.includes(order_id));
      await finishReads(work.manager, storeId, done, notUpgraded);
    });
  }

  /** True if it has loaded a page. An order's events show its edits and the API does not, so they go first. */
  private async loadPage(store: { id: string; load_after: string; first_seen_at: Date }): Promise<boolean> {
    const { id, load_after, first_seen_at } = store;
    if (load_after === '' && (await this.health.isBehind('consumer', first_seen_at))) return false;
    const timezone = load_after === '' ? await this.timezoneOf(id) : undefined;
    const { data, next_cursor } = await this.histories(id, { cursor: load_after });
    // The orders service upgrades them in this same order, so it is quicker to follow it than to ask for each again.
    if (next_cursor !== null && data.filter(({ times }) => !times).length > data.length / 2) return false;
    const earlier = data.filter(({ updated_at, times }) => !times || new Date(updated_at) < first_seen_at);
    await this.outbox.transaction(async (work) => {
      if ((await lockStore(work.manager, id)).load_after !== load_after) return;
      if (timezone) await setTimezone(work.manager, id, timezone);
      const toRead = new Map(
        earlier.flatMap(({ order, version, times }) => (times ? [] : [[order.id, version] as const])),
      );
      // An order that cannot be posted is read alone, where it holds up no other.
      await isolateFailures(
        earlier,
        (histories) => work.attempt((part) => postHistories(part, id, histories)),
        ({ order, version }) => Promise.resolve(toRead.set(order.id, version)),
      );
      await queueReads(work.manager, id, toRead);
      await setLoadAfter(work.manager, id, next_cursor);
    });
    return true;
  }

  /** A store's webhooks can arrive before it has been added. */
  private async timezoneOf(storeId: string): Promise<string | undefined> {
    try {
      return (await this.services.store(storeId)).timezone;
    } catch (error) {
      if (error instanceof Problem && error.status === 404) return undefined;
      throw error;
    }
  }
}
