import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import type { Instant } from '@sanad/contracts';
import { Problem, sallaSender, Services } from '@sanad/http';
import { Dispatcher, type Lease, Leases } from '@sanad/leases';
import { firstCause, Outbox } from '@sanad/messaging';
import { type Paged, type QuantityRow, SallaApi, SallaFailure, unlessRefused } from '@sanad/salla';
import { LOGGER } from '@sanad/service';
import type { Logger } from '@sanad/telemetry';
import { DAY_MS } from '@sanad/time';
import { setTimeout } from 'node:timers/promises';
import { DataSource } from 'typeorm';
import { ITEMS } from '../catalogue/catalogue';
import { evidenceRestMs, INVENTORY_SETTINGS, type InventorySettings } from '../inventory-settings';
import type { Book } from '../ledger/book';
import { Books } from '../ledger/books';
import {
  mainBranchOf,
  readStoreCopy,
  stockBranchesOf,
  type StoreCopy,
  type Sweep,
} from '../store-copies/store-copy';
import { applyRead } from './compare';
import { reportDifference } from './differences';
import { describeRows, takeProducts } from './products';

const RETRY_MS = 30_000;
const MAX_PAGES = 10_000;

type Page = Paged<QuantityRow> & { at: Instant };

const inMs = (ms: number): Instant => new Date(Date.now() + ms).toISOString();

/** Salla announces no change of stock, so each branch's quantities are read, a page at a time. */
@Injectable()
export class Sweeper implements OnModuleDestroy {
  readonly dispatcher: Dispatcher;

  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly books: Books,
    private readonly services: Services,
    @Inject(INVENTORY_SETTINGS) private readonly settings: InventorySettings,
    @Inject(LOGGER) private readonly logger: Logger,
    leases: Leases,
  ) {
    const due = async (): Promise<string[]> => {
      const stores = await database.query<{ store_id: string }[]>(
        'SELECT store_id FROM store_copies WHERE sweep_due_at <= $1',
        [new Date()],
      );
      return stores.map(({ store_id }) => store_id);
    };
    this.dispatcher = new Dispatcher(
      { name: 'stock sweep', due, step: (id, lease) => this.step(id, lease) },
      leases,
      logger,
    );
  }

  onModuleDestroy(): Promise<void> {
    return this.dispatcher.stop();
  }

  private async step(storeId: string, lease: Lease): Promise<void> {
    const store = await readStoreCopy(this.database.manager, storeId);
    if (store.sweep_due_at === null || store.sweep_due_at > inMs(0)) return;
    const sweep = store.sweep ?? (await this.begin(storeId, store));
    try {
      const page = await this.readPage(storeId, sweep, lease);
      if (page && (await this.needsProducts(storeId, store, sweep, page)))
        await this.readProducts(storeId, sweep, lease);
      await this.commit(storeId, lease, async (book) => {
        await takePage(book, sweep, page);
        await this.advance(book, sweep, page?.isLast ?? true);
      });
    } catch (error) {
      if (!(error instanceof SallaFailure)) throw error;
      const { stockSweepMs } = this.settings;
      if (error.kind === 'outage')
        this.logger.warn(
          { store: storeId, cause: error.message },
          'a stock sweep failed; it will go on later',
        );
      await this.commit(storeId, lease, ({ store: current }) => {
        current.sweep_due_at &&= inMs(
          error.kind === 'missing_scope' ? stockSweepMs : Math.min(RETRY_MS, stockSweepMs),
        );
        return Promise.resolve();
      });
    }
  }

  private async begin(storeId: string, store: StoreCopy): Promise<Sweep> {
    // Without an answer, remainders only wait a sweep longer.
    const { through } = await this.services
      .ask<{ through: Instant | null }>('backfill', `/internal/stores/${storeId}/swept`)
      .catch((error: unknown) => {
        if (error instanceof Problem) return { through: null };
        throw error;
      });
    return {
      started_at: inMs(0),
      orders_through: through,
      branches: stockBranchesOf(store).map(({ id }) => id),
      page: 1,
    };
  }

  /** Salla stamps an order to the second, so a page is asked for as one turns. Null if Salla refuses the branch. */
  private async readPage(storeId: string, sweep: Sweep, { signal }: Lease): Promise<Page | null> {
    const send = sallaSender(this.services, 'inventory', storeId);
    let turn = 0;
    const onTheSecond: typeof send = async (call) => {
      turn = Math.ceil((Date.now() + 1) / 1000) * 1000;
      while (Date.now() < turn) await setTimeout(turn - Date.now(), undefined, { signal });
      return send(call);
    };
    try {
      const salla = new SallaApi(onTheSecond, 'reconciliation', { signal });
      return {
        ...(await salla.quantities(sweep.branches[0] ?? '', sweep.page)),
        at: new Date(turn - 1).toISOString(),
      };
    } catch (error) {
      if (error instanceof SallaFailure && error.kind === 'refused') return null;
      throw error;
    }
  }

  /** The product list is read when a sweep meets a new item, and daily for bundles that have changed. */
  private async needsProducts(
    storeId: string,
    store: StoreCopy,
    sweep: Sweep,
    { rows }: Page,
  ): Promise<boolean> {
    const readAt = store.catalogued_at ?? '';
    if (readAt >= sweep.started_at || rows.length === 0) return false;
    if (readAt < inMs(-DAY_MS)) return true;
    const ids = [...new Set(rows.map(({ item }) => item))];
    const known = await ITEMS.select(
      this.database.manager,
      storeId,
      'AND item = ANY ($2) AND listed_at IS NOT NULL',
      ids,
    );
    return known.length < ids.length;
  }

  private async readProducts(storeId: string, sweep: Sweep, lease: Lease): Promise<void> {
    const salla = new SallaApi(sallaSender(this.services, 'inventory', storeId), 'reconciliation', {
      signal: lease.signal,
    });
    for (let number = 1, isLast = false; !isLast; number++) {
      const page = await unlessRefused(salla.products(number));
      isLast = !page || page.isLast || number === MAX_PAGES;
      await this.commit(storeId, lease, async (book) => {
        book.store.sweep = sweep;
        if (isLast) book.store.catalogued_at = book.ledger.now;
        await takeProducts(book, page?.rows ?? []);
      });
    }
  }

  private async advance(book: Book, sweep: Sweep, isLastPage: boolean): Promise<void> {
    const { store } = book;
    const isBranchDone = isLastPage || sweep.page === MAX_PAGES;
    store.sweep = isBranchDone
      ? { ...sweep, branches: sweep.branches.slice(1), page: 1 }
      : { ...sweep, page: sweep.page + 1 };
    if (store.sweep.branches.length > 0) return;
    const awaitsEvidence = (await book.balances('AND in_flight <> 0 LIMIT 1')).length > 0;
    const restMs = awaitsEvidence ? evidenceRestMs(this.settings) : this.settings.stockSweepMs;
    // Resting as long as it read keeps a large catalogue to half a call a second, and leaves the lane to orders.
    const tookMs = Math.min(DAY_MS, Date.now() - Date.parse(sweep.started_at));
    store.sweep_due_at &&= inMs(Math.max(restMs, tookMs));
    Object.assign(store, { sweep: null, swept_at: sweep.started_at, rematch_after: '' });
  }

  private commit(storeId: string, lease: Lease, decide: (book: Book) => Promise<void>): Promise<void> {
    return this.outbox.transaction(async (work) => {
      await lease.fence(work.manager);
      await this.books.open(work, storeId, decide);
    });
  }
}

async function takePage(
  book: Book,
  { branches: [location = ''], orders_through }: Sweep,
  page: Page | null,
): Promise<void> {
  const detail = page ? null : `Salla refuses to give the quantities of branch ${location}`;
  book.report({ kind: 'stock_unreadable', subject: `branch:${location}`, severity: 'warning', detail });
  if (!page) return;
  const { ledger, catalogue, store } = book;
  await describeRows(book, page.rows, page.at);
  // A pooled item may show its one quantity under every branch, and must be counted once.
  const counted = page.rows.filter(({ item }) => {
    const { kind, pooled } = catalogue.get(item) ?? {};
    return kind === 'goods' && (!pooled || location === mainBranchOf(store));
  });
  const reads = new Map(counted.map(({ item, quantity }) => [ledger.at({ item, location }), quantity]));
  const tailOf = await book.tailsAfter([...reads.keys()], page.at);
  const by = { actor: 'salla', cause: firstCause() };
  for (const [balance, quantity] of reads) {
    const read = {
      quantity,
      at: page.at,
      since: tailOf(balance).salla_effect,
      ordersThrough: orders_through,
    };
    applyRead(ledger, balance, read, by);
    reportDifference(book, balance);
  }
}
