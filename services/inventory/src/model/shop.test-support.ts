import { Refusal } from '@sanad/refusals';
import { sized } from '@sanad/testing';
import fc from 'fast-check';
import { Catalog } from '../catalog/catalog';
import { applyCount, assessCount } from '../counts/decide-count';
import { unbookedIn } from '../extracts/unbooked';
import { keyOf } from '../ledger/balance';
import { Ledger } from '../ledger/ledger';
import { DELTAS } from '../ledger/ledger.store';
import { Policy } from '../ledger/policy';
import { bookOrder } from '../orders/book-order';
import { matchLine, matchReservedLine } from '../orders/match-line';
import { endOfSecond } from '../orders/post-order';
import { decideReservation } from '../reservations/decide-reservation';
import { unknownStore } from '../store-copy/store-copy';

export const RUNS = { seed: 20261231, numRuns: sized(150, 10_000) };
jest.setTimeout(sized(120_000, 1_200_000));

export const BY = { actor: 'test', cause: {} };
export const ITEMS = ['1', '2'];
export const LOCATIONS = ['10', '20'];
export const PLACES = ITEMS.flatMap((item) => LOCATIONS.map((location) => ({ item, location })));

export const unitsIn = (movement) => movement.delta - movement.owed_delta;
export const effectOf = (movement) => unitsIn(movement) - movement.held_delta - movement.blocked_delta;
export const sum = (list, valueOf) => list.reduce((total, item) => total + valueOf(item), 0);

/** A store's stock in memory. Each `turn` is one transaction, a second after the last. */
export class Shop {
  clock = Date.parse('2026-03-01T09:00:00Z');
  policy = Policy.DEFAULT;
  catalog = new Catalog('2026-01-01T00:00:00.000Z');
  balances = new Map();
  movements = [];
  reservations = new Map();
  orders = new Map();
  store;

  constructor(store) {
    this.store = { ...unknownStore(), locations: LOCATIONS.map((id) => ({ id, active: true })), ...store };
    for (const item of ITEMS) this.catalog.describe(item);
  }

  tick() {
    return new Date((this.clock += 1000)).toISOString();
  }

  turn(decide) {
    const ledger = new Ledger(this.store, this.policy, this.catalog, this.tick());
    ledger.take([...this.balances.values()], ITEMS);
    const outcome = decide({ ledger, catalog: this.catalog });
    if (outcome instanceof Refusal) expect(ledger.touched.size).toBe(0);
    for (const [balance, { movements }] of ledger.touched) {
      ledger.planPush(balance);
      balance.version++;
      this.balances.set(keyOf(balance), balance);
      this.movements.push(...movements);
    }
    return outcome;
  }

  at(place) {
    return this.turn(({ ledger }) => ledger.at(place));
  }

  blurOf(place) {
    const { suspect_at, suspect_until } = this.balances.get(keyOf(place)) ?? {};
    const isMeanwhile = ({ salla_applies, reference, occurred_at }) =>
      salla_applies && reference && suspect_at < occurred_at && occurred_at <= endOfSecond(suspect_until);
    return sum(this.movementsAt(place).filter(isMeanwhile), (movement) => Math.abs(effectOf(movement)));
  }

  movementsAt(place) {
    return this.movements.filter((movement) => keyOf(movement) === keyOf(place));
  }

  ask(ask) {
    const whole = { order_id: null, revision: 1, lines: null, ttl_seconds: 900, reason: 'why', ...ask };
    const outcome = this.turn(({ ledger }) =>
      decideReservation(ledger, this.reservations.get(ask.id), whole, BY),
    );
    if (!(outcome instanceof Refusal)) this.reservations.set(ask.id, outcome);
    return outcome;
  }

  receive(id, claim) {
    const before = this.orders.get(id);
    if (claim.version < before?.claim.version) return;
    const context = { store: this.store, catalog: this.catalog, mappings: new Map() };
    const match = claim.reservation_id ? matchReservedLine : matchLine;
    const now = {
      claim,
      matches: claim.lines.map((line) => match(line, before?.matches[0], context, undefined)),
    };
    const account = this.turn((stock) =>
      bookOrder(stock, id, this.accountOf(id), { last: before, now }, BY.cause),
    );
    this.orders.set(id, { ...account, ...now });
    expect(unbookedIn(this.store, this.orders.get(id))).toEqual([]);
    for (const reservation of account.reservations) this.reservations.set(reservation.id, reservation);
  }

  accountOf(id) {
    const reservations = [...this.reservations.values()].filter(({ order_id }) => order_id === id);
    return { totals: [], reships: [], restocks: [], ...this.orders.get(id), reservations };
  }

  count(place, quantity, asOf) {
    const since = () => sum(this.movementsAt(place), (item) => (item.occurred_at > asOf ? unitsIn(item) : 0));
    const lines = [{ ...place, quantity }];
    this.turn((stock) =>
      applyCount(stock, { id: 'c', lines, asOf }, assessCount(stock, lines, asOf, since), BY),
    );
  }

  check() {
    const holds = [
      ...[...this.reservations.values()].flatMap(({ state, lines }) =>
        state === 'held' ? lines.map((line) => ({ ...line, held: line.quantity - line.shipped })) : [],
      ),
      ...[...this.orders.values()].flatMap(({ totals, reships }) => [...totals, ...reships]),
    ];
    for (const balance of this.balances.values()) {
      const movements = this.movementsAt(balance);
      const sums = Object.entries(DELTAS).map(
        ([figure, delta]) => sum(movements, (item) => item[delta]) - balance[figure],
      );
      const isChained = movements.every(
        (movement, at) =>
          movement.seq === at + 1 &&
          movement.quantity_after === (movements[at - 1]?.quantity_after ?? 0) + movement.delta,
      );
      const { on_hand, held, blocked, owed } = balance;
      const isSound =
        sums.every((off) => off === 0) &&
        isChained &&
        held === sum(holds, (hold) => (keyOf(hold) === keyOf(balance) ? hold.held : 0)) &&
        Math.min(on_hand, held, blocked, owed, on_hand - blocked) >= 0 &&
        (owed === 0 || on_hand === blocked);
      if (!isSound) throw new Error(`Unsound: ${JSON.stringify({ balance, movements })}`);
    }
  }
}

export const claimOf = ({ version, placed_at, changed_at, where, quantity, state }) => ({
  version,
  placed_at,
  changed_at,
  lines: [
    {
      id: '1',
      ...where,
      ordered: quantity,
      wanted: state === 'cancelled' ? 0 : quantity,
      shipped: state === 'shipped' ? quantity : 0,
      returned: 0,
    },
  ],
});

export const few = fc.integer({ min: 1, max: 6 });
export const id = fc.constantFrom('a', 'b', 'c');
export const operation = (op, fields) => fc.record({ op: fc.constant(op), ...fields });
