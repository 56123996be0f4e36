import { inventoryEvents, type Reservation, type StockLine } from '@sanad/contracts';
import { firstCause } from '@sanad/messaging';
import { keyOf } from '../ledger/balance';
import type { Book } from '../ledger/book';
import type { Author } from '../ledger/ledger';
import { Refusal } from '../refusal';
import { hasLocation, unknownLocation } from '../store-copies/store-copy';
import { StoreTable } from '../store-table';
import { close, decideReservation, type Outcome, type ReservationAsk } from './decide-reservation';

export const MAX_LINES = 200;
export const MAX_TTL_SECONDS = 30 * 86_400;

const EXPIRIES_AT_ONCE = 500;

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

/** The reservations of one transaction. */
class Sheet {
  private readonly changed = new Set<string>();

  private constructor(
    private readonly book: Book,
    readonly held: Map<string, Reservation>,
  ) {}

  static async load(
    book: Book,
    otherItems: string[],
    rest: string,
    ...parameters: unknown[]
  ): Promise<Sheet> {
    const stored = await RESERVATIONS.select(book.work.manager, book.storeId, rest, ...parameters);
    await book.load([...otherItems, ...stored.flatMap(({ lines }) => lines.map(({ item }) => item))]);
    return new Sheet(book, new Map(stored.map((reservation) => [reservation.id, reservation])));
  }

  /** Whoever comes to it first expires it, so that nobody can use one whose time is up. */
  expireOverdue(): void {
    const { ledger } = this.book;
    for (const held of this.held.values()) {
      if (held.state !== 'held' || held.expires_at === null || held.expires_at > ledger.now) continue;
      const by = { actor: 'inventory', cause: firstCause() };
      this.record(close(ledger, held, 'expired', null, by), by);
    }
  }

  record(decided: Reservation, by: Author): Reservation {
    const before = this.held.get(decided.id);
    if (decided === before) return before;
    const reservation = { ...decided, version: decided.version + 1 };
    this.held.set(reservation.id, reservation);
    this.changed.add(reservation.id);
    const event = {
      type: `reservation.${reservation.state === before?.state ? 'changed' : reservation.state}`,
      store_id: this.book.storeId,
      aggregate_version: reservation.version,
      occurred_at: this.book.ledger.now,
      order_id: reservation.order_id,
      stock: null,
      movements: null,
      reservation,
      refusal: null,
    };
    this.book.work.publish(inventoryEvents, event, by.cause);
    return reservation;
  }

  save(): Promise<void> {
    const rows = [...this.changed].flatMap((id) => this.held.get(id) ?? []);
    return RESERVATIONS.upsert(this.book.work.manager, this.book.storeId, rows);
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

/** The API and the commands both come through here. */
export async function serveReservations(
  book: Book,
  asks: { ask: ReservationAsk; by: Author }[],
): Promise<Outcome[]> {
  if (asks.length === 0) return [];
  const items = asks.flatMap(({ ask }) => ask.lines?.map(({ item }) => item) ?? []);
  const ids = asks.map(({ ask }) => ask.id);
  const sheet = await Sheet.load(book, items, 'AND id = ANY ($2)', ids);
  sheet.expireOverdue();
  const outcomes = asks.map(({ ask, by }) => {
    const lines = ask.lines && goodsOf(book, ask.lines);
    if (lines instanceof Refusal) return lines;
    const outcome = decideReservation(book.ledger, sheet.held.get(ask.id), { ...ask, lines }, by);
    return outcome instanceof Refusal ? outcome : sheet.record(outcome, by);
  });
  await sheet.save();
  return outcomes;
}

/** A condition on `store_copies`. */
export const HAS_OVERDUE = `(
  SELECT min(expires_at) FROM reservations WHERE store_id = store_copies.store_id AND state = 'held'
) <= now()`;

export async function expireReservations(book: Book): Promise<boolean> {
  const overdue = `AND state = 'held' AND expires_at <= $2 ORDER BY expires_at LIMIT ${EXPIRIES_AT_ONCE}`;
  const sheet = await Sheet.load(book, [], overdue, book.ledger.now);
  sheet.expireOverdue();
  await sheet.save();
  return sheet.held.size === EXPIRIES_AT_ONCE;
}
