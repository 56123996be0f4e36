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
import type { OrderContext } from '../fulfillment/handling/order-context';
import {
  type Derived,
  type FulfillmentPlan,
  planFulfillment,
} from '../fulfillment/handling/plan-fulfillment';
import { isPlacedSince } from '../fulfillment/handling/release-rule';
import { countRequests } from '../fulfillment/handling/request-metrics';
import { WarehouseDispatcher } from '../fulfillment/handling/warehouse-dispatcher';
import { type KnownAllocation, stillStanding } from '../order/allocation';
import { type AuditContext, isAutomatic, toAuditRow } from '../order/audit-context';
import type { Changes } from '../order/audit-entry.entity';
import type { ChannelOrder, Revision } from '../order/channel-order';
import { type Handling, noHandling } from '../order/handling';
import { intangibleItemsOf } from '../order/intangible-items.store';
import { withMatchedItems } from '../order/matched-items';
import { movesToAnotherMonth, timesOf } from '../order/order-times';
import { NO_CONTACT } from '../order/order.entity';
import {
  type AuditRow,
  keyOf,
  lockOrders,
  noSuchOrder,
  type OrderRef,
  parcelsOf,
  saveOrders,
  storeCopiesOf,
  type StoredOrder,
} from '../order/orders.store';
import { type Parcel, withParcels } from '../order/parcels';
import { PeerActivity } from '../order/peers.store';
import { addReferences } from '../order/references.store';
import { type IntangibleItems, withShippingNeeds } from '../order/shipping-needs';
import { type StoreCopy, UNKNOWN_STORE } from '../order/store-copy.entity';
import { parcelsThatCount, withShipmentConflict } from '../order/withdrawn-parcels';
import { currencyOf } from '../payments/journal/amounts';
import { showEntry } from '../payments/journal/entry';
import { Journal } from '../payments/journal/journal';
import { referencesIn } from '../payments/journal/journal-references';
import { isCash, journalTotals } from '../payments/journal/journal-totals';
import { journalsOf, saveJournals } from '../payments/journal/journal.store';
import { commandFor } from '../payments/journal/operation';
import { OrderFindings } from './order-findings';
import { publishStockDemand } from './publish-stock-demand';
import { changesBetween, isHistorical, toRevision } from './revision';
import { sawCollection } from './saw-collection';

/** The one way to change orders: open the book on them, revise in memory, save once. */
export class OrderBatch {
  readonly peerActivity = new PeerActivity();
  private readonly floor: WarehouseDispatcher;
  private readonly revised = new Map<string, StoredOrder>();
  private readonly audit: AuditRow[] = [];
  /** The accounts that have been opened, each with the number of its entries that events have told of. */
  private readonly opened = new Map<string, { ref: OrderRef; journal: Journal; told: number }>();
  private readonly findings: OrderFindings;
  private readonly intangibleItems = new Map<string, IntangibleItems>();

  private constructor(
    readonly work: UnitOfWork,
    private readonly stored: Map<string, StoredOrder>,
    private readonly stores: Map<string, StoreCopy>,
    private readonly parcels: Map<string, Parcel[]>,
    private readonly journals: Map<string, Journal>,
  ) {
    this.floor = new WarehouseDispatcher(work, this.peerActivity);
    this.findings = new OrderFindings(work);
  }

  /** Locks the orders that exist. Of two transactions that create the same one, the second fails and is retried. */
  static async open(work: UnitOfWork, refs: OrderRef[]): Promise<OrderBatch> {
    const stores = await storeCopiesOf(work.manager, refs);
    const stored = await lockOrders(work.manager, refs);
    const parcels = await parcelsOf(work.manager, refs);
    const journals = await journalsOf(work.manager, [...stored.values()], work.now);
    const batch = new OrderBatch(work, stored, stores, parcels, journals);
    for (const store of stores.values())
      batch.intangibleItems.set(store.id, await intangibleItemsOf(work.manager, store));
    // Only these may need a handling, so other orders cost no query about warehouses.
    const handled = refs.filter(
      (ref) =>
        batch.storeOf(ref)?.fulfillment_since ?? batch.current(ref)?.handling ?? batch.hasTurnedBack(ref),
    );
    await batch.floor.load(handled.map(({ store_id }) => store_id));
    return batch;
  }

  storeOf(ref: OrderRef): StoreCopy | undefined {
    return this.stores.get(ref.store_id);
  }

  /** What is posted to it shows in the order once that is next derived. */
  journal(ref: OrderRef): Journal {
    return this.openJournal(ref).journal;
  }

  private parcelsOf(ref: OrderRef): Parcel[] {
    return this.parcels.get(keyOf(ref)) ?? [];
  }

  /** What is changed in its `handling` shows in the order, and is acted on, once that is next derived. */
  async contextForUpdate(ref: OrderRef): Promise<OrderContext> {
    const held = this.getOrFail(ref);
    await this.floor.load([ref.store_id]);
    const facts = this.factsOf(ref);
    if (!facts) throw new Error('A store that has been loaded has facts');
    if (!held.handling) this.revised.set(keyOf(ref), { ...held, handling: facts.handling });
    const { flags, milestones } = held.snapshot;
    const parcels = parcelsThatCount(facts.parcels, flags, milestones.shipped);
    return { ...facts, parcels, order: held.snapshot, contact: held.contact };
  }

  /** As it was last derived in this book, if it has any handling. */
  contextOf(ref: OrderRef): OrderContext | undefined {
    return this.floor.contextOf(ref);
  }

  /** Derives the order from its source's sheet, and tells inventory, warehouses and providers what follows. */
  revise(ref: OrderRef, fromSource: ChannelOrder, audit: AuditContext): void {
    const marked = withShippingNeeds(fromSource, this.intangibleItems.get(ref.store_id));
    const given = withShipmentConflict(marked, this.parcelsOf(ref));
    const parcels = parcelsThatCount(this.parcelsOf(ref), given.terms.flags, given.progress.proven.shipped);
    const journal = this.journal(ref);
    const derive = (channelOrder: ChannelOrder): Derived => {
      const lines = withMatchedItems(channelOrder.terms.lines, this.current(ref)?.matched_items);
      const matched = { ...channelOrder, terms: { ...channelOrder.terms, lines } };
      return toRevision(matched, journal, this.connectedAt(ref), this.allocationOf(ref, given));
    };
    const plan = this.planFulfillment(ref, given, parcels, derive);
    const channelOrder = plan?.channelOrder ?? withParcels(given, parcels);
    const { findings, ...revision } = plan?.derived ?? derive(channelOrder);
    this.record(ref, revision, audit, timesOf(given.times, parcels, plan?.context.handling));
    const [held, context, { cause }] = [this.getOrFail(ref), plan?.context, audit];
    const allocation = this.allocationOf(ref, channelOrder);
    const told = publishStockDemand(this.work, held, { channelOrder, allocation, context }, cause);
    const kept = { ...told, troubles: this.findings.follow(held, findings, cause) };
    const isRowStale = (['stock_told', 'stock_asked', 'troubles'] as const).some(
      (column) => kept[column] !== held[column],
    );
    // A handling is changed in place, so there is nothing to compare it with: its row is always saved.
    if (context ?? held.handling ?? held.due_at ?? isRowStale)
      this.revised.set(keyOf(ref), {
        ...held,
        ...kept,
        handling: context?.handling ?? null,
        due_at: plan?.dueAt ?? null,
      });
    if (plan) this.floor.send(ref, plan, cause);
    for (const operation of journal.outgoing.splice(0))
      this.work.publish(paymentCommands, commandFor(ref, operation), cause);
  }

  /** An order is derived once for all its reports in a batch, which audits only the last of them. */
  auditAllButLast(reports: (OrderRef & { audit: AuditContext })[]): void {
    const last = new Map(reports.map((report) => [keyOf(report), report]));
    for (const report of reports)
      if (last.get(keyOf(report)) !== report)
        this.note(report, this.getOrFail(report).version, {}, report.audit);
  }

  /** Whether an order is `historical` depends on when its store was connected, which may be learnt after it. */
  reviseHistorical(ref: OrderRef, audit: AuditContext): void {
    const held = this.current(ref);
    if (!held) return;
    const historical = isHistorical(held.snapshot.placed_at, this.connectedAt(ref));
    this.record(ref, { snapshot: { ...held.snapshot, historical }, contact: held.contact }, audit);
  }

  /** It shows in the order once that is next derived. */
  allocate(ref: OrderRef, allocation: KnownAllocation): void {
    const held = this.current(ref);
    if (held) this.revised.set(keyOf(ref), { ...held, allocation });
  }

  /** Takes effect when the order is next derived. */
  setMatchedItems(ref: OrderRef, matched_items: MatchedLine[]): void {
    this.revised.set(keyOf(ref), { ...this.getOrFail(ref), matched_items });
  }

  /** For matches that were made before the order's events could show them. They make no version. */
  adoptMatchedItems(ref: OrderRef, matches: MatchedLine[]): void {
    const stored = this.getOrFail(ref);
    if (matches.length === 0 || stored.matched_items) return;
    const snapshot = { ...stored.snapshot, lines: withMatchedItems(stored.snapshot.lines, matches) };
    this.revised.set(keyOf(ref), { ...stored, snapshot, matched_items: matches });
  }

  /** A relocation's news takes a version of its order's, so that a consumer sees both in one sequence. */
  publishRelocation(ref: OrderRef, relocation: Relocation, audit: AuditContext): void {
    const news = { type: audit.action, order: null, relocation };
    this.takeVersion(ref, news, { relocation: { to: relocation.id } }, audit);
  }

  /** The order as it stands, under a new version, for a consumer that has missed one. */
  republish(ref: OrderRef, audit: AuditContext): void {
    const news = {
      type: 'order.updated',
      order: this.getOrFail(ref).snapshot,
      relocation: null,
      republished: true,
    };
    this.takeVersion(ref, news, {}, audit);
  }

  /** Its source must forget the details too, or they are back once it is next derived. */
  eraseContact(ref: OrderRef, strip: (handling: Handling) => Handling, audit: AuditContext): void {
    const held = this.getOrFail(ref);
    this.revised.set(keyOf(ref), { ...held, handling: held.handling && strip(held.handling) });
    this.record(ref, { snapshot: held.snapshot, contact: NO_CONTACT }, audit);
  }

  /** Inventory is told all that it asks once it is next derived, whatever it was told before. */
  resendStockDemand(ref: OrderRef): void {
    this.revised.set(keyOf(ref), { ...this.getOrFail(ref), stock_told: null });
  }

  current(ref: OrderRef): StoredOrder | undefined {
    return this.revised.get(keyOf(ref)) ?? this.stored.get(keyOf(ref));
  }

  getOrFail(ref: OrderRef): StoredOrder {
    const held = this.current(ref);
    if (!held) throw noSuchOrder(ref);
    return held;
  }

  async save(): Promise<void> {
    const orders = [...this.revised.values()];
    const created = orders.filter((order) => !this.stored.has(keyOf(order)));
    const updated = orders.filter((order) => this.stored.has(keyOf(order)));
    await saveOrders(this.work.manager, { created, updated, audit: this.audit }, this.work.now);
    const journals = [...this.opened.values()].map(({ ref, journal }): [OrderRef, Journal] => [ref, journal]);
    await saveJournals(this.work.manager, journals);
    await addReferences(
      this.work.manager,
      journals.flatMap(([ref, journal]) => referencesIn(ref, journal)),
    );
    countRequests(this.work, orders);
    await this.findings.save();
    await this.floor.save();
    await this.peerActivity.save(this.work.manager);
  }

  private takeVersion(
    ref: OrderRef,
    news: Pick<OrderEvent, 'type' | 'order' | 'relocation'> & { republished?: boolean },
    changes: Changes,
    audit: AuditContext,
  ): void {
    const held = this.current(ref);
    if (!held) return;
    const version = held.version + 1;
    this.revised.set(keyOf(ref), { ...held, version });
    this.note(ref, version, changes, audit);
    this.publish(ref, version, { ...news, changed: [], journal: null }, audit.cause);
  }

  private hasTurnedBack(ref: OrderRef): boolean {
    return this.parcelsOf(ref).some(({ status }) => status === 'returning');
  }

  private factsOf(ref: OrderRef): Omit<OrderContext, 'order' | 'contact'> | undefined {
    const [held, queues, { now }] = [this.current(ref), this.floor.of(ref.store_id), this.work];
    return (
      queues && {
        handling: held?.handling ?? noHandling(),
        journal: this.journal(ref),
        parcels: this.parcelsOf(ref),
        store: this.storeOf(ref) ?? UNKNOWN_STORE,
        policy: queues.policy,
        createdAt: held ? held.created_at : new Date(now),
        restoredAt: this.work.restores.restoredAt,
        now,
      }
    );
  }

  /** Null for an order of which Sanad has no facts of its own, and needs none. */
  private planFulfillment(
    ref: OrderRef,
    given: ChannelOrder,
    parcels: Parcel[],
    derive: (channelOrder: ChannelOrder) => Derived,
  ): FulfillmentPlan | null {
    const [held, facts, queues] = [this.current(ref), this.factsOf(ref), this.floor.of(ref.store_id)];
    if (!facts || !queues) return null;
    const mayStart = isPlacedSince(facts.store.fulfillment_since, given.terms.placed_at, facts.createdAt);
    if (!held?.handling && !mayStart && !this.hasTurnedBack(ref)) return null;
    const plan = planFulfillment(given, { ...facts, parcels }, queues, derive);
    // An order gains a handling only once there is something in it.
    return (held?.snapshot.handling ?? !isDeepStrictEqual(facts.handling, noHandling())) ? plan : null;
  }

  private openJournal({ store_id, order_id }: OrderRef) {
    const ref = { store_id, order_id };
    const journal = this.journals.get(keyOf(ref)) ?? new Journal(this.work.now);
    const opened = this.opened.get(keyOf(ref)) ?? { ref, journal, told: journal.storedEntries };
    this.opened.set(keyOf(ref), opened);
    return opened;
  }

  private connectedAt(ref: OrderRef): Instant | undefined {
    return this.storeOf(ref)?.connected_at.toISOString();
  }

  private allocationOf(ref: OrderRef, { terms, stock }: ChannelOrder): KnownAllocation | null {
    return stillStanding(this.current(ref)?.allocation ?? null, terms.branch_id, stock?.locatedAt ?? null);
  }

  /** Audits a revision. If it changes the order, it also takes the next version and is published. */
  private record(
    ref: OrderRef,
    revision: Revision,
    audit: AuditContext,
    times: OrderTimes | null = this.current(ref)?.times ?? null,
  ): void {
    const { store_id, order_id } = ref;
    const before = this.current(ref);
    const changes: Changes = before
      ? changesBetween(before, revision)
      : { status: { from: null, to: revision.snapshot.status } };
    const opened = this.openJournal(ref);
    const { journal: account } = opened;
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
    if (changed.length + posted.length > 0 || !isAutomatic(audit)) this.note(ref, version, changes, audit);
    if (before && changed.length === 0) {
      const hasNewFields = !before.times || !isDeepStrictEqual(before.snapshot, revision.snapshot);
      if (hasNewFields) this.revised.set(keyOf(ref), { ...before, ...revision, times });
      return;
    }

    const { counted, setAside } = journalTotals(account, currencyOf(revision.snapshot));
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
          action: audit.action,
          connectedAt: this.connectedAt(ref),
        }),
      ...revision,
    };
    this.revised.set(keyOf(ref), after);
    const news = before ? { type: 'order.updated', changed } : { type: 'order.created', changed: [] };
    this.publish(ref, version, { ...news, order: revision.snapshot, relocation: null, journal }, audit.cause);
    this.findings.followFlags(before?.snapshot.flags ?? [], after, audit.cause);
  }

  private note(ref: OrderRef, version: number, changes: Changes, audit: AuditContext): void {
    this.audit.push(toAuditRow(ref, version, changes, audit, this.work.now));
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
      times: news.order && this.getOrFail({ store_id, order_id }).times,
    };
    this.work.publish(orderEvents, { ...about, republished: null, ...news }, cause);
  }
}
