import {
  type Instant,
  inventoryCommands,
  type OrderEvent,
  orderEvents,
  paymentCommands,
  type Relocation,
} from '@sanad/contracts';
import { type Cause, reviseFindings, type UnitOfWork, type Verdict } from '@sanad/messaging';
import { hash } from 'node:crypto';
import { type KnownAllocation, stillStanding } from './allocation';
import type { Changes } from './audit-entry.entity';
import { Account } from './journal/account';
import { accountsOf, saveAccounts } from './journal/accounts.store';
import { showEntry } from './journal/entry';
import { commandFor } from './journal/operation';
import type { Troubles } from './journal/order-money';
import { isCash, tally } from './journal/tally';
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
  noSuchOrder,
  type OrderRef,
  parcelsOf,
  saveOrders,
  storeCopiesOf,
} from './orders.store';
import { type Parcel, withParcels } from './parcels';
import { addReferences, referencesIn } from './references';
import type { StoreCopy } from './store-copy.entity';

/** Sanad has no restore yet, and only a restore raises it. */
const EPOCH = 1;

/** From these sources nobody has said anything of the order itself, so there is nothing to audit unless it changes. */
const UNPROMPTED = ['policy', 'event'];

/** Who said so, for the audit trail. */
export interface Testimony {
  actor: string;
  action: string;
  reason?: string;
  source: string;
  stamp: Instant | null;
  cause: Cause;
}

/** The one way to change orders: open the book on them, revise in memory, save once. */
export class OrderBook {
  private readonly revised = new Map<string, HeldOrder>();
  private readonly audit: AuditRow[] = [];
  /** The accounts that have been opened, each with the number of its entries that events have told of. */
  private readonly opened = new Map<string, { ref: OrderRef; account: Account; told: number }>();
  private readonly findings: { storeId: string; verdicts: Verdict[]; cause: Cause }[] = [];

  private constructor(
    readonly work: UnitOfWork,
    private readonly stored: Map<string, HeldOrder>,
    private readonly stores: Map<string, StoreCopy>,
    private readonly parcels: Map<string, Parcel[]>,
    private readonly accounts: Map<string, Account>,
  ) {}

  /** Locks the orders that exist. Of two transactions that create the same one, the second fails and is retried. */
  static async open(work: UnitOfWork, refs: OrderRef[]): Promise<OrderBook> {
    const stores = await storeCopiesOf(work.manager, refs);
    const stored = await lockOrders(work.manager, refs);
    const parcels = await parcelsOf(work.manager, refs);
    const accounts = await accountsOf(work.manager, [...stored.values()], work.now);
    return new OrderBook(work, stored, stores, parcels, accounts);
  }

  storeOf(ref: OrderRef): StoreCopy | undefined {
    return this.stores.get(ref.store_id);
  }

  /** What is posted to it shows in the order once that is next derived. */
  account(ref: OrderRef): Account {
    return this.open(ref).account;
  }

  parcelsOf(ref: OrderRef): Parcel[] {
    return this.parcels.get(keyOf(ref)) ?? [];
  }

  revise(ref: OrderRef, given: OrderSheet, testimony: Testimony): void {
    const sheet = withParcels(given, this.parcelsOf(ref));
    const account = this.account(ref);
    const allocation = this.allocationOf(ref, sheet);
    const { troubles, ...revision } = toRevision(sheet, account, this.connectedAt(ref), allocation);
    this.record(ref, revision, testimony);
    this.tellInventory(ref, sheet, testimony.cause);
    this.reportTroubles(ref, troubles, testimony.cause);
    for (const operation of account.outgoing.splice(0))
      this.work.publish(paymentCommands, commandFor(ref, operation), testimony.cause);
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
      { type: testimony.action, changed: [], order: null, relocation, journal: null },
      testimony.cause,
    );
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
    for (const { storeId, verdicts, cause } of this.findings)
      await reviseFindings(this.work, storeId, verdicts, cause);
  }

  private open({ store_id, order_id }: OrderRef) {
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

  /** All that is said is audited, and all that changes. Only a change makes a version, and a match moves no money. */
  private record(ref: OrderRef, revision: Revision, testimony: Testimony): void {
    const { store_id, order_id } = ref;
    const before = this.current(ref);
    const changes: Changes = before
      ? changesBetween(before, revision)
      : { status: { from: null, to: revision.snapshot.status } };
    const opened = this.open(ref);
    const { account } = opened;
    const posted = account.entries.slice(opened.told);
    opened.told = account.entries.length;
    if (before && posted.some(({ kind }) => kind !== 'match'))
      changes.journal = { to: posted.map(({ id }) => id) };
    const changed = Object.keys(changes);
    const version = (before?.version ?? 0) + (changed.length > 0 ? 1 : 0);
    if (changed.length + posted.length > 0 || !UNPROMPTED.includes(testimony.source))
      this.note(ref, version, changes, testimony);
    if (changed.length === 0) return;

    const { counted, setAside } = tally(account, revision.snapshot.total?.currency ?? '');
    const collected_at = counted.find(isCash)?.occurred_at ?? null;
    const journal = posted.length > 0 ? posted.map((entry) => showEntry(entry, setAside.get(entry))) : null;
    const blank = { stock_told: null, allocation: null, troubles: null };
    const after = { ...blank, ...before, store_id, order_id, version, collected_at, ...revision };
    this.revised.set(keyOf(ref), after);
    const news = before ? { type: 'order.updated', changed } : { type: 'order.created', changed: [] };
    this.publish(
      ref,
      version,
      { ...news, order: revision.snapshot, relocation: null, journal },
      testimony.cause,
    );
    this.reportFlags(before?.snapshot.flags ?? [], after, testimony.cause);
  }

  private note(
    { store_id, order_id }: OrderRef,
    version: number,
    changes: Changes,
    testimony: Testimony,
  ): void {
    const { actor, action, reason = null, source, stamp, cause } = testimony;
    this.audit.push({
      store_id,
      order_id,
      recorded_at: this.work.now,
      actor,
      action,
      reason,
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
    news: Pick<OrderEvent, 'type' | 'changed' | 'order' | 'relocation' | 'journal'>,
    cause: Cause,
  ): void {
    const about = { store_id, order_id, aggregate_version, epoch: EPOCH, occurred_at: this.work.now };
    this.work.publish(orderEvents, { ...about, ...news }, cause);
  }

  /** One command says all that the order asks of the stock, whenever that changes. */
  private tellInventory(ref: OrderRef, sheet: OrderSheet, cause: Cause): void {
    const held = this.current(ref);
    if (!held || !sheet.stock) return;
    const { store_id, order_id, version, snapshot } = held;
    const allocation = this.allocationOf(ref, sheet);
    const lines = stockLinesOf(snapshot, sheet, allocation);
    const { endedAt, changedAt } = sheet.stock;
    const stock_told = lines.length > 0 ? hash('md5', JSON.stringify([lines, endedAt]), 'base64') : null;
    if (stock_told === held.stock_told) return;
    this.revised.set(keyOf(ref), { ...held, stock_told });
    const changed_at =
      endedAt ?? [changedAt, allocation?.moved_at].filter(Boolean).sort().at(-1) ?? this.work.now;
    const order = { version, placed_at: snapshot.placed_at ?? changed_at, changed_at, lines, reservation_id: null };
    this.work.publish(
      inventoryCommands,
      { type: 'order.stock', store_id, order_id, order, reservation: null, relocation: null },
      cause,
    );
  }

  private reportTroubles(ref: OrderRef, standing: Troubles, cause: Cause): void {
    const held = this.current(ref);
    const troubles = Object.keys(standing).length > 0 ? JSON.stringify(standing) : null;
    if (!held || troubles === held.troubles) return;
    this.revised.set(keyOf(ref), { ...held, troubles });
    const before = JSON.parse(held.troubles ?? '{}') as Troubles;
    const verdicts = Object.entries({ ...before, ...standing }).map(([kind, { severity }]) => ({
      kind,
      subject: `order:${ref.order_id}`,
      severity,
      detail: standing[kind]?.detail ?? null,
    }));
    this.findings.push({ storeId: ref.store_id, verdicts, cause });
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
