import type { Reservation, StockLine } from '@sanad/contracts';
import { firstCause } from '@sanad/messaging';
import { isSallaItem } from '@sanad/salla';
import type { EntityManager } from 'typeorm';
import { keyOf } from '../ledger/balance';
import type { Book } from '../ledger/book';
import type { Author } from '../ledger/ledger';
import { ORDER_STOCK } from '../orders/order-record';
import { Refusal } from '../refusal';
import { hasLocation, unknownLocation } from '../store-copies/store-copy';
import { StoreTable } from '../store-table';
import { close, decideReservation, type Outcome, type ReservationAsk } from './decide-reservation';
import { countReservation, countShortage } from './reservation-metrics';

export const MAX_LINES = 200;
export const MAX_TTL_SECONDS = 30 * 86_400;

export const EXPIRIES_AT_ONCE = 500;

export const RESERVATIONS = new StoreTable<Reservation>('reservations', ['id'], {
  id: 'text',
  order_id: 'text',
  version: 'int',
  revision: 'int',
  state: 'text',
  lines: 'json',
  expires_at: 'timestamptz',
  extended_by: 'text',
  reason: 'text',
  policy_version: 'int',
  created_at: 'timestamptz',
});

/** The reservations of one transaction. The API and the commands both come through here. */
export class Sheet {
  private readonly changed = new Set<string>();
  /** Those of the asks' orders that are Salla's, and so hold their own stock. */
  private readonly sallaOrders = new Set<string | null>();

  private constructor(
    private readonly book: Book,
    readonly held: Map<string, Reservation>,
  ) {}

  /** Expires those that are overdue, so that nobody can use one whose time is up. */
  static async over(book: Book, stored: Reservation[], otherItems: string[] = []): Promise<Sheet> {
    await book.load([...otherItems, ...stored.flatMap(({ lines }) => lines.map(({ item }) => item))]);
    const sheet = new Sheet(book, new Map(stored.map((reservation) => [reservation.id, reservation])));
    for (const held of stored) {
      if (held.state !== 'held' || held.expires_at === null || held.expires_at > book.ledger.now) continue;
      const by = { actor: 'inventory', cause: firstCause() };
      sheet.record(close(book.ledger, held, 'expired', null, by), by);
    }
    return sheet;
  }

  static async open(book: Book, ids: string[], otherItems: string[] = []): Promise<Sheet> {
    return Sheet.over(book, await RESERVATIONS.find(book.work.manager, book.storeId, 'id', ids), otherItems);
  }

  static async openFor(book: Book, asks: ReservationAsk[]): Promise<Sheet> {
    const items = asks.flatMap(({ lines }) => lines?.map(({ item }) => item) ?? []);
    const sheet = await Sheet.open(
      book,
      asks.map(({ id }) => id),
      items,
    );
    // Salla's ids are digits, so the orders that Sanad places cost no query.
    const orderIds = asks.flatMap(({ action, order_id }) =>
      action === 'reserve' && order_id !== null && /^\d+$/.test(order_id) ? order_id : [],
    );
    for (const order of await ORDER_STOCK.find(book.work.manager, book.storeId, 'order_id', orderIds))
      if (!order.claim.reservation_id && order.totals.length > 0) sheet.sallaOrders.add(order.order_id);
    return sheet;
  }

  /** If no location can fill a new basket, the refusal is that of the first choice. */
  serve(ask: ReservationAsk, by: Author): Outcome {
    const outcome = this.decide(ask, by);
    if (!(outcome instanceof Refusal) || ask.action !== 'reserve') return outcome;
    // Each of the store's locations is tried once at most, however long the list is.
    for (const location of new Set(this.held.has(ask.id) ? [] : ask.alternatives)) {
      if (!hasLocation(this.book.store, location)) continue;
      const there = this.decide(
        { ...ask, lines: ask.lines?.map((line) => ({ ...line, location })) ?? null },
        by,
      );
      if (!(there instanceof Refusal)) return there;
    }
    if (outcome.about.shortages) countShortage(this.book);
    return outcome;
  }

  save(): Promise<void> {
    const rows = [...this.changed].flatMap((id) => this.held.get(id) ?? []);
    return RESERVATIONS.upsert(this.book.work.manager, this.book.storeId, rows);
  }

  private decide(ask: ReservationAsk, by: Author): Outcome {
    const lines = ask.lines && goodsOf(this.book, ask.lines);
    if (lines instanceof Refusal) return lines;
    // An item of the user's own, such as packaging, is not among what Salla's order holds.
    if (
      this.sallaOrders.has(ask.order_id) &&
      !this.held.has(ask.id) &&
      lines?.some(({ item }) => isSallaItem(item))
    )
      return new Refusal(
        'held_by_order',
        `Order ${String(ask.order_id)} is Salla's, and Sanad holds its stock already. For more units, reserve with no order_id`,
      );
    const outcome = decideReservation(this.book.ledger, this.held.get(ask.id), { ...ask, lines }, by);
    return outcome instanceof Refusal ? outcome : this.record(outcome, by);
  }

  /** Takes a reservation's next version, and publishes it. */
  record(decided: Reservation, by: Author): Reservation {
    const before = this.held.get(decided.id);
    if (decided === before) return before;
    const reservation = { ...decided, version: decided.version + 1 };
    const { id, state, order_id, version } = reservation;
    this.held.set(id, reservation);
    this.changed.add(id);
    if (state !== before?.state) countReservation(this.book, reservation);
    const type = `reservation.${state === before?.state ? 'changed' : state}`;
    this.book.publish(type, { aggregate_version: version, order_id, reservation }, by.cause);
    return reservation;
  }
}

/** A bundle becomes its components, and lines of the same item and location become one. */
function goodsOf({ store, catalogue }: Book, lines: StockLine[]): StockLine[] | Refusal {
  const goods = new Map<string, StockLine>();
  for (const [at, { item, location, quantity }] of lines.entries()) {
    if (!hasLocation(store, location)) return unknownLocation(`lines.${at}.location`, location);
    const parts = catalogue.partsOf(item);
    if (!parts) return Refusal.invalid(`lines.${at}.item`, 'is a bundle whose components are not all known');
    for (const part of parts) {
      const key = keyOf({ item: part.item, location });
      goods.set(key, {
        item: part.item,
        location,
        quantity: (goods.get(key)?.quantity ?? 0) + quantity * part.quantity,
      });
    }
  }
  return [...goods.values()];
}

export async function serveReservations(
  book: Book,
  asks: { ask: ReservationAsk; by: Author }[],
): Promise<Outcome[]> {
  const sheet = await Sheet.openFor(
    book,
    asks.map(({ ask }) => ask),
  );
  const outcomes = asks.map(({ ask, by }) => sheet.serve(ask, by));
  await sheet.save();
  return outcomes;
}

/** A condition on `store_copies`. */
export interface Overdue {
  store_id: string;
  ids: string[];
}

/** `condition` is SQL on `reservations`. */
export function overdueReservations(manager: EntityManager, condition: string): Promise<Overdue[]> {
  return manager.query(
    `SELECT store_id, array_agg(id) AS ids FROM store_copies, LATERAL (
       SELECT id FROM reservations WHERE store_id = store_copies.store_id AND state = 'held' AND expires_at <= $1 AND ${condition}
       ORDER BY expires_at LIMIT ${EXPIRIES_AT_ONCE}
     ) AS overdue GROUP BY store_id`,
    [new Date()],
  );
}

export async function expireReservations(book: Book, ids: string[]): Promise<void> {
  await (await Sheet.open(book, ids)).save();
}
