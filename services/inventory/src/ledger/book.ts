import { type Instant, type InventoryEvent, inventoryEvents, type Movement } from '@sanad/contracts';
import {
  type Cause,
  type FindingUpdate,
  firstCause,
  reviseFindings,
  type UnitOfWork,
} from '@sanad/messaging';
import { isDeepStrictEqual } from 'node:util';
import { Catalogue, EARLIER_BUNDLES, ITEMS } from '../catalogue/catalogue';
import type { Policy } from '../policy/policy';
import { reportCorrections } from '../salla/differences';
import { mirrors, STORE_COPIES, type StoreCopy } from '../store-copies/store-copy';
import { type Balance, levelOf, misbookedOf, type Place, shortOf } from './balance';
import { holdsOf, shortageOf } from './holds';
import { Ledger, type Touched } from './ledger';
import { BALANCES, MOVEMENTS, type Tail, tailsAfter } from './ledger.store';
import { sendableOf } from './salla-side';

const NO_PAYLOAD = {
  aggregate_version: null,
  order_id: null,
  stock: null,
  movements: null,
  reservation: null,
  refusal: null,
  republished: null,
  item: null,
  matches: null,
};

/** Only these are published. A movement that only holds units shows in the events of its reservation or its order. */
const movesUnits = ({ delta, owed_delta, blocked_delta }: Movement): boolean =>
  delta !== 0 || owed_delta !== 0 || blocked_delta !== 0;

/** One store's stock in one transaction: load, decide in memory, save once. */
export class Book {
  readonly ledger: Ledger;
  readonly catalogue: Catalogue;
  private readonly stored: StoreCopy;
  private readonly verdicts = new Map<string, FindingUpdate>();

  constructor(
    readonly work: UnitOfWork,
    readonly storeId: string,
    readonly store: StoreCopy,
    policy: Policy,
  ) {
    // Not the transaction's own time, which is from before it waited for the lock.
    const now = new Date().toISOString();
    this.stored = { ...store };
    this.ledger = new Ledger(store, policy, now);
    this.catalogue = new Catalogue(now);
  }

  /** These items and those with these SKUs, their components, and the balances of them all. */
  async load(items: string[], skus: string[] = []): Promise<void> {
    const { manager } = this.work;
    const wanted = new Set(items.filter((item) => this.ledger.lacks(item)));
    if (wanted.size + skus.length === 0) return;
    const found = await ITEMS.find(manager, this.storeId, 'item', [...wanted]);
    found.push(...(await ITEMS.find(manager, this.storeId, 'sku', skus)));
    this.catalogue.take(found);
    for (const { item } of found) wanted.add(item);
    this.ledger.take(await BALANCES.find(manager, this.storeId, 'item', [...wanted]), [...wanted]);
    await this.load(found.flatMap(({ components }) => components.map(({ item }) => item)));
  }

  /** `rest` is as in `StoreTable.select`. */
  async balances(rest: string, ...parameters: unknown[]): Promise<Balance[]> {
    return this.ledger.take(await BALANCES.select(this.work.manager, this.storeId, rest, ...parameters));
  }

  /** Of the movements that are stored, so ask before making more. */
  tailsAfter(balances: Balance[], after: Instant): Promise<(balance: Place) => Tail> {
    return tailsAfter(this.work.manager, this.storeId, balances, after);
  }

  report(verdict: FindingUpdate): void {
    this.verdicts.set(`${verdict.kind} ${verdict.subject}`, verdict);
  }

  publish(type: string, payload: Partial<InventoryEvent>, cause: Cause): void {
    const event = {
      type,
      store_id: this.storeId,
      occurred_at: this.ledger.now,
      epoch: this.work.restores.epoch,
      ...NO_PAYLOAD,
      ...payload,
    };
    this.work.publish(inventoryEvents, event, cause);
  }

  /** Call once the reservations and orders are saved, so that a shortage can name them. */
  async save(): Promise<void> {
    const { work, storeId, store, ledger, catalogue } = this;
    const touched = [...ledger.touched];
    for (const [balance, changes] of touched) {
      ledger.planPush(balance);
      balance.pushable = sendableOf(balance) !== 0;
      reportCorrections(this, balance, changes.before);
      this.announce(balance, changes);
    }
    await BALANCES.upsert(work.manager, storeId, [...ledger.touched.keys()]);
    await MOVEMENTS.insert(
      work.manager,
      storeId,
      touched.flatMap(([, { movements }]) => movements),
    );
    await ITEMS.upsert(work.manager, storeId, [...catalogue.changed]);
    await EARLIER_BUNDLES.upsert(work.manager, storeId, [...catalogue.replacedBundles.values()]);
    for (const item of catalogue.toPublish) this.publish('item.changed', { item }, firstCause());
    if (catalogue.changed.size > 0) store.stocked_since ??= ledger.now;
    // A sweep has the waiting orders matched when it ends.
    if (catalogue.hasNews && store.sweep === null) store.rematch_after = '';
    if (store.version > 0 && !isDeepStrictEqual(store, this.stored))
      await STORE_COPIES.upsert(work.manager, storeId, [store]);

    await this.reportShortages(
      touched.flatMap(([balance, changes]) => (this.hasNewShortage(balance, changes) ? balance : [])),
    );
    await reviseFindings(work, storeId, [...this.verdicts.values()], touched[0]?.[1].cause ?? firstCause());
  }

  private announce(balance: Balance, { before, cause, movements }: Touched): void {
    const isMirrored = mirrors(this.store, balance.item);
    const stock = levelOf(balance, isMirrored);
    const isNews =
      movements.length > 0 ||
      balance.version === 0 ||
      !isDeepStrictEqual(stock, levelOf(before, mirrors(this.stored, balance.item)));
    if (!isNews) return;
    const news = { aggregate_version: ++balance.version, stock, movements: movements.filter(movesUnits) };
    this.publish('stock.changed', news, cause);
  }

  private hasNewShortage(balance: Balance, { before, movements }: Touched): boolean {
    return (
      shortOf(balance) !== shortOf(before) ||
      (shortOf(balance) > 0 && movements.length > 0) ||
      misbookedOf(balance, mirrors(this.store, balance.item)) !==
        misbookedOf(before, mirrors(this.stored, balance.item))
    );
  }

  private async reportShortages(balances: Balance[]): Promise<void> {
    if (balances.length === 0) return;
    const holds = await holdsOf(this.work.manager, this.storeId, balances);
    for (const [at, balance] of balances.entries())
      this.report(shortageOf(balance, holds[at] ?? [], mirrors(this.store, balance.item)));
  }
}
