import type { Reservation, StockLine } from '@sanad/contracts';
import { type Cause, firstCause } from '@sanad/messaging';
import { Refusal, refuse } from '@sanad/refusals';
import { isSallaItem } from '@sanad/salla';
import { keyOf } from '../ledger/balance';
import type { Author } from '../ledger/ledger';
import type { StockBatch } from '../stock/stock-batch';
import { hasLocation, unknownLocation } from '../store-copy/store-copy';
import { close, decideReservation, type Outcome, type ReservationAsk } from './decide-reservation';
import { countReservation, countShortage } from './reservation-metrics';
import { RESERVATIONS, sallaOrdersAmong } from './reservations.store';

export const MAX_LINES = 200;
export const MAX_TTL_SECONDS = 30 * 86_400;

/** The reservations of one transaction. The API and the commands both come through here. */
export class ReservationBatch {
  private readonly changed = new Set<string>();
  /** Those of the asks' orders that are Salla's, and so hold their own stock. */
  private readonly sallaOrders = new Set<string | null>();

  private constructor(
    private readonly batch: StockBatch,
    readonly stored: Map<string, Reservation>,
  ) {}

  /** Expires those that are overdue, so that nobody can use one whose time is up. */
  static async over(
    batch: StockBatch,
    stored: Reservation[],
    otherItems: string[] = [],
  ): Promise<ReservationBatch> {
    await batch.load([...otherItems, ...stored.flatMap(({ lines }) => lines.map(({ item }) => item))]);
    const reservations = new ReservationBatch(
      batch,
      new Map(stored.map((reservation) => [reservation.id, reservation])),
    );
    for (const existing of stored) {
      if (existing.state !== 'held' || existing.expires_at === null || existing.expires_at > batch.ledger.now)
        continue;
      const by = { actor: 'inventory', cause: firstCause() };
      reservations.record(close(batch.ledger, existing, 'expired', null, by), by);
    }
    return reservations;
  }

  static async open(batch: StockBatch, ids: string[], otherItems: string[] = []): Promise<ReservationBatch> {
    return ReservationBatch.over(batch, await RESERVATIONS.find(batch, 'id', ids), otherItems);
  }

  static async openFor(batch: StockBatch, asks: ReservationAsk[]): Promise<ReservationBatch> {
    const items = asks.flatMap(({ lines }) => lines?.map(({ item }) => item) ?? []);
    const ids = asks.map(({ id }) => id);
    const reservations = await ReservationBatch.open(batch, ids, items);
    // Salla's ids are digits, so the orders that Sanad places cost no query.
    const orderIds = asks.flatMap(({ action, order_id }) =>
      action === 'reserve' && order_id !== null && /^\d+$/.test(order_id) ? order_id : [],
    );
    for (const id of await sallaOrdersAmong(batch, orderIds)) reservations.sallaOrders.add(id);
    return reservations;
  }

  /** If no location can fill a new basket, the refusal is that of the first choice. */
  serve(ask: ReservationAsk, by: Author): Outcome {
    const outcome = this.decide(ask, by);
    if (!(outcome instanceof Refusal) || ask.action !== 'reserve') return outcome;
    // Each of the store's locations is tried once at most, however long the list is.
    for (const location of new Set(this.stored.has(ask.id) ? [] : ask.alternatives)) {
      if (!hasLocation(this.batch.store, location)) continue;
      const lines = ask.lines?.map((line) => ({ ...line, location })) ?? null;
      const there = this.decide({ ...ask, lines }, by);
      if (!(there instanceof Refusal)) return there;
    }
    if (outcome.code === 'insufficient_stock') countShortage(this.batch);
    return outcome;
  }

  save(): Promise<void> {
    const rows = [...this.changed].flatMap((id) => this.stored.get(id) ?? []);
    return RESERVATIONS.upsert(this.batch, rows);
  }

  private decide(ask: ReservationAsk, by: Author): Outcome {
    const lines = ask.lines && goodsOf(this.batch, ask.lines);
    if (lines instanceof Refusal) return lines;
    // An item of the user's own, such as packaging, is not among what Salla's order holds.
    if (
      this.sallaOrders.has(ask.order_id) &&
      !this.stored.has(ask.id) &&
      lines?.some(({ item }) => isSallaItem(item))
    )
      return refuse('salla_order_holds_stock', { order: String(ask.order_id) });
    const outcome = decideReservation(this.batch.ledger, this.stored.get(ask.id), { ...ask, lines }, by);
    return outcome instanceof Refusal ? outcome : this.record(outcome, by);
  }

  /** Takes a reservation's next version, and publishes it. */
  record(decided: Reservation, by: Author): Reservation {
    const before = this.stored.get(decided.id);
    if (decided === before) return before;
    const reservation = { ...decided, version: decided.version + 1 };
    const { id, state, order_id, version } = reservation;
    this.stored.set(id, reservation);
    this.changed.add(id);
    if (state !== before?.state) countReservation(this.batch, reservation);
    const type = `reservation.${state === before?.state ? 'changed' : state}`;
    this.batch.publish(type, { aggregate_version: version, order_id, reservation }, by.cause);
    return reservation;
  }
}

/** A bundle becomes its components, and lines of the same item and location become one. */
function goodsOf({ store, catalog }: StockBatch, lines: StockLine[]): StockLine[] | Refusal {
  const goods = new Map<string, StockLine>();
  for (const [at, { item, location, quantity }] of lines.entries()) {
    if (!hasLocation(store, location)) return unknownLocation(`lines.${at}.location`, location);
    const parts = catalog.partsOf(item);
    if (!parts)
      return refuse('bundle_components_unknown', {
        field: `lines.${at}.item`,
        product: catalog.nameOf(item),
      });
    for (const part of parts) {
      const key = keyOf({ item: part.item, location });
      const total = (goods.get(key)?.quantity ?? 0) + quantity * part.quantity;
      goods.set(key, { item: part.item, location, quantity: total });
    }
  }
  return [...goods.values()];
}

export async function serveReservations(
  batch: StockBatch,
  asks: { ask: ReservationAsk; by: Author }[],
): Promise<Outcome[]> {
  const reservations = await ReservationBatch.openFor(
    batch,
    asks.map(({ ask }) => ask),
  );
  const outcomes = asks.map(({ ask, by }) => reservations.serve(ask, by));
  await reservations.save();
  return outcomes;
}

export async function expireReservations(batch: StockBatch, ids: string[]): Promise<void> {
  await (await ReservationBatch.open(batch, ids)).save();
}

/** Publishes the reservations unchanged, under new versions. */
export async function republishReservations(batch: StockBatch, stored: Reservation[], cause: Cause) {
  const raised = stored.map((reservation) => ({ ...reservation, version: reservation.version + 1 }));
  for (const reservation of raised) {
    const { version: aggregate_version, order_id } = reservation;
    const event = { aggregate_version, order_id, reservation, republished: true };
    batch.publish('reservation.changed', event, cause);
  }
  await RESERVATIONS.upsert(batch, raised);
  return raised;
}
