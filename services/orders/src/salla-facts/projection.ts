import { Inject, Injectable } from '@nestjs/common';
import type { Instant, ReadReason } from '@sanad/contracts';
import type { Cause, UnitOfWork } from '@sanad/messaging';
import { ORDER_MISSING } from '@sanad/salla';
import { askForRead } from '../core/ask-for-read';
import { OrderBook } from '../core/order-book';
import type { OrderSheet } from '../core/order-sheet';
import { wantsNothing } from '../core/order-stock';
import { keyOf, type OrderRef } from '../core/orders.store';
import type { Concerned, Observed, ReviewAction, SallaOrders } from '../core/salla-orders';
import { ORDERS_SETTINGS, type OrdersSettings } from '../orders-settings';
import type { StatusMap } from './activity';
import { addObservation } from './merge-facts';
import { detailsReason, raisesDoubt, recheckReason, reviewInMs, type Standing } from './read-policy';
import { type HeldFacts, SallaFactsStore, type SettledFacts } from './salla-facts.store';
import { sheetFromFacts } from './sheet-from-facts';
import { statusMapsOf } from './status-maps.store';

const latest = (held: Instant | null, seen: Instant): Instant => (held !== null && held > seen ? held : seen);

const earliest = (held: Instant | null, seen: Instant | null): Instant | null =>
  held !== null && (seen === null || held < seen) ? held : seen;

function withObservation(
  held: HeldFacts | undefined,
  { store_id, order_id, observation }: Observed,
): HeldFacts | undefined {
  const { event, source, observed_at, stamp, proves, fields } = observation;
  if (event === ORDER_MISSING) return held && { ...held, missing_at: latest(held.missing_at, observed_at) };
  const {
    found_at = null,
    missing_at = null,
    listed = false,
    shipped_at = null,
    called_off_at = null,
  } = held ?? {};
  return {
    store_id,
    order_id,
    facts: addObservation(held?.facts, observation),
    found_at: source === 'read' ? latest(found_at, observed_at) : found_at,
    missing_at,
    listed: listed || source === 'list',
    shipped_at: earliest(shipped_at, proves.shipped ? stamp : null),
    called_off_at: earliest(called_off_at, wantsNothing(fields.stage) ? stamp : null),
  };
}

/** The orders of one transaction: their facts, what follows from them, and the reads that they call for. */
class Batch {
  private readonly settled = new Map<string, SettledFacts>();
  private readonly reads = new Map<string, OrderRef & { reason: ReadReason; cause: Cause }>();

  constructor(
    private readonly work: UnitOfWork,
    readonly book: OrderBook,
    readonly held: Map<string, HeldFacts>,
    private readonly statusMaps: Map<string, StatusMap>,
    private readonly recheckMs: number,
  ) {}

  derive(order: HeldFacts): { sheet: OrderSheet; standing: Standing } {
    const { now } = this.work;
    const missing = (order.missing_at ?? '') > (order.found_at ?? '');
    const statusMap = this.statusMaps.get(order.store_id) ?? {};
    const derived = sheetFromFacts(order.order_id, order.facts, {
      statusMap,
      missing,
      now,
      shippedAt: order.shipped_at,
      calledOffAt: order.called_off_at,
    });
    const inMs = reviewInMs(derived.standing, order.order_id, this.recheckMs);
    this.held.set(keyOf(order), order);
    this.settled.set(keyOf(order), {
      ...order,
      review_at: inMs === null ? null : new Date(Date.parse(now) + inMs).toISOString(),
      listable:
        !missing && (order.listed || !derived.sheet.progress.draft) && derived.standing.stage !== 'deleted',
    });
    return derived;
  }

  ask({ store_id, order_id }: OrderRef, reason: ReadReason | null, cause: Cause): void {
    const ref = { store_id, order_id };
    if (reason !== null && this.reads.get(keyOf(ref))?.reason !== 'needed')
      this.reads.set(keyOf(ref), { ...ref, reason, cause });
  }

  async save(store: SallaFactsStore): Promise<void> {
    await this.book.save();
    await store.save(this.work.manager, [...this.settled.values()]);
    for (const read of this.reads.values())
      if (this.book.storeOf(read)?.readable) askForRead(this.work, read, read.reason, read.cause);
  }
}

/** Turns what Salla has said into orders. */
@Injectable()
export class Projection implements SallaOrders {
  constructor(
    private readonly store: SallaFactsStore,
    @Inject(ORDERS_SETTINGS) private readonly settings: OrdersSettings,
  ) {}

  async observe(work: UnitOfWork, observed: Observed[]): Promise<void> {
    const batch = await this.open(work, observed);
    for (const seen of observed) {
      const before = batch.held.get(keyOf(seen));
      const order = withObservation(before, seen);
      if (!order) continue;
      const { observation, cause } = seen;
      const { event, source, stamp } = observation;
      const { sheet, standing } = batch.derive(order);
      batch.book.revise(order, sheet, { actor: 'salla', action: event, source, stamp, cause });
      // A read never asks for another.
      if (source === 'read') continue;
      const isInDoubt =
        sheet.terms.flags.includes('missing_in_salla') || (before && raisesDoubt(before.facts, observation));
      batch.ask(order, isInDoubt ? 'needed' : detailsReason(standing), cause);
    }
    await batch.save(this.store);
  }

  /** Derives orders again because time has passed, which also rechecks them, or because their status map, allocation or parcels have changed. */
  async review(work: UnitOfWork, orders: Concerned[], action: ReviewAction): Promise<void> {
    const batch = await this.open(work, orders);
    const by =
      action === 'shipment.changed'
        ? { actor: 'shipments', source: 'event' }
        : { actor: 'orders', source: 'policy' };
    for (const [key, { cause }] of new Map(orders.map((one) => [keyOf(one), one]))) {
      const order = batch.held.get(key);
      if (!order) continue;
      const { sheet, standing } = batch.derive(order);
      batch.book.reviseIfChanged(order, sheet, { ...by, action, stamp: null, cause });
      const recheck = action === 'order.reviewed' ? recheckReason(standing) : null;
      batch.ask(order, detailsReason(standing) ?? recheck, cause);
    }
    await batch.save(this.store);
  }

  private async open(work: UnitOfWork, refs: OrderRef[]): Promise<Batch> {
    const book = await OrderBook.open(work, refs);
    const held = await this.store.load(work.manager, refs);
    return new Batch(work, book, held, await statusMapsOf(work.manager, refs), this.settings.recheckMs);
  }
}
