import { Inject, Injectable } from '@nestjs/common';
import type { Instant } from '@sanad/contracts';
import { Jobs } from '@sanad/jobs';
import { Dispatcher, type Lease, Leases } from '@sanad/leases';
import { Outbox } from '@sanad/messaging';
import { isAnswered, type Product, type ProductSort, SallaApi, SallaFailure } from '@sanad/salla';
import { LOGGER } from '@sanad/service';
import { sallaSender, ServiceClient } from '@sanad/service-clients';
import type { Logger } from '@sanad/telemetry';
import { DAY_MS } from '@sanad/time';
import { setTimeout } from 'node:timers/promises';
import { DataSource } from 'typeorm';
import { ITEMS } from '../catalog/catalog.store';
import type { StoreScope } from '../common/table.store';
import { INVENTORY_SETTINGS, type InventorySettings } from '../inventory-settings';
import { queueOrdersWithUnknownItems } from '../orders/order-stock.store';
import type { StockBatch } from '../stock/stock-batch';
import { StockBatches } from '../stock/stock-batches';
import { stockBranchesOf, type StoreCopy, type Sweep } from '../store-copy/store-copy';
import { readStoreCopy, storesToSweep } from '../store-copy/store-copy.store';
import { oddRowsAfter, type Page, repeatsRows, takePage, takeUnlisted } from './apply-pages';
import { reportLongHolds } from './long-holds';
import { OrderWatermark } from './order-watermark';
import { takeProducts, unreadProductIds } from './products';
import { awaitsOrderSweep } from './sweep.store';

const RETRY_MS = 30_000;
const MAX_PAGES = 10_000;
const LONGEST_REST_MS = 3_600_000;
const FAILURES_BEFORE_SKIPPING = 1;

/** The product list's pages drift, and each sort order skips other products. Salla's own order comes first. */
const PRODUCT_SORTS: ProductSort[] = [
  {},
  { sort_by: 'created_at', sort: 'desc' },
  { sort_by: 'created_at', sort: 'asc' },
  { sort_by: 'price', sort: 'desc' },
  { sort_by: 'price', sort: 'asc' },
];

const inMs = (ms: number): Instant => new Date(Date.now() + ms).toISOString();

const isCatalogueOld = ({ catalogued_at }: StoreCopy): boolean => (catalogued_at ?? '') < inMs(-DAY_MS);

/** Null if Salla refuses the page, or keeps failing at it while it answers `probe`: one page must not stop every sweep. */
async function unlessHopeless<T>(
  read: Promise<T>,
  { failures }: Sweep,
  probe: () => Promise<unknown>,
): Promise<T | null> {
  try {
    return await read;
  } catch (error) {
    if (!(error instanceof SallaFailure)) throw error;
    const isStubborn = error.kind === 'outage' && failures >= FAILURES_BEFORE_SKIPPING;
    if (error.kind === 'refused' || (isStubborn && (await isAnswered(probe())))) return null;
    throw error;
  }
}

/** Salla announces no change of stock, so each branch's quantities are read, a page at a time. */
@Injectable()
export class Sweeper {
  readonly dispatcher: Dispatcher;

  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly batches: StockBatches,
    private readonly services: ServiceClient,
    private readonly ordersReceived: OrderWatermark,
    @Inject(INVENTORY_SETTINGS) private readonly settings: InventorySettings,
    @Inject(LOGGER) private readonly logger: Logger,
    leases: Leases,
    jobs: Jobs,
  ) {
    const due = (): Promise<string[]> => storesToSweep(database.manager);
    const step = (storeId: string, lease: Lease): Promise<void> => this.step(storeId, lease);
    this.dispatcher = new Dispatcher({ name: 'stock sweep', due, step }, leases, jobs);
  }

  private async step(storeId: string, lease: Lease): Promise<void> {
    const scope = { manager: this.database.manager, storeId };
    const store = await readStoreCopy(scope);
    if (store.sweep_due_at === null || store.sweep_due_at > inMs(0)) return;
    const sweep = store.sweep ?? (await this.begin(scope, store));
    const salla = new SallaApi(sallaSender(this.services, 'inventory', storeId), 'reconciliation', {
      signal: lease.signal,
    });
    try {
      const page = await unlessHopeless(this.readPage(storeId, sweep, lease), sweep, () => salla.products(1));
      if (page && (await this.needsProducts(scope, store, sweep, page)))
        await this.readProducts(salla, storeId, sweep, lease, isCatalogueOld(store) ? PRODUCT_SORTS : [{}]);
      // A product that the list skipped would count as goods at every branch, even a bundle or a digital one.
      for (const id of await unreadProductIds(scope, page?.rows ?? [])) {
        const product = await unlessHopeless(salla.product(id), sweep, () => salla.products(1));
        if (product) await this.saveProducts(storeId, sweep, lease, [product]);
      }
      await this.commit(storeId, lease, async (batch) => {
        const isComplete =
          page !== null &&
          page.unreadable.every(({ item }) => item !== null) &&
          !(await repeatsRows(batch, sweep, page));
        await takePage(batch, sweep, page);
        await this.advance(batch, sweep, page, isComplete);
      });
    } catch (error) {
      if (!(error instanceof SallaFailure)) throw error;
      const { stockSweepMs } = this.settings;
      const isOutage = error.kind === 'outage';
      if (isOutage)
        this.logger.warn(
          { store: storeId, cause: error.message },
          'a stock sweep failed and will resume later',
        );
      await this.commit(storeId, lease, ({ store: current }) => {
        current.sweep_due_at &&= inMs(
          error.kind === 'missing_scope' ? stockSweepMs : Math.min(RETRY_MS, stockSweepMs),
        );
        if (isOutage) current.sweep = { ...sweep, failures: sweep.failures + 1 };
        return Promise.resolve();
      });
    }
  }

  private async begin(scope: StoreScope, store: StoreCopy): Promise<Sweep> {
    // Finding out takes ten calls.
    const isWaiting = await awaitsOrderSweep(scope);
    const through = isWaiting ? await this.ordersReceived.through(scope.storeId) : null;
    return {
      started_at: inMs(0),
      orders_through: through,
      branches: stockBranchesOf(store).map(({ id }) => id),
      page: 1,
      failures: 0,
      unreadable: [],
    };
  }

  /** Salla stamps an order to the second, so a page is asked for as one turns. */
  private async readPage(storeId: string, sweep: Sweep, { signal }: Lease): Promise<Page> {
    const send = sallaSender(this.services, 'inventory', storeId);
    let turn = 0;
    const onTheSecond: typeof send = async (call) => {
      do {
        // Worked out again after each wait, in case the clock has been set back.
        turn = Math.ceil((Date.now() + 1) / 1000) * 1000;
        await setTimeout(turn - Date.now(), undefined, { signal });
      } while (Date.now() < turn);
      return send(call);
    };
    const salla = new SallaApi(onTheSecond, 'reconciliation', { signal });
    return {
      ...(await salla.quantities(sweep.branches[0] ?? '', sweep.page)),
      at: new Date(turn - 1).toISOString(),
      answeredAt: inMs(0),
    };
  }

  /** The product list is read when a sweep meets a new item, and daily for bundles that have changed. */
  private async needsProducts(
    scope: StoreScope,
    store: StoreCopy,
    sweep: Sweep,
    { rows }: Page,
  ): Promise<boolean> {
    const readAt = store.catalogued_at ?? '';
    if (readAt >= sweep.started_at || rows.length === 0) return false;
    if (isCatalogueOld(store)) return true;
    const ids = [...new Set(rows.map(({ item }) => item))];
    const known = await ITEMS.find(scope, 'item', ids);
    return known.filter(({ listed_at }) => listed_at !== null).length < ids.length;
  }

  /** Reads the list in one sort order after another, until it has given as many products as it counts. */
  private async readProducts(
    salla: SallaApi,
    storeId: string,
    sweep: Sweep,
    lease: Lease,
    sorts: ProductSort[],
  ): Promise<void> {
    const seen = new Set<string>();
    let total = 0;
    for (const sort of sorts) {
      for (let number = 1, isLast = false; !isLast; number++) {
        const page = await unlessHopeless(salla.products(number, sort), sweep, () =>
          salla.quantities(sweep.branches[0] ?? '', 1),
        );
        const unseen = page?.rows.filter(({ id }) => !seen.has(id)) ?? [];
        for (const { id } of unseen) seen.add(id);
        total = page?.total ?? total;
        isLast = !page || page.isLast || number === MAX_PAGES;
        await this.saveProducts(storeId, sweep, lease, unseen);
      }
      if (seen.size >= total) break;
    }
    await this.commit(storeId, lease, ({ store, ledger }) => {
      store.catalogued_at = ledger.now;
      return Promise.resolve();
    });
  }

  private saveProducts(storeId: string, sweep: Sweep, lease: Lease, products: Product[]): Promise<void> {
    return this.commit(storeId, lease, (batch) => {
      batch.store.sweep = sweep;
      return takeProducts(batch, products);
    });
  }

  private async advance(
    batch: StockBatch,
    sweep: Sweep,
    page: Page | null,
    isComplete: boolean,
  ): Promise<void> {
    const { store } = batch;
    const [branch = '', ...others] = sweep.branches;
    const unreadable = isComplete ? sweep.unreadable : [...new Set([...sweep.unreadable, branch])];
    const first_page_at = sweep.page === 1 ? page?.at : sweep.first_page_at;
    const next =
      page?.isLast === false && sweep.page < MAX_PAGES
        ? { page: sweep.page + 1, odd_rows: oddRowsAfter(sweep, page) }
        : { branches: others, page: 1, odd_rows: undefined };
    store.sweep = { ...sweep, ...next, failures: 0, unreadable, first_page_at };
    store.orders_through = sweep.orders_through ?? store.orders_through;
    if (store.sweep.branches.length > 0) return;

    await takeUnlisted(batch, store.sweep);
    await reportLongHolds(batch);
    // Resting as long as it read keeps a large catalog to half a call a second, and leaves the lane to orders.
    const tookMs = Math.min(LONGEST_REST_MS, Date.now() - Date.parse(sweep.started_at));
    const wasAskedAgain = (store.sweep_due_at ?? '') > sweep.started_at;
    if (!wasAskedAgain) store.sweep_due_at &&= inMs(Math.max(this.settings.stockSweepMs, tookMs));
    // A backfill can bring orders before the first sweep has brought their items.
    if (store.swept_at === null) await queueOrdersWithUnknownItems(batch, inMs(this.settings.stockSweepMs));
    Object.assign(store, { sweep: null, swept_at: sweep.started_at, rematch_after: '' });
  }

  private commit(storeId: string, lease: Lease, decide: (batch: StockBatch) => Promise<void>): Promise<void> {
    return this.outbox.transaction(async (work) => {
      await lease.fence(work.manager);
      await this.batches.open(work, storeId, decide);
    });
  }
}
