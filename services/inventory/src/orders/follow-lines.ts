import type { Reservation, ReservationLine } from '@sanad/contracts';
import { keyOf, type Place } from '../ledger/balance';
import type { Author, Ledger } from '../ledger/ledger';
import { close, NO_LINE, referenceOf, stateOf } from '../reservations/decide-reservation';
import { type Asked, baseOf, type Matched, NOTHING, sumForItem } from './demand';

/** Hands out each item's `totalOf` to the places in turn, each up to what it `lacks`. */
function shareOut<T extends Place>(
  places: T[],
  totalOf: (item: string) => number,
  lacks: (place: T) => number,
): Map<T, number> {
  const left = new Map<string, number>();
  return new Map(
    places.map((place) => {
      const total = left.get(place.item) ?? totalOf(place.item);
      const units = Math.max(0, Math.min(total, lacks(place)));
      left.set(place.item, total - units);
      return [place, units];
    }),
  );
}

/** An order whose reservation was lost gets another. What left under the lost one does not leave again. */
function deduct(asked: Asked, earlier: Reservation[]): void {
  const [lines, targets] = [earlier.flatMap((reservation) => reservation.lines), [...asked.values()]];
  const goneOf = (item: string): number => sumForItem(lines, item, ({ shipped }) => shipped);
  for (const [target, gone] of shareOut(targets, goneOf, ({ shipped }) => shipped)) {
    target.wanted -= gone;
    target.shipped -= gone;
  }
}

/**
 * Makes a reservation hold what its order's lines still want, and lets go what they have shipped. An item's highest
 * total stands, wherever each source says that it left from. These are facts, so stock never refuses them.
 */
export function followLines(
  ledger: Ledger,
  stored: Reservation,
  earlier: Reservation[],
  order: Matched,
  by: Author,
): Reservation {
  const asked = baseOf(ledger.store, order, stored.lines);
  deduct(asked, earlier);
  // A line that matches nothing yet may be what the other items are held for.
  if (order.matches.some(({ unmatched }) => unmatched !== null)) {
    const named = new Set([...asked.values()].map(({ item }) => item));
    for (const { item, location, quantity } of stored.lines.filter((line) => !named.has(line.item)))
      asked.set(keyOf({ item, location }), { item, location, ...NOTHING, wanted: quantity });
  }
  const booked = new Map(stored.lines.map((line) => [keyOf(line), line]));
  const rows = [...new Map<string, Place>([...booked, ...asked])].map(([key, { item, location }]) => ({
    item,
    location,
    was: booked.get(key) ?? NO_LINE,
    target: asked.get(key) ?? NOTHING,
  }));
  type Row = (typeof rows)[number];

  const unshipped = ({ was, target }: Row): number => target.shipped - was.shipped;
  const leaving = shareOut(rows, (item) => sumForItem(rows, item, unshipped), unshipped);
  const shippedOf = (row: Row): number => row.was.shipped + (leaving.get(row) ?? 0);
  const waiting = (row: Row): number => row.target.wanted - shippedOf(row);
  const holding = shareOut(rows, (item) => sumForItem(rows, item, waiting), waiting);

  const isLive = stored.state === 'held' || stored.state === 'used';
  const hasShipped = rows.some((row) => shippedOf(row) > 0);
  if (!hasShipped && ![...holding.values()].some((units) => units > 0))
    return stored.lines.length > 0
      ? close(ledger, stored, 'released', 'Its order wants nothing', by)
      : stored;

  const isAllocated = hasShipped || stored.lines.some(({ allocated }) => allocated > 0);
  const reference = referenceOf(stored);
  const lines = rows.flatMap((row): ReservationLine | [] => {
    const { item, location, was } = row;
    const [balance, shipped] = [ledger.at(row), shippedOf(row)];
    const quantity = isLive ? shipped + (holding.get(row) ?? 0) : Math.max(was.quantity, shipped);
    const [more, gone] = [quantity - was.quantity, shipped - was.shipped];
    if (isLive && more !== 0)
      ledger.recordWithoutChange(
        balance,
        { reason: more > 0 ? 'reservation' : 'release', reference, held: more },
        by,
      );
    if (gone > 0)
      ledger.recordWithoutChange(
        balance,
        { reason: 'sale', reference, units: -gone, held: isLive ? -gone : 0 },
        by,
      );
    const allocated = isLive && isAllocated ? quantity : Math.max(was.allocated, shipped);
    const picked = Math.max(Math.min(was.picked, quantity), shipped);
    return quantity > 0
      ? { item, location, quantity, allocated, picked, shipped, returned: was.returned }
      : [];
  });
  return isLive
    ? { ...stored, lines, state: stateOf(lines), expires_at: isAllocated ? null : stored.expires_at }
    : { ...stored, lines };
}
