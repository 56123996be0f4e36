import type { Reservation } from '@sanad/contracts';
import { Refusal, refuse } from '@sanad/refusals';
import { keyOf, type Place } from '../ledger/balance';
import type { Author, Ledger } from '../ledger/ledger';
import { type Asked, NOTHING, sumForItem } from './demand';
import type { Booked, Departure, Restock } from './order-record';

/** All that is booked for an order, with the reservations that have held it. */
export type Account = Booked & { reservations: Reservation[] };

/** Whoever reports a return marks it on these, so that the next to report it finds it counted. */
export const departuresOf = ({ reservations, totals, reships }: Account): Departure[] => [
  ...reservations.flatMap(({ lines }) => lines),
  ...totals,
  ...reships,
];

export const backOf = (account: Account, item: string): number =>
  sumForItem(departuresOf(account), item, ({ returned }) => returned);

const awayOf = (account: Account, item: string): number =>
  sumForItem(departuresOf(account), item, ({ shipped, returned }) => shipped - returned);

/** The rows of an item, with those at the same location first. */
const nearestFirst = <T extends Place>(rows: T[], { item, location }: Place): T[] =>
  rows
    .filter((row) => row.item === item)
    .sort((a, b) => Number(b.location === location) - Number(a.location === location));

/** A reservation's lines go first, since its `return` step sees nothing else.  */
export function markReturned(account: Account, place: Place, units: number): void {
  const { reservations, totals, reships } = account;
  const reserved = reservations.flatMap(({ lines }) => lines);
  for (const kind of [reserved, totals, reships]) {
    for (const departure of nearestFirst<Departure>(kind, place)) {
      const back = Math.min(units, departure.shipped - departure.returned);
      departure.returned += back;
      if (kind === reserved && back > 0) restockAt(account, departure).marked += back;
      units -= back;
    }
  }
}

/** Units that came back had left, whatever is said later. Raises what is asked until it covers them. */
export function coverReturned(before: Account, base: Asked, reships: Asked): void {
  if (!departuresOf(before).some(({ returned }) => returned > 0)) return;
  const reserved = before.reservations.flatMap(({ lines }) => lines);
  const kinds: [Departure[], Asked][] = [
    [before.totals, base],
    [before.reships, reships],
  ];
  for (const [booked, asked] of kinds) {
    for (const { item, location, shipped } of booked) {
      const rows = [...reserved, ...base.values(), ...reships.values()];
      const left = sumForItem(rows, item, (row) => row.shipped);
      const target = asked.get(keyOf({ item, location })) ?? { item, location, ...NOTHING };
      const more = Math.min(backOf(before, item) - left, shipped - target.shipped);
      if (more > 0) asked.set(keyOf(target), { ...target, shipped: target.shipped + more });
    }
  }
}

function restockAt({ restocks }: Account, { item, location }: Place): Restock {
  const known = restocks.find((restock) => restock.item === item && restock.location === location);
  const restock = known ?? { item, location, reported: 0, by_hand: 0, marked: 0, matched: 0 };
  if (!known) restocks.push(restock);
  return restock;
}

/** A reservation's lines go last, as they were marked first. */
function unmarkReturned(account: Account, place: Place, units: number): void {
  const reserved = account.reservations.flatMap(({ lines }) => lines);
  for (const kind of [account.reships, account.totals, reserved]) {
    for (const departure of nearestFirst<Departure>(kind, place)) {
      const gone = Math.min(units, departure.returned);
      departure.returned -= gone;
      if (kind === reserved && gone > 0) {
        const restock = restockAt(account, departure);
        restock.marked = Math.max(0, restock.marked - gone);
      }
      units -= gone;
    }
  }
}

/**
 * Takes off the shelf what the order restocked and no longer reports, because its return was corrected. It is dated now,
 * so that no count can keep a unit that has since been written off. What somebody else took back stays.
 */
export function undoRestocks(
  ledger: Ledger,
  account: Account,
  asked: Asked,
  reference: string,
  by: Author,
): void {
  for (const restock of account.restocks) {
    const { item, reported, matched } = restock;
    const surplus =
      sumForItem(account.restocks, item, (other) => other.reported) -
      sumForItem(asked.values(), item, ({ wanted }) => wanted);
    const units = Math.min(surplus, reported - (asked.get(keyOf(restock))?.wanted ?? 0));
    if (units <= 0) continue;
    const booked = Math.min(units, reported - matched);
    restock.reported -= units;
    restock.matched -= units - booked;
    if (booked === 0) continue;
    ledger.recordWithoutChange(ledger.at(restock), { reason: 'correction', reference, units: -booked }, by);
    unmarkReturned(account, restock, booked);
  }
}

/** Books what the order reports beyond what is back already. It is dated now, or an earlier count would swallow it. */
export function postRestocks(
  ledger: Ledger,
  account: Account,
  asked: Asked,
  reference: string,
  by: Author,
): void {
  const reportedOf = (item: string): number => sumForItem(account.restocks, item, ({ reported }) => reported);
  const pairs = [...asked.values()].map((target) => ({ target, restock: restockAt(account, target) }));
  const settle = (
    limitOf: (restock: Restock) => number,
    apply: (restock: Restock, units: number) => void,
  ): void => {
    for (const { target, restock } of pairs) {
      const { item } = target;
      // Units that a later report puts on another shelf are not new.
      const fresh = sumForItem(asked.values(), item, ({ wanted }) => wanted) - reportedOf(item);
      const units = Math.min(fresh, target.wanted - restock.reported, limitOf(restock));
      if (units <= 0) continue;
      restock.reported += units;
      apply(restock, units);
    }
  };
  const unreported = ({ item }: Place): number => backOf(account, item) - reportedOf(item);
  const lines = account.reservations.flatMap((reservation) => reservation.lines);
  const unmatchedAt = (restock: Restock): number => {
    const there = lines.filter(({ location }) => location === restock.location);
    const byStep = sumForItem(there, restock.item, ({ returned }) => returned) - restock.marked;
    return restock.by_hand + byStep - restock.matched;
  };
  const match = (restock: Restock, units: number): void => void (restock.matched += units);

  // What somebody else took back is the same units: first those on the same shelf, then those on any.
  settle((restock) => Math.min(unreported(restock), unmatchedAt(restock)), match);
  settle(unreported, match);
  settle(
    ({ item }) => awayOf(account, item),
    (place, units) => {
      const salla_may_restock = account.reservations.length === 0;
      ledger.recordWithoutChange(
        ledger.at(place),
        { reason: 'return', reference, units, salla_may_restock },
        by,
      );
      markReturned(account, place, units);
    },
  );
}

/** Notes that somebody else has now reported `units` of the order's restocks too.  */
function matchRestocks({ restocks }: Account, place: Place, units: number): void {
  for (const restock of nearestFirst(restocks, place)) {
    const matched = Math.min(units, restock.reported - restock.matched);
    restock.matched += matched;
    units -= matched;
  }
}

/**
 * Lets `post` take back units of an order, wherever they come in, unless that is more than have left. Those that the
 * order has restocked, and no earlier movement has reported, are the same units: `post` is told how many to leave out.
 */
export function takeBack<T>(
  ledger: Ledger,
  account: Account | undefined,
  place: Place,
  units: number,
  post: (alreadyBooked: number) => T,
): T | Refusal {
  const away = account ? awayOf(account, place.item) : 0;
  const restocked = sumForItem(
    account?.restocks ?? [],
    place.item,
    ({ reported, by_hand }) => reported - by_hand,
  );
  const alreadyBooked = Math.max(0, Math.min(units, restocked));
  if (units - alreadyBooked > away)
    return refuse('stock_return_exceeds_shipped', { away, ...ledger.names(place) });
  const posted = post(alreadyBooked);
  if (account && !(posted instanceof Refusal)) {
    matchRestocks(account, place, alreadyBooked);
    markReturned(account, place, units - alreadyBooked);
    restockAt(account, place).by_hand += units;
  }
  return posted;
}
