import { Inject, Injectable } from '@nestjs/common';
import {
  type Instant,
  type OrderObservation,
  type ReadReason,
  salesChannelOf,
  type SallaPayment,
} from '@sanad/contracts';
import type { Cause, UnitOfWork } from '@sanad/messaging';
import { ORDER_MISSING } from '@sanad/salla';
import { forEachInSlices } from '@sanad/workers';
import { OrderBatch } from '../../../lifecycle/order-batch';
import { type ChangedOrder, OrderRecomputer, type OrderSource } from '../../../lifecycle/order-recomputer';
import { actionNamed, type AuditAction } from '../../../order/audit-action';
import { type AuditContext, automaticChange } from '../../../order/audit-context';
import type { ChannelOrder } from '../../../order/channel-order';
import { erasePayloads, Erasures } from '../../../order/erasures.store';
import { earliest, latest } from '../../../order/instants';
import { wantsNothing } from '../../../order/order-stock';
import { awaitCreation, keyOf, type OrderRef } from '../../../order/orders.store';
import { addReferences } from '../../../order/references.store';
import { requestOrderRead } from '../../../order/request-order-read';
import { ORDERS_SETTINGS, type OrdersSettings } from '../../../orders-settings';
import { orderReference } from '../../order-reference';
import { addObservation, mergedFields, withoutDetails } from '../merge/merge-facts';
import { claimOf } from '../merge/status-evidence';
import type { StatusMap } from './activity';
import { channelOrderFromFacts, placedAtOf } from './channel-order-from-facts';
import { detailsReason, raisesDoubt, type ReadState, recheckReason, reviewInMs } from './read-policy';
import { loadFacts, saveFacts, type SettledFacts, type StoredFacts } from './salla-facts.store';
import { keepPayments, paymentsOf } from './salla-payments.store';
import { statusMapsOf } from './status-maps.store';

function withObservation(
  stored: StoredFacts | undefined,
  { store_id, order_id }: OrderRef,
  observation: OrderObservation,
): StoredFacts | undefined {
  const { event, source, observed_at, stamp, fields } = observation;
  if (event === ORDER_MISSING)
    return stored && { ...stored, missing_at: latest(stored.missing_at, observed_at) };
  const { found_at = null, missing_at = null, called_off_at = null, checked_at = null } = stored ?? {};
  const facts = addObservation(stored?.facts, observation);
  const claims = [observation, ...(stored?.facts.observations ?? [])];
  const stampsThatSay = (shipped: boolean) =>
    claims.filter((seen) => claimOf(seen, 'shipped') === shipped).map((seen) => seen.stamp);
  const unshipped_at = latest(stored?.unshipped_at, ...stampsThatSay(false));
  return {
    store_id,
    order_id,
    facts,
    found_at: source === 'read' ? latest(found_at, observed_at) : found_at,
    missing_at,
    listed: stored?.listed === true || source === 'list',
    shipped_at: earliest(
      ...[stored?.shipped_at, ...stampsThatSay(true)].filter((at) => (at ?? '') >= (unshipped_at ?? '')),
    ),
    called_off_at: earliest(called_off_at, wantsNothing(fields.stage) ? stamp : null),
    unshipped_at,
    checked_at,
  };
}

/** The orders of one transaction: their facts, what follows from them, and the reads that they call for. */
class FactsBatch {
  private readonly settled = new Map<string, SettledFacts>();
  private readonly reads = new Map<string, OrderRef & { reason: ReadReason; cause: Cause }>();

  constructor(
    readonly batch: OrderBatch,
    readonly stored: Map<string, StoredFacts>,
    private readonly payments: Map<string, SallaPayment[]>,
    private readonly statusMaps: Map<string, StatusMap>,
    private readonly erasures: Erasures,
    private readonly recheckMs: number,
  ) {}

  revise(given: StoredFacts, audit: AuditContext): { channelOrder: ChannelOrder; readState: ReadState } {
    const order = this.withoutErased(given, audit.cause);
    const { now } = this.batch.work;
    const missing = (order.missing_at ?? '') > (order.found_at ?? '');
    const derived = channelOrderFromFacts(order.order_id, order.facts, this.batch.journal(order), {
      statusMap: this.statusMaps.get(order.store_id) ?? {},
      payments: this.payments.get(keyOf(order)) ?? [],
      missing,
      now,
      connectedAt: this.batch.storeOf(order)?.connected_at.toISOString(),
      checkedAt: order.checked_at,
      shippedAt: order.shipped_at,
      calledOffAt: order.called_off_at,
    });
    this.batch.revise(order, derived.channelOrder, audit);
    const inMs = reviewInMs(derived.readState, order.order_id, this.recheckMs);
    this.stored.set(keyOf(order), order);
    this.settled.set(keyOf(order), {
      ...order,
      review_at: inMs === null ? null : new Date(Date.parse(now) + inMs).toISOString(),
      check_at: derived.checkAt(),
      listable:
        !missing &&
        (order.listed || !derived.channelOrder.progress.draft) &&
        derived.readState.stage !== 'deleted',
    });
    return derived;
  }

  ask({ store_id, order_id }: OrderRef, reason: ReadReason | null, cause: Cause): void {
    const ref = { store_id, order_id };
    if (reason !== null && this.reads.get(keyOf(ref))?.reason !== 'needed')
      this.reads.set(keyOf(ref), { ...ref, reason, cause });
  }

  async save(): Promise<void> {
    const { work } = this.batch;
    await saveFacts(work.manager, [...this.settled.values()]);
    for (const read of this.reads.values())
      if (this.batch.storeOf(read)?.readable) requestOrderRead(work, read, read.reason, read.cause);
  }

  private withoutErased(order: StoredFacts, cause: Cause): StoredFacts {
    if (this.erasures.isEmpty) return order;
    const [fields, known] = [mergedFields(order.facts), this.batch.current(order)?.snapshot];
    if (!this.erasures.covers({ ...order, customer_id: fields.customer_id }, placedAtOf(fields)))
      return order;
    if (!known || !this.erasures.covers({ ...order, customer_id: known.customer_id }, known.placed_at))
      erasePayloads(this.batch.work, order, cause);
    return { ...order, facts: withoutDetails(order.facts) };
  }
}

/** Merges Salla's observations (webhooks, list rows and reads) into each order's facts, and derives the order from them. */
@Injectable()
export class Projection implements OrderSource {
  constructor(
    @Inject(ORDERS_SETTINGS) private readonly settings: OrdersSettings,
    recomputer: OrderRecomputer,
  ) {
    recomputer.addSource(this);
  }

  /** Returns how many of the payments were new or changed. */
  async observe(work: UnitOfWork, observed: ObservedOrder[]): Promise<number> {
    const alone = observed.filter(({ observation, order_id }) => !observation && order_id !== '');
    if (alone.length > 0) await awaitCreation(work.manager, alone, observed);
    const batch = await OrderBatch.open(work, observed);
    const change = await saveObservedPayments(work, observed);
    const facts = await this.open(batch, observed);
    const unreported = new Set(change.map(keyOf));
    await forEachInSlices(observed, (seen) => {
      const { observation, payment, cause } = seen;
      const before = facts.stored.get(keyOf(seen));
      if (!observation) {
        if (!before || !unreported.delete(keyOf(seen))) return;
        const [action, stamp] = [actionNamed(`${payment?.kind ?? ''}.seen`), payment?.at ?? null];
        const { readState } = facts.revise(before, {
          actor: 'salla',
          action,
          source: 'payments',
          stamp,
          cause,
        });
        if (readState.needsDetails) facts.ask(before, 'recheck', cause);
        return;
      }
      const order = withObservation(before, seen, observation);
      if (!order) return;
      const { event, source, stamp } = observation;
      const audit = { actor: 'salla', action: actionNamed(event), source, stamp, cause };
      const { channelOrder, readState } = facts.revise(order, audit);
      // A read never triggers another read.
      if (source === 'read') return;
      const isInDoubt =
        channelOrder.terms.flags.includes('missing_in_salla') ||
        readState.isSetBack ||
        (before && raisesDoubt(before.facts, observation));
      facts.ask(order, isInDoubt ? 'needed' : detailsReason(readState), cause);
    });
    await facts.save();
    await batch.save();
    return change.length;
  }

  async observeCheck(
    work: UnitOfWork,
    ref: OrderWithCause,
    { startedAt, payments }: PaymentCheck,
  ): Promise<void> {
    const batch = await OrderBatch.open(work, [ref]);
    // Dated as the check is, or what it has just read would call for another.
    const read = payments.map((payment) => ({ ...ref, payment: { ...payment, seen_at: startedAt } }));
    const change = read.length > 0 ? await keepPayments(work.manager, read) : [];
    const facts = await this.open(batch, [ref]);
    const order = facts.stored.get(keyOf(ref));
    if (!order) return;
    const audit = automaticChange('payments.checked', ref.cause);
    facts.revise(
      { ...order, checked_at: latest(order.checked_at, startedAt) },
      change.length > 0 ? { ...audit, actor: 'salla', source: 'payments' } : audit,
    );
    await facts.save();
    await batch.save();
  }

  /** Recomputes orders from their stored facts. With `rechecks`, those that are due for it are also read. */
  async review(
    work: UnitOfWork,
    orders: OrderWithCause[],
    { action, rechecks }: { action: AuditAction; rechecks: boolean },
  ): Promise<void> {
    const batch = await OrderBatch.open(work, orders);
    const touched = orders.map(({ cause, ...ref }) => ({ ...ref, audit: automaticChange(action, cause) }));
    await this.recompute(batch, touched, rechecks);
    await batch.save();
  }

  async recompute(batch: OrderBatch, touched: ChangedOrder[], rechecks = false): Promise<void> {
    const own = touched.filter((ref) => {
      const order = batch.current(ref)?.snapshot;
      return order && salesChannelOf(order).ownsOrder;
    });
    if (own.length === 0) return;
    const facts = await this.open(batch, own);
    for (const { audit, ...ref } of own) {
      const order = facts.stored.get(keyOf(ref));
      if (!order) continue;
      const { readState } = facts.revise(order, audit);
      facts.ask(order, detailsReason(readState) ?? (rechecks ? recheckReason(readState) : null), audit.cause);
    }
    await facts.save();
  }

  private async open(batch: OrderBatch, refs: (OrderRef & Partial<ObservedOrder>)[]): Promise<FactsBatch> {
    const { manager } = batch.work;
    const stored = await loadFacts(manager, refs);
    const payments = await paymentsOf(manager, refs);
    const erasable = refs
      .filter((ref) => batch.storeOf(ref)?.has_erasures)
      .map((ref) => ({
        ...ref,
        customer_id: ref.observation?.fields.customer_id ?? batch.current(ref)?.snapshot.customer_id ?? null,
      }));
    const erasures = await Erasures.concerning(manager, erasable);
    const statusMaps = await statusMapsOf(manager, refs);
    return new FactsBatch(batch, stored, payments, statusMaps, erasures, this.settings.recheckMs);
  }
}

/** Stores the observed payments, and returns the order of each that was new or changed. */
async function saveObservedPayments({ manager }: UnitOfWork, observed: ObservedOrder[]): Promise<OrderRef[]> {
  const received = observed.flatMap(({ store_id, order_id, payment }) =>
    payment ? { store_id, order_id, payment } : [],
  );
  if (received.length === 0) return [];
  const change = await keepPayments(manager, received);
  const invoices = received.flatMap(({ payment: { number }, ...ref }) =>
    number === null ? [] : orderReference(ref, 'salla', 'invoice', number),
  );
  await addReferences(manager, invoices);
  return change;
}

export interface OrderWithCause extends OrderRef {
  cause: Cause;
}

export interface ObservedOrder extends OrderWithCause {
  observation: OrderObservation | null;
  payment: SallaPayment | null;
}

/** What a read of one order's history and transactions found. */
export interface PaymentCheck {
  startedAt: Instant;
  payments: SallaPayment[];
}
