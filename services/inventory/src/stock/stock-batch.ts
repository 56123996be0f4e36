import { type InventoryEvent, inventoryEvents, type Movement } from '@sanad/contracts';
import {
  type Cause,
  type FindingUpdate,
  firstCause,
  reviseFindings,
  type UnitOfWork,
} from '@sanad/messaging';
import { forEachInSlices } from '@sanad/workers';
import { isDeepStrictEqual } from 'node:util';
import { EARLIER_BUNDLES, ITEMS } from '../catalog/catalog.store';
import { misbookedOf } from '../ledger/allowances';
import { type Balance, shortOf } from '../ledger/balance';
import { holdsOf } from '../ledger/holds.store';
import { levelOf, type Touched } from '../ledger/ledger';
import { BALANCES, MOVEMENTS } from '../ledger/ledger.store';
import type { Policy } from '../ledger/policy';
import { sendableOf } from '../ledger/salla-side';
import { mirrors, type StoreCopy } from '../store-copy/store-copy';
import { STORE_COPIES } from '../store-copy/store-copy.store';
import { reportCorrections, shortageOf } from './findings';
import { LoadedStock } from './loaded-stock';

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
export class StockBatch extends LoadedStock {
  private readonly stored: StoreCopy;
  private readonly verdicts = new Map<string, FindingUpdate>();

  constructor(
    readonly work: UnitOfWork,
    storeId: string,
    store: StoreCopy,
    policy: Policy,
  ) {
    super(work.manager, storeId, store, policy);
    this.stored = { ...store };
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
    const { work, storeId, store, ledger, catalog } = this;
    const touched = [...ledger.touched];
    await forEachInSlices(touched, ([balance, changes]) => {
      ledger.planPush(balance);
      balance.pushable = sendableOf(balance) !== 0;
      reportCorrections(this, balance, changes.before);
      this.publishChange(balance, changes);
    });
    await BALANCES.upsert(this, [...ledger.touched.keys()]);
    await MOVEMENTS.insert(
      this,
      touched.flatMap(([, { movements }]) => movements),
    );
    await ITEMS.upsert(this, [...catalog.changed]);
    await EARLIER_BUNDLES.upsert(this, [...catalog.replacedBundles.values()]);
    await forEachInSlices(catalog.toPublish, (item) => this.publish('item.changed', { item }, firstCause()));
    if (catalog.changed.size > 0) store.stocked_since ??= ledger.now;
    // A sweep has the waiting orders matched when it ends.
    if (catalog.hasChanges && store.sweep === null) store.rematch_after = '';
    if (store.version > 0 && !isDeepStrictEqual(store, this.stored)) await STORE_COPIES.upsert(this, [store]);

    const short: Balance[] = [];
    await forEachInSlices(touched, ([balance, changes]) => {
      if (this.hasNewShortage(balance, changes)) short.push(balance);
    });
    await this.reportShortages(short);
    await reviseFindings(work, storeId, [...this.verdicts.values()], touched[0]?.[1].cause ?? firstCause());
  }

  private publishChange(balance: Balance, { before, cause, movements }: Touched): void {
    const stock = this.ledger.level(balance);
    const isChanged =
      movements.length > 0 ||
      balance.version === 0 ||
      !isDeepStrictEqual(stock, levelOf(before, mirrors(this.stored, balance.item)));
    if (!isChanged) return;
    const change = { aggregate_version: ++balance.version, stock, movements: movements.filter(movesUnits) };
    this.publish('stock.changed', change, cause);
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
    const holds = await holdsOf(this, balances);
    for (const [at, balance] of balances.entries())
      this.report(shortageOf(this.ledger, balance, holds[at] ?? []));
  }
}
