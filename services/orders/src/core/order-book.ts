import {
  type Instant,
  type MatchedLine,
  type OrderEvent,
  orderEvents,
  type OrderTimes,
  paymentCommands,
  type Relocation,
} from '@sanad/contracts';
import type { Cause, UnitOfWork } from '@sanad/messaging';
import { RIYADH } from '@sanad/time';
import { isDeepStrictEqual } from 'node:util';
import { type KnownAllocation, stillStanding } from './allocation';
import type { Changes } from './audit-entry.entity';
import { Floor } from './handling/floor';
import { type Case, type Handling, noHandling } from './handling/handling';
import { type Derived, reckon, type Reckoned } from './handling/reckon';
import { isPlacedSince } from './handling/release-rule';
import { countRequests } from './handling/request-metrics';
import { intangibleItemsOf } from './intangible-items.store';
import { Account } from './journal/account';
import { accountsOf, saveAccounts } from './journal/accounts.store';
import { currencyOf } from './journal/amounts';
import { showEntry } from './journal/entry';
import { commandFor } from './journal/operation';
import { isCash, tally } from './journal/tally';
import { withMatchedItems } from './matched-items';
import { OrderFindings } from './order-findings';
import { changesBetween, isHistorical, type OrderSheet, type Revision, toRevision } from './order-sheet';
import { movesToAnotherMonth, timesOf } from './order-times';
import { NO_CONTACT } from './order.entity';
import {
  type AuditRow,
  type HeldOrder,
  keyOf,
  lockOrders,
  noSuchOrder,
  type OrderRef,
  parcelsOf,
  saveOrders,
  storeCopiesOf,
} from './orders.store';
import { type Parcel, withParcels } from './parcels';
import { Exchanges } from './peers';
import { addReferences, referencesIn } from './references';
import { type StoreCopy, UNKNOWN_STORE } from './store-copy.entity';
import { tellInventory } from './tell-inventory';
import { sawCollection } from './saw-collection';
import { type IntangibleItems, withShippingNeeds } from './shipping-needs';
import { parcelsThatCount, withShipmentConflict } from './withdrawn-parcels';
import { isUnprompted, type Testimony, toAuditRow } from './testimony';

/** The one way to change orders: open the book on them, revise in memory, save once. */
export class OrderBook {
  readonly exchanges = new Exchanges();
  private readonly floor: Floor;
  private readonly revised = new Map<string, HeldOrder>();
  private readonly audit: AuditRow[] = [];
  /** The accounts that have been opened, each with the number of its entries that events have told of. */
  private readonly opened = new Map<string, { ref: OrderRef; account: Account; told: number }>();
  private readonly findings: OrderFindings;
  private readonly intangibleItems = new Map<string, IntangibleItems>();

  private constructor(
    readonly work: UnitOfWork,
    private readonly stored: Map<string, HeldOrder>,
    private readonly stores: Map<string, StoreCopy>,
    private readonly parcels: Map<string, Parcel[]>,
    private readonly accounts: Map<string, Account>,
  ) {
    this.floor = new Floor(work, this.exchanges);
    this.findings = new OrderFindings(work);
  }

  /** Locks the orders that exist. Of two transactions that create the same one, the second fails and is retried. */
  static async open(work: UnitOfWork, refs: OrderRef[]): Promise<OrderBook> {
    const stores = await storeCopiesOf(work.manager, refs);
    const stored = await lockOrders(work.manager, refs);
    const parcels = await parcelsOf(work.manager, refs);
    const accounts = await accountsOf(work.manager, [...stored.values()], work.now);
    const book = new OrderBook(work, stored, stores, parcels, accounts);
    for (const store of stores.values())
      book.intangibleItems.set(store.id, await intangibleItemsOf(work.manager, store));
    // Only these may need a handling, so other orders cost no query about warehouses.
    const handled = refs.filter(
      (ref) => book.storeOf(ref)?.fulfillment_since ?? book.current(ref)?.handling ?? book.hasTurnedBack(ref),
    );
    await book.floor.load(handled.map(({ store_id }) => store_id));
    return book;
  }

  storeOf(ref: OrderRef): StoreCopy | undefined {
    return this.stores.get(ref.store_id);
  }

  /** What is posted to it shows in the order once that is next derived. */
  account(ref: OrderRef): Account {
    return this.openAccount(ref).account;
  }

  private parcelsOf(ref: OrderRef): Parcel[] {
    return this.parcels.get(keyOf(ref)) ?? [];
  }

  /** What is changed in its `handling` shows in the order, and is acted on, once that is next derived. */
  async handle(ref: OrderRef): Promise<Case> {
    const held = this.mustHave(ref);
    await this.floor.load([ref.store_id]);
    const facts = this.factsOf(ref);
    if (!facts) throw new Error('A store that has been loaded has facts');
    if (!held.handling) this.revised.set(keyOf(ref), { ...held, handling: facts.handling });
    const { flags, milestones } = held.snapshot;
    const parcels = parcelsThatCount(facts.parcels, flags, milestones.shipped);
    return { ...facts, parcels, order: held.snapshot, contact: held.contact };
  }

  /** As it was last derived in this book, if it has any handling. */
  caseOf(ref: OrderRef): Case | undefined {
    return this.floor.caseOf(ref);
  }

  /** Derives the order from its source's sheet, and tells inventory, warehouses and providers what follows. */
  revise(ref: OrderRef, fromSource: OrderSheet, testimony: Testimony): void {
    const marked = withShippingNeeds(fromSource, this.intangibleItems.get(ref.store_id));
    const given = withShipmentConflict(marked, this.parcelsOf(ref));
    const parcels = parcelsThatCount(this.parcelsOf(ref), given.terms.flags, given.progress.proven.shipped);
    const account = this.account(ref);
    const derive = (sheet: OrderSheet): Derived => {
      const lines = withMatchedItems(sheet.terms.lines, this.current(ref)?.matched_items);
      const matched = { ...sheet, terms: { ...sheet.terms, lines } };
      return toRevision(matched, account, this.connectedAt(ref), this.allocationOf(ref, given));
    };
    const reckoned = this.reckon(ref, given, parcels, derive);
    const sheet = reckoned?.sheet ?? withParcels(given, parcels);
    const { troubles, ...revision } = reckoned?.derived ?? derive(sheet);
    this.record(ref, revision, testimony, timesOf(given.times, parcels, reckoned?.its.handling));
    const [held, its, { cause }] = [this.mustHave(ref), reckoned?.its, testimony];
    const allocation = this.allocationOf(ref, sheet);
    const told = tellInventory(this.work, held, { sheet, allocation, its }, cause);
    const kept = { ...told, troubles: this.findings.follow(held, troubles, cause) };
    const isRowStale = (['stock_told', 'stock_asked', 'troubles'] as const).some(
      (column) => kept[column] !== held[column],
    );
    // A handling is changed in place, so there is nothing to compare it with: its row is always saved.
    if (its ?? held.handling ?? held.due_at ?? isRowStale)
      this.revised.set(keyOf(ref), {
        ...held,
        ...kept,
        handling: its?.handling ?? null,
        due_at: reckoned?.dueAt ?? null,
      });
    if (reckoned) this.floor.send(ref, reckoned, cause);
    for (const operation of account.outgoing.splice(0))
      this.work.publish(paymentCommands, commandFor(ref, operation), cause);
  }

  /** An order is derived once for all its reports in a batch, which audits only the last of them. */
  auditAllButLast(reports: (OrderRef & { testimony: Testimony })[]): void {
    const last = new Map(reports.map((report) => [keyOf(report), report]));
    for (const report of reports)
      if (last.get(keyOf(report)) !== report)
        this.note(report, this.mustHave(report).version, {}, report.testimony);
  }

  /** Whether an order is `historical` depends on when its store was connected, which may be learnt after it. */
  reviseHistorical(ref: OrderRef, testimony: Testimony): void {
    const held = this.current(ref);
    if (!held) return;
    const historical = isHistorical(held.snapshot.placed_at, this.connectedAt(ref));
    this.record(ref, { snapshot: { ...held.snapshot, historical }, contact: held.contact }, testimony);
  }

  /** It shows in the order once that is next derived. */
  allocate(ref: OrderRef, allocation: KnownAllocation): void {
    const held = this.current(ref);
    if (held) this.revised.set(keyOf(ref), { ...held, allocation });
  }

  /** Takes effect when the order is next derived. */
  setMatchedItems(ref: OrderRef, matched_items: MatchedLine[]): void {
    this.revised.set(keyOf(ref), { ...this.mustHave(ref), matched_items });
  }

  /** For matches that were made before the order's events could show them. They make no version. */
  adoptMatchedItems(ref: OrderRef, matches: MatchedLine[]): void {
    const stored = this.mustHave(ref);
    if (matches.length === 0 || stored.matched_items) return;
    const snapshot = { ...stored.snapshot, lines: withMatchedItems(stored.snapshot.lines, matches) };
    this.revised.set(keyOf(ref), { ...stored, snapshot, matched_items: matches });
  }

  /** A relocation's news takes a version of its order's, so that a consumer sees both in one sequence. */
  announce(ref: OrderRef, relocation: Relocation, testimony: Testimony): void {
    const news = { type: testimony.action, order: null, relocation };
    this.takeVersion(ref, news, { relocation: { to: relocation.id } }, testimony);
  }

  /** The order as it stands, under a new version, for a consumer that has missed one. */
  republish(ref: OrderRef, testimony: Testimony): void {
    const news = {
      type: 'order.updated',
      order: this.mustHave(ref).snapshot,
      relocation: null,
      republished: true,
    };
    this.takeVersion(ref, news, {}, testimony);
  }

  /** Its source must forget the details too, or they are back once it is next derived. */
  eraseContact(ref: OrderRef, strip: (handling: Handling) => Handling, testimony: Testimony): void {
    const held = this.mustHave(ref);
    this.revised.set(keyOf(ref), { ...held, handling: held.handling && strip(held.handling) });
    this.record(ref, { snapshot: held.snapshot, contact: NO_CONTACT }, testimony);
  }

  /** Inventory is told all that it asks once it is next derived, whatever it was told before. */
  forgetStockTold(ref: OrderRef): void {
    this.revised.set(keyOf(ref), { ...this.mustHave(ref), stock_told: null });
  }

  current(ref: OrderRef): HeldOrder | undefined {
    return this.revised.get(keyOf(ref)) ?? this.stored.get(keyOf(ref));
  }

  mustHave(ref: OrderRef): HeldOrder {
    const held = this.current(ref);
    if (!held) throw noSuchOrder(ref);
    return held;
  }

  async save(): Promise<void> {
    const orders = [...this.revised.values()];
    const created = orders.filter((order) => !this.stored.has(keyOf(order)));
    const updated = orders.filter((order) => this.stored.has(keyOf(order)));
    await saveOrders(this.work.manager, { created, updated, audit: this.audit }, this.work.now);
    const accounts = [...this.opened.values()].map(({ ref, account }): [OrderRef, Account] => [ref, account]);
    await saveAccounts(this.work.manager, accounts);
    await addReferences(
      this.work.manager,
      accounts.flatMap(([ref, account]) => referencesIn(ref, account)),
    );
    countRequests(this.work, orders);
    await this.findings.save();
    await this.floor.save();
    await this.exchanges.save(this.work.manager);
  }

  private takeVersion(
    ref: OrderRef,
    news: Pick<OrderEvent, 'type' | 'order' | 'relocation'> & { republished?: boolean },
    changes: Changes,
    testimony: Testimony,
  ): void {
    const held = this.current(ref);
    if (!held) return;
    const version = held.version + 1;
    this.revised.set(keyOf(ref), { ...held, version });
    this.note(ref, version, changes, testimony);
    this.publish(ref, version, { ...news, changed: [], journal: null }, testimony.cause);
  }

  private hasTurnedBack(ref: OrderRef): boolean {
    return this.parcelsOf(ref).some(({ status }) => status === 'returning');
  }

  private factsOf(ref: OrderRef): Omit<Case, 'order' | 'contact'> | undefined {
    const [held, lanes, { now }] = [this.current(ref), this.floor.of(ref.store_id), this.work];
    return (
      lanes && {
        handling: held?.handling ?? noHandling(),
        account: this.account(ref),
        parcels: this.parcelsOf(ref),
        store: this.storeOf(ref) ?? UNKNOWN_STORE,
        policy: lanes.policy,
        createdAt: held ? held.created_at : new Date(now),
        restoredAt: this.work.restores.restoredAt,
        now,
      }
    );
  }

  /** Null for an order of which Sanad has no facts of its own, and needs none. */
  private reckon(
    ref: OrderRef,
    given: OrderSheet,
    parcels: Parcel[],
    derive: (sheet: OrderSheet) => Derived,
  ): Reckoned | null {
    const [held, facts, lanes] = [this.current(ref), this.factsOf(ref), this.floor.of(ref.store_id)];
    if (!facts || !lanes) return null;
    const mayStart = isPlacedSince(facts.store.fulfillment_since, given.terms.placed_at, facts.createdAt);
    if (!held?.handling && !mayStart && !this.hasTurnedBack(ref)) return null;
    const reckoned = reckon(given, { ...facts, parcels }, lanes, derive);
    // An order gains a handling only once there is something in it.
    return (held?.snapshot.handling ?? !isDeepStrictEqual(facts.handling, noHandling())) ? reckoned : null;
  }

  private openAccount({ store_id, order_id }: OrderRef) {
    const ref = { store_id, order_id };
    const account = this.accounts.get(keyOf(ref)) ?? new Account(this.work.now);
    const opened = this.opened.get(keyOf(ref)) ?? { ref, account, told: account.storedEntries };
    this.opened.set(keyOf(ref), opened);
    return opened;
  }

  private connectedAt(ref: OrderRef): Instant | undefined {
    return this.storeOf(ref)?.connected_at.toISOString();
  }

  private allocationOf(ref: OrderRef, { terms, stock }: OrderSheet): KnownAllocation | null {
    return stillStanding(this.current(ref)?.allocation ?? null, terms.branch_id, stock?.locatedAt ?? null);
  }

  /** Audits a revision. If it changes the order, it also takes the next version and is published. */
  private record(
    ref: OrderRef,
    revision: Revision,
    testimony: Testimony,
    times: OrderTimes | null = this.current(ref)?.times ?? null,
  ): void {
    const { store_id, order_id } = ref;
    const before = this.current(ref);
    const changes: Changes = before
      ? changesBetween(before, revision)
      : { status: { from: null, to: revision.snapshot.status } };
    const opened = this.openAccount(ref);
    const { account } = opened;
    const posted = account.entries.slice(opened.told);
    opened.told = account.entries.length;
    // A `match` only names the transaction of a capture that is there already.
    if (before && posted.some(({ kind }) => kind !== 'match'))
      changes.journal = { to: posted.map(({ id }) => id) };
    const zone = this.storeOf(ref)?.timezone ?? RIYADH;
    if (before?.times && times && movesToAnotherMonth(before.times, times, zone))
      changes.times = { from: before.times, to: times };
    const changed = Object.keys(changes);
    const version = (before?.version ?? 0) + (changed.length > 0 ? 1 : 0);
    if (changed.length + posted.length > 0 || !isUnprompted(testimony))
      this.note(ref, version, changes, testimony);
    if (before && changed.length === 0) {
      const hasNewFields = !before.times || !isDeepStrictEqual(before.snapshot, revision.snapshot);
      if (hasNewFields) this.revised.set(keyOf(ref), { ...before, ...revision, times });
      return;
    }

    const { counted, setAside } = tally(account, currencyOf(revision.snapshot));
    const collected_at = counted.find(isCash)?.occurred_at ?? null;
    const journal = posted.length > 0 ? posted.map((entry) => showEntry(entry, setAside.get(entry))) : null;
    const blank = {
      stock_told: null,
      stock_asked: null,
      allocation: null,
      troubles: null,
      handling: null,
      due_at: null,
      matched_items: null,
    };
    const after = {
      ...blank,
      created_at: new Date(this.work.now),
      ...before,
      store_id,
      order_id,
      version,
      collected_at,
      times,
      saw_collection:
        before?.saw_collection === true ||
        sawCollection(before?.snapshot, revision.snapshot, {
          parcels: this.parcelsOf(ref),
          action: testimony.action,
          connectedAt: this.connectedAt(ref),
        }),
      ...revision,
    };
    this.revised.set(keyOf(ref), after);
    const news = before ? { type: 'order.updated', changed } : { type: 'order.created', changed: [] };
    this.publish(
      ref,
      version,
      { ...news, order: revision.snapshot, relocation: null, journal },
      testimony.cause,
    );
    this.findings.followFlags(before?.snapshot.flags ?? [], after, testimony.cause);
  }

  private note(ref: OrderRef, version: number, changes: Changes, testimony: Testimony): void {
    this.audit.push(toAuditRow(ref, version, changes, testimony, this.work.now));
  }

  private publish(
    { store_id, order_id }: OrderRef,
    aggregate_version: number,
    news: Pick<OrderEvent, 'type' | 'changed' | 'order' | 'relocation' | 'journal'> & {
      republished?: boolean;
    },
    cause: Cause,
  ): void {
    const about = {
      store_id,
      order_id,
      aggregate_version,
      epoch: this.work.restores.epoch,
      occurred_at: this.work.now,
      times: news.order && this.mustHave({ store_id, order_id }).times,
    };
    this.work.publish(orderEvents, { ...about, republished: null, ...news }, cause);
  }
}
