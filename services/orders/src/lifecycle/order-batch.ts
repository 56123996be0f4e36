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
import { type KnownAllocation, stillOpen } from '../order/allocation';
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
import type { Parcel } from '../order/parcel';
import { withParcels } from '../order/parcels';
import { PeerActivity } from '../order/peers.store';
import { addReferences } from '../order/references.store';
import { type IntangibleItems, withShippingNeeds } from '../order/shipping-needs';
import { type StoreCopy, UNKNOWN_STORE } from '../order/store-copy.entity';
import { withOrderDefaults } from '../order/stored-defaults';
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

/** The only way to change orders: lock and load a batch, revise it in memory, and save it once. */
export class OrderBatch {
  readonly peerActivity = new PeerActivity();
  private readonly warehouses: WarehouseDispatcher;
  private readonly revised = new Map<string, StoredOrder>();
  private readonly audit: AuditRow[] = [];
  /** Each journal in use, with how many of its entries have been published. */
  private readonly openJournals = new Map<string, { ref: OrderRef; journal: Journal; published: number }>();
  private readonly findings: OrderFindings;
  private readonly intangibleItems = new Map<string, IntangibleItems>();

  private constructor(
    readonly work: UnitOfWork,
    private readonly stored: Map<string, StoredOrder>,
    private readonly stores: Map<string, StoreCopy>,
    private readonly parcels: Map<string, Parcel[]>,
    private readonly journals: Map<string, Journal>,
  ) {
    this.warehouses = new WarehouseDispatcher(work, this.peerActivity);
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
    // Only these orders can need a handling, so the others cost no query about warehouses.
    const handled = refs.filter(
      (ref) =>
        batch.storeOf(ref)?.fulfillment_since ??
        batch.current(ref)?.handling ??
        batch.hasReturningParcel(ref),
    );
    await batch.warehouses.load(handled.map(({ store_id }) => store_id));
    return batch;
  }

  storeOf(ref: OrderRef): StoreCopy | undefined {
    return this.stores.get(ref.store_id);
  }

  /** Entries posted to it take effect at the next `OrderRecomputer.recompute`. */
  journal(ref: OrderRef): Journal {
    return this.openJournal(ref).journal;
  }

  private parcelsOf(ref: OrderRef): Parcel[] {
    return this.parcels.get(keyOf(ref)) ?? [];
  }

  /** Changes to its `handling` take effect at the next `OrderRecomputer.recompute`. */
  async contextForUpdate(ref: OrderRef): Promise<OrderContext> {
    const stored = this.getOrFail(ref);
    await this.warehouses.load([ref.store_id]);
    const shared = this.sharedContextOf(ref);
    if (!shared) throw new Error('A store that has been loaded has facts');
    if (!stored.handling) this.revised.set(keyOf(ref), { ...stored, handling: shared.handling });
    const { flags, milestones } = stored.snapshot;
    const parcels = parcelsThatCount(shared.parcels, flags, milestones.shipped);
    return { ...shared, parcels, order: withOrderDefaults(stored.snapshot), contact: stored.contact };
  }

  /** The order's context after its last revision in this batch. Undefined if it has no handling. */
  contextOf(ref: OrderRef): OrderContext | undefined {
    return this.warehouses.contextOf(ref);
  }

  /**
   * Derives the order from what its channel knows, and publishes the resulting commands to inventory, warehouses and
   * providers.
   */
  revise(ref: OrderRef, fromChannel: ChannelOrder, audit: AuditContext): void {
    const marked = withShippingNeeds(fromChannel, this.intangibleItems.get(ref.store_id));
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
    const [stored, context, { cause }] = [this.getOrFail(ref), plan?.context, audit];
    const allocation = this.allocationOf(ref, channelOrder);
    const demand = publishStockDemand(this.work, stored, { channelOrder, allocation, context }, cause);
    const columns = { ...demand, troubles: this.findings.follow(stored, findings, cause) };
    const isRowStale = (['stock_told', 'stock_asked', 'troubles'] as const).some(
      (column) => columns[column] !== stored[column],
    );
    // A handling is changed in place, so a change cannot be detected. Its row is always saved.
    if (context ?? stored.handling ?? stored.due_at ?? isRowStale)
      this.revised.set(keyOf(ref), {
        ...stored,
        ...columns,
        handling: context?.handling ?? null,
        due_at: plan?.dueAt ?? null,
      });
    if (plan) this.warehouses.send(ref, plan, cause);
    for (const operation of journal.outgoing.splice(0))
      this.work.publish(paymentCommands, commandFor(ref, operation), cause);
  }

  /** A batch recomputes an order once, and audits that under its last report. This audits the earlier reports. */
  auditAllButLast(reports: (OrderRef & { audit: AuditContext })[]): void {
    const last = new Map(reports.map((report) => [keyOf(report), report]));
    for (const report of reports)
      if (last.get(keyOf(report)) !== report)
        this.addAuditEntry(report, this.getOrFail(report).version, {}, report.audit);
  }

  /** Whether an order is `historical` depends on when its store was connected, which may be learnt after it. */
  reviseHistorical(ref: OrderRef, audit: AuditContext): void {
    const stored = this.current(ref);
    if (!stored) return;
    const historical = isHistorical(stored.snapshot.placed_at, this.connectedAt(ref));
    this.record(ref, { snapshot: { ...stored.snapshot, historical }, contact: stored.contact }, audit);
  }

  /** Takes effect at the next `OrderRecomputer.recompute`. */
  allocate(ref: OrderRef, allocation: KnownAllocation): void {
    const stored = this.current(ref);
    if (stored) this.revised.set(keyOf(ref), { ...stored, allocation });
  }

  /** Takes effect at the next `OrderRecomputer.recompute`. */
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

  /** A relocation event uses one of its order's versions, so that a consumer sees both in one sequence. */
  publishRelocation(ref: OrderRef, relocation: Relocation, audit: AuditContext): void {
    const event = { type: audit.action, order: null, relocation };
    this.publishUnchanged(ref, event, { relocation: { to: relocation.id } }, audit);
  }

  /** Publishes the unchanged order under a new version, for a consumer that has missed one. */
  republish(ref: OrderRef, audit: AuditContext): void {
    const event = {
      type: 'order.updated',
      order: this.getOrFail(ref).snapshot,
      relocation: null,
      republished: true,
    };
    this.publishUnchanged(ref, event, {}, audit);
  }

  /** The order's channel must erase its copy too, or the next `OrderRecomputer.recompute` restores the details. */
  eraseContact(ref: OrderRef, strip: (handling: Handling) => Handling, audit: AuditContext): void {
    const stored = this.getOrFail(ref);
    this.revised.set(keyOf(ref), { ...stored, handling: stored.handling && strip(stored.handling) });
    this.record(ref, { snapshot: stored.snapshot, contact: NO_CONTACT }, audit);
  }

  /** The next `OrderRecomputer.recompute` sends inventory the order's stock demand, even if it has not changed. */
  resendStockDemand(ref: OrderRef): void {
    this.revised.set(keyOf(ref), { ...this.getOrFail(ref), stock_told: null });
  }

  current(ref: OrderRef): StoredOrder | undefined {
    return this.revised.get(keyOf(ref)) ?? this.stored.get(keyOf(ref));
  }

  getOrFail(ref: OrderRef): StoredOrder {
    const stored = this.current(ref);
    if (!stored) throw noSuchOrder(ref);
    return stored;
  }

  async save(): Promise<void> {
    const orders = [...this.revised.values()];
    const created = orders.filter((order) => !this.stored.has(keyOf(order)));
    const updated = orders.filter((order) => this.stored.has(keyOf(order)));
    await saveOrders(this.work.manager, { created, updated, audit: this.audit }, this.work.now);
    const journals = [...this.openJournals.values()].map(({ ref, journal }): [OrderRef, Journal] => [
      ref,
      journal,
    ]);
    await saveJournals(this.work.manager, journals);
    await addReferences(
      this.work.manager,
      journals.flatMap(([ref, journal]) => referencesIn(ref, journal)),
    );
    countRequests(this.work, orders);
    await this.findings.save();
    await this.warehouses.save();
    await this.peerActivity.save(this.work.manager);
  }

  private publishUnchanged(
    ref: OrderRef,
    event: Pick<OrderEvent, 'type' | 'order' | 'relocation'> & { republished?: boolean },
    changes: Changes,
    audit: AuditContext,
  ): void {
    const stored = this.current(ref);
    if (!stored) return;
    const version = stored.version + 1;
    this.revised.set(keyOf(ref), { ...stored, version });
    this.addAuditEntry(ref, version, changes, audit);
    this.publish(ref, version, { ...event, changed: [], journal: null }, audit.cause);
  }

  private hasReturningParcel(ref: OrderRef): boolean {
    return this.parcelsOf(ref).some(({ status }) => status === 'returning');
  }

  private sharedContextOf(ref: OrderRef): Omit<OrderContext, 'order' | 'contact'> | undefined {
    const [stored, queues, { now }] = [this.current(ref), this.warehouses.of(ref.store_id), this.work];
    return (
      queues && {
        handling: stored?.handling ?? noHandling(),
        journal: this.journal(ref),
        parcels: this.parcelsOf(ref),
        store: this.storeOf(ref) ?? UNKNOWN_STORE,
        policy: queues.policy,
        createdAt: stored ? stored.created_at : new Date(now),
        restoredAt: this.work.restores.restoredAt,
        now,
      }
    );
  }

  /** Null for an order that has no handling and needs none. */
  private planFulfillment(
    ref: OrderRef,
    given: ChannelOrder,
    parcels: Parcel[],
    derive: (channelOrder: ChannelOrder) => Derived,
  ): FulfillmentPlan | null {
    const [stored, shared, queues] = [
      this.current(ref),
      this.sharedContextOf(ref),
      this.warehouses.of(ref.store_id),
    ];
    if (!shared || !queues) return null;
    const mayStart = isPlacedSince(shared.store.fulfillment_since, given.terms.placed_at, shared.createdAt);
    if (!stored?.handling && !mayStart && !this.hasReturningParcel(ref)) return null;
    const plan = planFulfillment(given, { ...shared, parcels }, queues, derive);
    // An order gains a handling only once there is something in it.
    return (stored?.snapshot.handling ?? !isDeepStrictEqual(shared.handling, noHandling())) ? plan : null;
  }

  private openJournal({ store_id, order_id }: OrderRef) {
    const ref = { store_id, order_id };
    const journal = this.journals.get(keyOf(ref)) ?? new Journal(this.work.now);
    const opened = this.openJournals.get(keyOf(ref)) ?? { ref, journal, published: journal.storedEntries };
    this.openJournals.set(keyOf(ref), opened);
    return opened;
  }

  private connectedAt(ref: OrderRef): Instant | undefined {
    return this.storeOf(ref)?.connected_at.toISOString();
  }

  private allocationOf(ref: OrderRef, { terms, stock }: ChannelOrder): KnownAllocation | null {
    return stillOpen(this.current(ref)?.allocation ?? null, terms.branch_id, stock?.locatedAt ?? null);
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
    const posted = account.entries.slice(opened.published);
    opened.published = account.entries.length;
    // A `match` only names the transaction of a capture that is there already.
    if (before && posted.some(({ kind }) => kind !== 'match'))
      changes.journal = { to: posted.map(({ id }) => id) };
    const zone = this.storeOf(ref)?.timezone ?? RIYADH;
    if (before?.times && times && movesToAnotherMonth(before.times, times, zone))
      changes.times = { from: before.times, to: times };
    const changed = Object.keys(changes);
    const version = (before?.version ?? 0) + (changed.length > 0 ? 1 : 0);
    if (changed.length + posted.length > 0 || !isAutomatic(audit))
      this.addAuditEntry(ref, version, changes, audit);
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
    const event = before ? { type: 'order.updated', changed } : { type: 'order.created', changed: [] };
    this.publish(
      ref,
      version,
      { ...event, order: revision.snapshot, relocation: null, journal },
      audit.cause,
    );
    this.findings.followFlags(before?.snapshot.flags ?? [], after, audit.cause);
  }

  private addAuditEntry(ref: OrderRef, version: number, changes: Changes, audit: AuditContext): void {
    this.audit.push(toAuditRow(ref, version, changes, audit, this.work.now));
  }

  private publish(
    { store_id, order_id }: OrderRef,
    aggregate_version: number,
    event: Pick<OrderEvent, 'type' | 'changed' | 'order' | 'relocation' | 'journal'> & {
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
      times: event.order && this.getOrFail({ store_id, order_id }).times,
    };
    this.work.publish(orderEvents, { ...about, republished: null, ...event }, cause);
  }
}
