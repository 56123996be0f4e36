import {
  type Instant,
  inventoryCommands,
  type OrderEvent,
  orderEvents,
  type Relocation,
} from '@sanad/contracts';
import type { Cause, UnitOfWork } from '@sanad/messaging';
import { hash } from 'node:crypto';
import { type KnownAllocation, stillStanding } from './allocation';
import type { Changes } from './audit-entry.entity';
import {
  changesBetween,
  type Flag,
  FLAGS,
  isHistorical,
  type OrderSheet,
  type Revision,
  toRevision,
} from './order-sheet';
import { stockLinesOf } from './order-stock';
import {
  type AuditRow,
  type HeldOrder,
  keyOf,
  lockOrders,
  type OrderRef,
  parcelsOf,
  saveOrders,
  storeCopiesOf,
} from './orders.store';
import { type Parcel, withParcels } from './parcels';
import type { StoreCopy } from './store-copy.entity';

/** Sanad has no restore yet, and only a restore raises it. */
const EPOCH = 1;

/** Who said so, for the audit trail. */
export interface Testimony {
  actor: string;
  action: string;
  source: string;
  stamp: Instant | null;
  cause: Cause;
}

/** The one way to change orders: open the book on them, revise in memory, save once. */
export class OrderBook {
  private readonly revised = new Map<string, HeldOrder>();
  private readonly audit: AuditRow[] = [];

  private constructor(
    private readonly work: UnitOfWork,
    private readonly stored: Map<string, HeldOrder>,
    private readonly stores: Map<string, StoreCopy>,
    private readonly parcels: Map<string, Parcel[]>,
  ) {}

  /** Locks the orders that exist. Of two transactions that create the same one, the second fails and is retried. */
  static async open(work: UnitOfWork, refs: OrderRef[]): Promise<OrderBook> {
    const stores = await storeCopiesOf(work.manager, refs);
    const stored = await lockOrders(work.manager, refs);
    return new OrderBook(work, stored, stores, await parcelsOf(work.manager, refs));
  }

  storeOf(ref: OrderRef): StoreCopy | undefined {
    return this.stores.get(ref.store_id);
  }

  revise(ref: OrderRef, given: OrderSheet, testimony: Testimony): void {
    const sheet = withParcels(given, this.parcels.get(keyOf(ref)));
    this.record(ref, this.revisionOf(ref, sheet), testimony);
    this.tellInventory(ref, sheet, testimony.cause);
  }

  /** For when nobody has said anything, so that there is nothing to audit unless the order changes. */
  reviseIfChanged(ref: OrderRef, given: OrderSheet, testimony: Testimony): void {
    const sheet = withParcels(given, this.parcels.get(keyOf(ref)));
    const [before, revision] = [this.current(ref), this.revisionOf(ref, sheet)];
    if (before && Object.keys(changesBetween(before, revision)).length > 0)
      this.record(ref, revision, testimony);
    this.tellInventory(ref, sheet, testimony.cause);
  }

  /** Derives again what depends on the order's store. */
  restate(ref: OrderRef, testimony: Testimony): void {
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

  /** A relocation's news takes a version of its order's, so that a consumer sees both in one sequence. */
  announce(ref: OrderRef, relocation: Relocation, testimony: Testimony): void {
    const held = this.current(ref);
    if (!held) return;
    const version = held.version + 1;
    this.revised.set(keyOf(ref), { ...held, version });
    this.note(ref, version, { relocation: { to: relocation.id } }, testimony);
    this.publish(
      ref,
      version,
      { type: testimony.action, changed: [], order: null, relocation },
      testimony.cause,
    );
  }

  current(ref: OrderRef): HeldOrder | undefined {
    return this.revised.get(keyOf(ref)) ?? this.stored.get(keyOf(ref));
  }

  async save(): Promise<void> {
    const orders = [...this.revised.values()];
    const created = orders.filter((order) => !this.stored.has(keyOf(order)));
    const updated = orders.filter((order) => this.stored.has(keyOf(order)));
    await saveOrders(this.work.manager, { created, updated, audit: this.audit }, this.work.now);
  }

  private connectedAt(ref: OrderRef): Instant | undefined {
    return this.storeOf(ref)?.connected_at.toISOString();
  }

  private allocationOf(ref: OrderRef, { terms, stock }: OrderSheet): KnownAllocation | null {
    return stillStanding(this.current(ref)?.allocation ?? null, terms.branch_id, stock.locatedAt);
  }

  private revisionOf(ref: OrderRef, sheet: OrderSheet): Revision {
    return toRevision(sheet, this.connectedAt(ref), this.allocationOf(ref, sheet));
  }

  /** Everything is audited. Only a change makes a version. */
  private record(ref: OrderRef, revision: Revision, testimony: Testimony): void {
    const { store_id, order_id } = ref;
    const before = this.current(ref);
    const changes: Changes = before
      ? changesBetween(before, revision)
      : { status: { from: null, to: revision.snapshot.status } };
    const changed = Object.keys(changes);
    const version = (before?.version ?? 0) + (changed.length > 0 ? 1 : 0);
    this.note(ref, version, changes, testimony);
    if (changed.length === 0) return;

    const after = { stock_told: null, allocation: null, ...before, store_id, order_id, version, ...revision };
    this.revised.set(keyOf(ref), after);
    const news = before ? { type: 'order.updated', changed } : { type: 'order.created', changed: [] };
    this.publish(ref, version, { ...news, order: revision.snapshot, relocation: null }, testimony.cause);
    this.reportFlags(before?.snapshot.flags ?? [], after, testimony.cause);
  }

  private note(
    { store_id, order_id }: OrderRef,
    version: number,
    changes: Changes,
    testimony: Testimony,
  ): void {
    const { actor, action, source, stamp, cause } = testimony;
    this.audit.push({
      store_id,
      order_id,
      recorded_at: this.work.now,
      actor,
      action,
      source,
      stamp,
      version,
      changes: JSON.stringify(changes),
      correlation_id: cause.correlationId,
      causation_id: cause.causationId,
    });
  }

  private publish(
    { store_id, order_id }: OrderRef,
    aggregate_version: number,
    news: Pick<OrderEvent, 'type' | 'changed' | 'order' | 'relocation'>,
    cause: Cause,
  ): void {
    const about = { store_id, order_id, aggregate_version, epoch: EPOCH, occurred_at: this.work.now };
    this.work.publish(orderEvents, { ...about, ...news }, cause);
  }

  /** One command says all that the order asks of the stock, whenever that changes. */
  private tellInventory(ref: OrderRef, sheet: OrderSheet, cause: Cause): void {
    const held = this.current(ref);
    if (!held) return;
    const { store_id, order_id, version, snapshot } = held;
    const allocation = this.allocationOf(ref, sheet);
    const lines = stockLinesOf(snapshot, sheet, allocation);
    const { endedAt, changedAt } = sheet.stock;
    const stock_told = lines.length > 0 ? hash('md5', JSON.stringify([lines, endedAt]), 'base64') : null;
    if (stock_told === held.stock_told) return;
    this.revised.set(keyOf(ref), { ...held, stock_told });
    const changed_at =
      endedAt ?? [changedAt, allocation?.moved_at].filter(Boolean).sort().at(-1) ?? this.work.now;
    const order = { version, placed_at: snapshot.placed_at ?? changed_at, changed_at, lines };
    this.work.publish(
      inventoryCommands,
      { type: 'order.stock', store_id, order_id, order, reservation: null, relocation: null },
      cause,
    );
  }

  private reportFlags(before: string[], { store_id, order_id, snapshot }: HeldOrder, cause: Cause): void {
    for (const kind of Object.keys(FLAGS) as Flag[]) {
      const stands = snapshot.flags.includes(kind);
      if (stands === before.includes(kind)) continue;
      const finding = {
        kind,
        subject: `order:${order_id}`,
        order_id,
        severity: 'warning',
        detail: FLAGS[kind],
      } as const;
      this.work.report(stands ? 'raised' : 'cleared', store_id, finding, cause);
    }
  }
}
