import { sized } from '@sanad/testing';
import fc from 'fast-check';
import { Catalogue } from './catalogue/catalogue';
import { applyCount, weighCount } from './counts/decide-count';
import { unbookedIn } from './extracts/unbooked';
import { keyOf, levelOf, positionOf, shortOf, unitsOf } from './ledger/balance';
import { Ledger } from './ledger/ledger';
import { DELTAS } from './ledger/ledger.store';
import {
  giveUp,
  land,
  noteBaseline,
  pushDifference,
  sendableOf,
  showsPush,
  standingDifference,
  takeOff,
} from './ledger/salla-side';
import { decideMovement, decideTransfer, REASONS } from './movements/decide-movement';
import { bookOrder } from './orders/book-order';
import { matchLine, matchReservedLine } from './orders/match-line';
import { endOfSecond } from './orders/post-order';
import { takeBack } from './orders/returns';
import { Policy } from './policy/policy';
import { Refusal } from './refusal';
import { close, decideReservation, STEPS } from './reservations/decide-reservation';
import { anchor, anchorGapOf, applyRead } from './salla/compare';
import { mirrors, unknownStore } from './store-copies/store-copy';

const RUNS = { seed: 20261231, numRuns: sized(150, 10_000) };
jest.setTimeout(sized(120_000, 600_000));
const BY = { actor: 'test', cause: {} };
const ITEMS = ['1', '2'];
const LOCATIONS = ['10', '20'];
const PLACES = ITEMS.flatMap((item) => LOCATIONS.map((location) => ({ item, location })));

const unitsIn = (movement) => movement.delta - movement.owed_delta;
const effectOf = (movement) => unitsIn(movement) - movement.held_delta - movement.blocked_delta;
const sum = (list, valueOf) => list.reduce((total, one) => total + valueOf(one), 0);

/** A store's stock in memory. Each `turn` is one transaction, a second after the last. */
class Shop {
  clock = Date.parse('2026-03-01T09:00:00Z');
  policy = Policy.DEFAULT;
  catalogue = new Catalogue('2026-01-01T00:00:00.000Z');
  balances = new Map();
  movements = [];
  reservations = new Map();
  orders = new Map();
  store;

  constructor(store) {
    this.store = { ...unknownStore(), locations: LOCATIONS.map((id) => ({ id, active: true })), ...store };
    for (const item of ITEMS) this.catalogue.describe(item);
  }

  tick() {
    return new Date((this.clock += 1000)).toISOString();
  }

  turn(decide) {
    const ledger = new Ledger(this.store, this.policy, this.tick());
    ledger.take([...this.balances.values()], ITEMS);
    const outcome = decide({ ledger, catalogue: this.catalogue });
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

  hear(id, claim) {
    const before = this.orders.get(id);
    if (claim.version < before?.claim.version) return;
    const clues = { store: this.store, catalogue: this.catalogue, mappings: new Map() };
    const match = claim.reservation_id ? matchReservedLine : matchLine;
    const now = {
      claim,
      matches: claim.lines.map((line) => match(line, before?.matches[0], clues, undefined)),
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
    const since = () => sum(this.movementsAt(place), (one) => (one.occurred_at > asOf ? unitsIn(one) : 0));
    const lines = [{ ...place, quantity }];
    this.turn((stock) =>
      applyCount(stock, { id: 'c', lines, asOf }, weighCount(stock, lines, asOf, since), BY),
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
        ([figure, delta]) => sum(movements, (one) => one[delta]) - balance[figure],
      );
      const isChained = movements.every(
        (one, at) =>
          one.seq === at + 1 && one.quantity_after === (movements[at - 1]?.quantity_after ?? 0) + one.delta,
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

const place = fc.constantFrom(...PLACES);
const few = fc.integer({ min: 1, max: 6 });
const lines = fc.uniqueArray(
  fc.tuple(place, few).map(([where, quantity]) => ({ ...where, quantity })),
  { selector: keyOf, minLength: 1 },
);
const id = fc.constantFrom('a', 'b', 'c');
const operation = (op, fields) => fc.record({ op: fc.constant(op), ...fields });
const stepOf = (action) =>
  operation('ask', {
    action,
    id,
    lines: fc.option(
      place.map((where) => [{ ...where, quantity: 1 }]),
      { freq: 3 },
    ),
  });

const claimOf = ({ version, placed_at, changed_at, where, quantity, state }) => ({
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

describe("a ledger's own decisions", () => {
  const operations = fc.array(
    fc.oneof(
      { weight: 3, arbitrary: operation('move', { place, reason: fc.constant('receipt'), delta: few }) },
      operation('move', {
        place,
        reason: fc.constantFrom(...Object.keys(REASONS)),
        delta: fc.integer({ min: -6, max: 6 }),
      }),
      operation('transfer', { place, to: fc.constantFrom(...LOCATIONS), quantity: few }),
      {
        weight: 3,
        arbitrary: operation('ask', { action: fc.constant('reserve'), id, lines, revision: few }),
      },
      { weight: 2, arbitrary: stepOf(fc.constantFrom(...STEPS)) },
      stepOf(fc.constantFrom('release', 'extend')),
      operation('expire', { id }),
      operation('count', { place, quantity: fc.nat(9) }),
      operation('policy', { safety_stock: fc.nat(2), adjustment: fc.integer({ min: -2, max: 2 }) }),
      operation('order', {
        id,
        where: place,
        quantity: few,
        version: few,
        state: fc.constantFrom('open', 'shipped', 'cancelled'),
      }),
    ),
    { maxLength: 60, size: 'max' },
  );

  const DO = {
    move: (shop, { place, ...move }) =>
      shop.turn((stock) => decideMovement(stock, { ...place, ...move, reference: null }, BY)),
    transfer: (shop, { place: { item, location }, to, quantity }) =>
      shop.turn((stock) =>
        decideTransfer(stock, { item, from: location, to, quantity, reference: null }, BY),
      ),
    ask: (shop, ask) => shop.ask(ask),
    expire: (shop, { id }) => {
      const held = shop.reservations.get(id);
      if (held)
        shop.reservations.set(
          id,
          shop.turn(({ ledger }) => close(ledger, held, 'expired', null, BY)),
        );
    },
    count: (shop, { place, quantity }) => {
      shop.count(place, quantity, shop.tick());
      expect(unitsOf(shop.at(place))).toBe(quantity);
    },
    policy: (shop, { safety_stock, adjustment }) => {
      shop.policy = new Policy(1, null, {
        ...Policy.DEFAULT.terms,
        safety_stock,
        rules: [{ item: '1', adjustment }],
      });
      shop.turn(({ ledger }) => shop.balances.forEach((balance) => ledger.conform(balance, BY)));
    },
    order: (shop, order) =>
      shop.hear(order.id, claimOf({ ...order, placed_at: shop.tick(), changed_at: shop.tick() })),
  };

  it('never break a sum or the chain, oversell, or change anything when repeated', () => {
    const outcomes = new Set();
    const property = fc.property(operations, (all) => {
      const shop = new Shop({ stock_owner: 'ledger' });
      for (const where of PLACES.slice(1)) DO.move(shop, { place: where, reason: 'receipt', delta: 9 });
      for (const one of all) {
        const shortBefore = sum([...shop.balances.values()], shortOf);
        const outcome = DO[one.op](shop, one);
        outcomes.add(outcome?.code ?? outcome?.state);
        shop.check();
        if (['move', 'transfer', 'ask', 'expire'].includes(one.op))
          expect(sum([...shop.balances.values()], shortOf)).toBeLessThanOrEqual(shortBefore);
        if (one.op === 'move' || one.op === 'transfer') continue;
        const { length } = shop.movements;
        DO[one.op](shop, one);
        expect(shop.movements).toHaveLength(length);
      }
      for (const reference of ['a', 'b', 'c'].map((one) => `reservation:${one}`)) {
        for (const where of PLACES) {
          const its = shop.movementsAt(where).filter((movement) => movement.reference === reference);
          expect(sum(its, unitsIn)).toBeLessThanOrEqual(0);
        }
      }
    });
    fc.assert(property, RUNS);
    expect([...outcomes]).toEqual(
      expect.arrayContaining([
        'held',
        'used',
        'released',
        'insufficient_stock',
        'reservation_closed',
        'exceeds_reservation',
      ]),
    );
  });

  it('end the same for any order of the edits and the release of a basket', () => {
    const story = fc
      .tuple(fc.array(lines, { minLength: 1, maxLength: 4 }), fc.boolean())
      .chain(([baskets, isReleased]) => {
        const asks = baskets.map((basket, at) => ({ action: 'reserve', lines: basket, revision: at + 1 }));
        const twice = [
          ...asks,
          ...asks,
          ...(isReleased ? [{ action: 'release' }, { action: 'release' }] : []),
        ];
        const arrivals = fc.shuffledSubarray(twice, { minLength: twice.length });
        return fc.tuple(fc.constant(isReleased ? [] : baskets.at(-1)), arrivals);
      });
    const property = fc.property(story, ([last, arrivals]) => {
      const shop = new Shop({ stock_owner: 'ledger' });
      for (const where of PLACES) DO.move(shop, { place: where, reason: 'receipt', delta: 6 });
      for (const ask of arrivals) shop.ask({ id: 'a', ...ask });
      const wanted = (where) => last.find((line) => keyOf(line) === keyOf(where))?.quantity ?? 0;
      expect(PLACES.map((where) => shop.at(where).held)).toEqual(PLACES.map(wanted));
    });
    fc.assert(property, RUNS);
  });
});

describe('an order that a warehouse works on', () => {
  const [ITEM] = ITEMS;
  const [A, B] = LOCATIONS;
  const at = (location) => ({ item: ITEM, location });
  const share = ({ location }) => ({ location, quantity: 1 });
  const isGone = ({ state }) => state === 'shipped';
  const isWanted = ({ state }) => state !== 'cancelled';

  /** The truth about each unit of one line, of which the shop hears late, twice and out of order. */
  class Story {
    shop = new Shop({ stock_owner: 'ledger', pushes_since: '2026-01-01T00:00:00.000Z' });
    shelf = { [A]: 100, [B]: 100 };
    reships = [];
    restocked = [];
    words = [];
    version = 0;
    /** Salla calls the whole order shipped, and the warehouse has yet to say otherwise. */
    isPresumed = false;
    units;
    placed_at;

    constructor(
      quantity,
      public reservation_id = null,
    ) {
      for (const location of LOCATIONS) {
        const time = this.shop.tick();
        const read = {
          quantity: 100,
          at: time,
          answeredAt: time,
          since: 0,
          blur: 0,
          ownUnits: 0,
          sweepStart: time,
        };
        this.shop.turn(({ ledger }) =>
          applyRead(ledger, ledger.at(at(location)), { ...read, ordersThrough: null }, BY),
        );
      }
      this.units = Array.from({ length: quantity }, () => ({ location: A, state: 'open' }));
      if (reservation_id) this.reserve();
      this.placed_at = this.shop.tick();
      this.say();
    }

    reserve() {
      const lines = [{ ...at(A), quantity: this.units.length }];
      for (const action of ['reserve', 'allocate'])
        this.shop.ask({ action, id: this.reservation_id, order_id: 'o', lines });
    }

    get reservation() {
      return this.shop.reservations.get(this.reservation_id);
    }

    say(isSameVersion = false) {
      const rank = ({ state }) => ['shipped', 'open', 'cancelled'].indexOf(state);
      const wanted = this.units.filter(isWanted).length;
      const line = {
        id: '1',
        ...at(A),
        ordered: this.units.length,
        wanted,
        shipped: this.isPresumed ? wanted : this.units.filter(isGone).length,
        allocation: this.units.toSorted((a, b) => rank(a) - rank(b)).map(share),
        reships: this.reships.map((unit) => ({
          location: unit.location,
          wanted: Number(isWanted(unit)),
          shipped: Number(isGone(unit)),
        })),
        returned: this.restocked.length,
        restocked: this.restocked.map(share),
      };
      // Words of one version are told apart only by their order.
      if (isSameVersion) this.flush();
      else this.version++;
      const { version, placed_at, reservation_id } = this;
      this.words.push({ version, placed_at, changed_at: this.shop.tick(), reservation_id, lines: [line] });
    }

    work({ list, pick, change, byApi = false, isSameVersion = false }) {
      const open = this[list].filter(({ state }) => state === 'open');
      const unit = open[pick % open.length];
      if (!unit) return;
      if (byApi) this.flush();
      this.isPresumed &&= list === 'reships';
      if (!isGone(Object.assign(unit, change))) return this.say(isSameVersion);
      this.shelf[unit.location]--;
      if (byApi && this.reservation && list === 'units') {
        const quantity = this.units.filter((one) => isGone(one) && one.location === unit.location).length;
        this.step('ship', unit.location, quantity);
      }
      this.say(isSameVersion);
    }

    step(action, location, quantity) {
      const outcome = this.shop.ask({
        action,
        id: this.reservation_id,
        lines: [{ ...at(location), quantity }],
      });
      expect(outcome).not.toBeInstanceOf(Refusal);
    }

    presume() {
      this.isPresumed = !this.reservation;
      this.say();
    }

    exceed({ location }) {
      if (!this.units.some(isWanted)) return;
      this.units.push({ location, state: 'shipped' });
      this.shelf[location]--;
      this.say();
    }

    reship({ location }) {
      this.reships.push({ location, state: 'open' });
      this.say();
    }

    restock({ location, by }) {
      if (this.restocked.length === [...this.units, ...this.reships].filter(isGone).length) return;
      if (by !== 'order') this.flush();
      const line = this.reservation?.lines.find((one) => one.location === location);
      if (by === 'step' && line?.shipped > line?.returned) this.step('return', location, line.returned + 1);
      if (by === 'hand') expect(this.takeBack(location, 1)).not.toBeInstanceOf(Refusal);
      this.restocked.push({ location });
      this.shelf[location]++;
      this.say();
    }

    takeBack(location, delta) {
      const move = { ...at(location), reason: 'return', delta, reference: 'order:o', salla_applies: false };
      return this.shop.turn((stock) =>
        takeBack(this.shop.accountOf('o'), at(location), delta, (already_booked) =>
          decideMovement(stock, { ...move, already_booked }, BY),
        ),
      );
    }

    count({ location }) {
      if (this.isPresumed) return;
      this.flush();
      this.shop.count(at(location), this.shelf[location], this.shop.tick());
    }

    deliver({ pick, again }) {
      const place = pick % this.words.length;
      const [word] = again ? this.words.slice(place, place + 1) : this.words.splice(place, 1);
      if (!word) return;
      this.shop.hear('o', word);
      const [{ length }, reservation] = [this.shop.movements, this.reservation];
      this.shop.hear('o', word);
      expect([this.shop.movements.length, this.reservation]).toEqual([length, reservation]);
    }

    flush() {
      while (this.words.length > 0) this.deliver({ pick: 0, again: false });
    }

    /** Says a line outright, and gives each location's units and holds. */
    tell(line) {
      this.say();
      Object.assign(this.words.at(-1).lines[0], { allocation: null }, line);
      this.flush();
      this.shop.check();
      return LOCATIONS.flatMap((location) => [
        this.shop.at(at(location)).on_hand,
        this.shop.at(at(location)).held,
      ]);
    }
  }

  const [pick, location] = [fc.nat(100), fc.constantFrom(...LOCATIONS)];
  const work = (change) =>
    operation('work', {
      list: fc.constantFrom('units', 'units', 'reships'),
      pick,
      change,
      byApi: fc.boolean(),
      isSameVersion: fc.boolean(),
    });
  const happenings = fc.array(
    fc.oneof(
      { weight: 3, arbitrary: work(fc.constant({ state: 'shipped' })) },
      work(fc.constant({ state: 'cancelled' })),
      work(fc.record({ location })),
      operation('presume', {}),
      operation('exceed', { location }),
      operation('reship', { location }),
      {
        weight: 2,
        arbitrary: operation('restock', { location, by: fc.constantFrom('order', 'hand', 'step') }),
      },
      operation('count', { location }),
      { weight: 3, arbitrary: operation('deliver', { pick, again: fc.boolean() }) },
    ),
    { maxLength: 30, size: 'max' },
  );

  it.each([
    ["Salla's", null],
    ["another channel's", 'r'],
  ])('ends with the shelves and holds that are true, and pushes only its own part, if it is %s', (_, id) => {
    const property = fc.property(few, happenings, (quantity, all) => {
      const story = new Story(quantity, id);
      for (const happening of all) {
        story[happening.op](happening);
        story.shop.check();
      }
      story.isPresumed = false;
      story.say();
      story.flush();
      const { shop, units, reships, restocked, shelf } = story;
      for (const where of LOCATIONS) {
        const here = (list) => list.filter((unit) => unit.location === where && isWanted(unit));
        expect(shop.at(at(where))).toMatchObject({
          on_hand: shelf[where],
          held: here([...units, ...reships]).filter((unit) => !isGone(unit)).length,
          unsent: here(restocked).length - here(id ? [...units, ...reships] : reships).length,
        });
      }
      if (!id) return;
      const state = units.some((unit) => unit.state === 'open')
        ? 'held'
        : units.some(isGone)
          ? 'used'
          : 'released';
      expect(story.reservation.state).toBe(state);
      expect(story.reservation.lines.filter((line) => line.allocated !== line.quantity)).toEqual([]);
    });
    fc.assert(property, { ...RUNS, numRuns: sized(150, 10_000) });
  });

  const back = (location, quantity) => ({ returned: quantity, restocked: [{ location, quantity }] });

  it('keeps the time of the part that left, when a count has come since Salla called it all shipped', () => {
    const story = new Story(3);
    story.tell({ shipped: 3 });
    story.shop.count(at(A), 99, story.shop.tick());
    expect(story.tell({ shipped: 1 })).toEqual([99, 2, 100, 0]);
  });

  it('restocks no more than left, and takes what came back as proof that it left', () => {
    const story = new Story(3);
    expect(story.tell({ shipped: 2, ...back(B, 3) })).toEqual([98, 1, 102, 0]);
    expect(story.tell({ shipped: 1, ...back(B, 3) })).toEqual([98, 1, 102, 0]);
    expect(story.tell({ shipped: 3, ...back(B, 3) })).toEqual([97, 0, 103, 0]);
    expect(story.takeBack(A, 4)).toMatchObject({ code: 'exceeds_order' });
  });

  it.each([
    [2, 2, 97],
    [2, 1, 97],
    [2, 3, 98],
    [5, 5, 100],
  ])(
    'counts a restock of %i and a return movement of %i once, whichever is first',
    (restocked, moved, shelf) => {
      for (const id of [null, 'r'])
        for (const isMovementFirst of [true, false]) {
          const story = new Story(5, id);
          story.tell({ shipped: 5 });
          if (!isMovementFirst) story.tell({ shipped: 5, ...back(A, restocked) });
          expect(story.takeBack(A, moved)).not.toBeInstanceOf(Refusal);
          expect(story.tell({ shipped: 5, ...back(A, restocked) })).toEqual([shelf, 0, 100, 0]);
          // A corrected inspection takes out only what the movement did not report too.
          expect(story.tell({ shipped: 5 })).toEqual([95 + moved, 0, 100, 0]);
        }
    },
  );

  it('sets a return by hand against the same shelf first', () => {
    const story = new Story(3);
    story.tell({ shipped: 3 });
    story.takeBack(B, 1);
    const restocked = LOCATIONS.map((where) => ({ location: where, quantity: 1 }));
    expect(story.tell({ shipped: 3, restocked })).toEqual([98, 0, 101, 0]);
  });

  it.each([
    ['hand', null],
    ['step', 'r'],
  ])('sets a return by %s against its shelf, when the order has restocked there before', (by, id) => {
    const story = new Story(1, id);
    story.work({ list: 'units', pick: 0, change: { state: 'shipped' } });
    story.restock({ location: B, by: 'order' });
    for (const where of LOCATIONS) story.exceed({ location: where });
    story.restock({ location: B, by });
    story.restock({ location: A, by: 'order' });
    story.deliver({ pick: 1, again: false });
    expect(LOCATIONS.map((where) => story.shop.at(at(where)).on_hand)).toEqual([99, 101]);
  });

  it('restocks an order that was over before the anchor, heard of first after a count', () => {
    const story = new Story(2);
    story.shop.count(at(A), 100, story.shop.tick());
    const [claim] = story.words;
    const long = { placed_at: '2026-02-01T00:00:00.000Z', changed_at: '2026-02-02T00:00:00.000Z' };
    story.shop.hear('o', { ...claim, ...long, lines: [{ ...claim.lines[0], shipped: 2, ...back(A, 1) }] });
    expect(story.shop.at(at(A))).toMatchObject({ on_hand: 101, held: 0, unsent: 1 });
  });

  it('takes back a reship that never left, unless a count has done so', () => {
    const story = new Story(1);
    const reships = (shipped) => LOCATIONS.map((where) => ({ location: where, wanted: 1, shipped }));
    story.tell({ shipped: 1, reships: reships(1) });
    story.shop.count(at(B), 100, story.shop.tick());
    expect(story.tell({ shipped: 1, reships: reships(0) })).toEqual([99, 1, 100, 1]);
  });

  it('counts a unit once that the API and the warehouse ship from different places', () => {
    const story = new Story(2, 'r');
    story.step('ship', A, 1);
    expect(story.tell({ location: B, shipped: 1 })).toEqual([99, 0, 100, 1]);
  });

  it('lets units leave under a released reservation, which holds no more, and not again under the next', () => {
    const story = new Story(3, 'r');
    story.shop.ask({ action: 'release', id: 'r' });
    expect([story.tell({ shipped: 1 }), story.reservation.state]).toEqual([[99, 0, 100, 0], 'released']);
    story.reservation_id = 'r.2';
    story.reserve();
    expect(story.tell({ shipped: 1 })).toEqual([99, 2, 100, 0]);
    expect([story.tell({ shipped: 3 }), story.reservation.state]).toEqual([[97, 0, 100, 0], 'used']);
  });
});

describe('a ledger beside Salla', () => {
  const [WHERE] = PLACES;

  /** The truth, of which the shop hears late, twice and out of order. */
  class World {
    shelf = 1_000;
    inSalla = 1_000;
    edits = 0;
    orders = [];
    words = [];
    queued = null;
    shop;

    constructor(store) {
      this.shop = new Shop(store);
    }

    say(order) {
      order.changed_at = this.shop.tick();
      this.words.push({ id: order.id, claim: claimOf({ ...order, version: ++order.version }) });
    }

    place({ quantity }) {
      const order = { id: String(this.orders.length), where: WHERE, quantity, state: 'open', version: 0 };
      this.orders.push(order);
      this.inSalla -= quantity;
      this.say(Object.assign(order, { placed_at: new Date(this.shop.clock + 1000).toISOString() }));
    }

    end({ pick, state }) {
      const order = this.orders[pick % this.orders.length];
      if (order?.state !== 'open') return;
      if (state === 'shipped') this.shelf -= order.quantity;
      else this.inSalla += order.quantity;
      this.say(Object.assign(order, { state }));
    }

    deliver({ pick, again }) {
      const at = pick % this.words.length;
      const [word] = again ? this.words.slice(at, at + 1) : this.words.splice(at, 1);
      if (word) this.shop.hear(word.id, word.claim);
    }

    edit({ delta }) {
      this.inSalla += delta;
      if (this.isAnchored) this.edits += delta;
      if (!this.isAnchored || this.shop.store.stock_owner === 'salla') this.shelf += delta;
    }

    get isAnchored() {
      return this.shop.balances.get(keyOf(WHERE))?.anchored_at > '';
    }

    /** An order that is first heard of as cancelled may have been so before the anchor. An edit no larger looks the same. */
    get takenForAnchor() {
      const [first, ...later] = this.shop.movements.filter(
        (one) => one.reason === 'anchor' && !one.reference,
      );
      const inDoubt = ({ state, placed_at }) => state === 'cancelled' && placed_at <= first.occurred_at;
      for (const one of later)
        expect(Math.abs(unitsIn(one))).toBeLessThanOrEqual(
          sum(this.orders.filter(inDoubt), (order) => order.quantity),
        );
      return sum(later, unitsIn);
    }

    /** Sales go on between the read and its being booked. */
    read({ meanwhile = 0 } = {}) {
      const { shop } = this;
      const unheard = this.words.map(({ claim }) => Date.parse(claim.placed_at) - 1000);
      const ordersThrough = new Date(Math.min(shop.clock, ...unheard)).toISOString();
      const [quantity, at] = [this.inSalla, new Date(Date.parse(shop.tick()) + 999).toISOString()];
      if (meanwhile > 0) {
        this.place({ quantity: meanwhile });
        this.deliver({ pick: this.words.length - 1 });
      }
      const since = sum(shop.movements, (one) =>
        one.salla_applies && one.occurred_at > at ? effectOf(one) : 0,
      );
      shop.turn(({ ledger }) =>
        applyRead(
          ledger,
          ledger.at(WHERE),
          {
            quantity,
            at,
            answeredAt: at,
            since,
            blur: shop.blurOf(WHERE),
            ordersThrough,
            ownUnits: 0,
            sweepStart: at,
          },
          BY,
        ),
      );
      if (mirrors(shop.store, WHERE.item)) expect(this.level.available).toBe(this.inSalla);
    }

    receive({ quantity }) {
      if (!this.isAnchored) return;
      const move = { ...WHERE, reason: 'receipt', delta: quantity, reference: null };
      if (!(this.shop.turn((stock) => decideMovement(stock, move, BY)) instanceof Refusal))
        this.shelf += quantity;
    }

    count() {
      if (this.isAnchored) this.shop.count(WHERE, this.shelf, this.shop.tick());
    }

    reserve({ id, quantity }) {
      if (this.isAnchored) this.shop.ask({ action: 'reserve', id, lines: [{ ...WHERE, quantity }] });
    }

    finish({ id, action }) {
      const isHeld = this.shop.reservations.get(id)?.state === 'held';
      if (isHeld && this.shop.ask({ action, id }).state === 'used')
        this.shelf -= this.shop.reservations.get(id).lines[0].quantity;
    }

    flip() {
      const { store } = this.shop;
      store.pushes_since = store.pushes_since ? null : this.shop.tick();
      if (!store.pushes_since) giveUp(this.shop.at(WHERE), 'unsent');
    }

    /** Salla drops what it had queued. */
    lose() {
      if (!this.queued?.delta) return;
      this.queued = null;
      giveUp(this.shop.at(WHERE), 'in_flight');
    }

    /** Sends, lets Salla's queue run, or judges: whichever is next. */
    push() {
      const balance = this.shop.at(WHERE);
      if (this.queued?.delta) {
        this.inSalla += this.queued.delta;
        this.queued.delta = 0;
      } else if (this.queued && balance.read_at > this.queued.at && showsPush(balance)) {
        land(balance);
        this.queued = null;
      } else if (!this.queued && sendableOf(balance) !== 0) {
        this.queued = { delta: takeOff(balance), at: this.shop.tick() };
        noteBaseline(balance);
      }
    }

    get level() {
      return levelOf(this.shop.at(WHERE), mirrors(this.shop.store, WHERE.item));
    }

    live(happenings) {
      for (const happening of happenings) {
        this[happening.op](happening);
        this.shop.check();
      }
      while (this.words.length > 0) this.deliver({ pick: 0 });
      for (let round = 0; round < 10; round++) {
        this.read();
        this.push();
      }
      return this.shop.at(WHERE);
    }
  }

  const pick = fc.nat(100);
  const happenings = (...more) =>
    fc.array(
      fc.oneof(
        operation('place', { quantity: few }),
        operation('end', { pick, state: fc.constantFrom('shipped', 'cancelled') }),
        operation('deliver', { pick, again: fc.boolean() }),
        operation('read', { meanwhile: fc.nat(2) }),
        operation('receive', { quantity: few }),
        operation('push', {}),
        ...more,
      ),
      { maxLength: 50, size: 'max' },
    );
  const edit = operation('edit', { delta: fc.integer({ min: -9, max: 9 }) });
  const PUSHING = { stock_owner: 'ledger', pushes_since: '2026-01-01T00:00:00.000Z' };

  it("follows Salla's stock, and labels exactly the dashboard's edits as outside adjustments", () => {
    const property = fc.property(happenings(edit), (all) => {
      const world = new World({ stock_owner: 'salla' });
      world.live(all);
      expect(world.level).toMatchObject({ available: world.inSalla, on_hand: world.shelf, unexplained: 0 });
      const outside = world.shop.movements.filter(({ reason }) => reason === 'outside_adjustment');
      expect(sum(outside, unitsIn) + world.takenForAnchor).toBe(world.edits);
      if (!all.some(({ op }) => op === 'edit')) expect(outside).toEqual([]);
    });
    fc.assert(property, RUNS);
  });

  it('pushes what Salla does not apply itself, once, whenever orders and counts are heard of', () => {
    const property = fc.property(happenings(operation('count', {})), (all) => {
      const world = new World(PUSHING);
      expect(world.live(all)).toMatchObject({ on_hand: world.shelf, unsent: 0, in_flight: 0, difference: 0 });
      expect(world.level.available).toBe(world.inSalla);
    });
    fc.assert(property, RUNS);
  });

  it('keeps its own figure with the switch off, reports what Salla differs by, and anchors once', () => {
    const property = fc.property(happenings(edit), (all) => {
      const world = new World({ stock_owner: 'ledger' });
      const balance = world.live(all);
      expect(balance.on_hand).toBe(world.shelf + world.takenForAnchor);
      expect(standingDifference(balance) + 0).toBe(world.inSalla - positionOf(balance));
      world.shop.turn(({ ledger }) => anchor(ledger, balance, BY));
      expect([world.level.available, anchorGapOf(balance)]).toEqual([world.inSalla, 0]);
    });
    fc.assert(property, RUNS);
  });

  it('reports exactly what Salla differs by as the switch flips and pushes are lost, and one push mends it', () => {
    const more = [
      operation('reserve', { id, quantity: few }),
      operation('finish', { id, action: fc.constantFrom('release', 'ship') }),
      operation('flip', {}),
      operation('lose', {}),
    ];
    const property = fc.property(happenings(...more), (all) => {
      const world = new World(PUSHING);
      const balance = world.live(all);
      expect([balance.on_hand, standingDifference(balance) + 0]).toEqual([
        world.shelf,
        world.inSalla - positionOf(balance),
      ]);
      pushDifference(balance);
      world.live([]);
      expect(world.inSalla).toBe(world.level.available);
    });
    fc.assert(property, RUNS);
  });

  const anchored = (store) => {
    const world = new World(store);
    world.read();
    return world;
  };

  it('does not push the release of a hold that Salla was never told of', () => {
    const world = anchored({ stock_owner: 'ledger' });
    const reserve = { op: 'reserve', id: 'a', quantity: 2 };
    const balance = world.live([reserve, { op: 'flip' }, { op: 'finish', id: 'a', action: 'release' }]);
    expect([world.inSalla, balance.difference, balance.untold]).toEqual([1_000, 0, 0]);
  });

  it('invents no units by anchoring after the push of a hold was lost', () => {
    const balance = anchored(PUSHING).live([
      { op: 'reserve', id: 'a', quantity: 2 },
      { op: 'push' },
      { op: 'lose' },
    ]);
    expect([standingDifference(balance), anchorGapOf(balance)]).toEqual([2, 0]);
  });

  it('dates a shipment again when an earlier word of it comes after a count', () => {
    const world = anchored(PUSHING);
    world.live([{ op: 'place', quantity: 2 }]);
    world.end({ pick: 0, state: 'shipped' });
    world.count();
    const [shipped] = world.words.splice(0);
    world.shop.hear('0', { ...shipped.claim, changed_at: world.shop.tick() });
    expect(world.level.on_hand).toBe(996);
    world.shop.hear('0', shipped.claim);
    expect([world.live([]).on_hand, world.inSalla]).toEqual([998, 998]);
  });

  it('corrects its anchor for an order that was cancelled before it, and first heard of under a later stamp', () => {
    const world = new World({ stock_owner: 'ledger' });
    world.place({ quantity: 2 });
    world.end({ pick: 0, state: 'cancelled' });
    world.read();
    world.words = [{ id: '0', claim: { ...world.words[1].claim, changed_at: world.shop.tick() } }];
    world.shop.clock += 5_000;
    expect(world.live([])).toMatchObject({ on_hand: 1_000, difference: 0 });
  });

  it.each([
    ['open', { on_hand: 1_000, held: 2 }],
    ['cancelled', { on_hand: 1_000, held: 0 }],
  ])('takes back the presumed shipment of a dormant order that is %s after a count', (state, expected) => {
    const world = anchored(PUSHING);
    world.live([{ op: 'place', quantity: 2 }]);
    const [order] = world.orders;
    world.shop.hear('0', claimOf({ ...order, version: ++order.version, state: 'shipped' }));
    expect(world.level.on_hand).toBe(998);
    world.count();
    if (state === 'open') world.say(order);
    else world.end({ pick: 0, state });
    expect(world.live([])).toMatchObject(expected);
    expect(world.inSalla).toBe(world.level.available);
  });

  it("moves a shipped line to its true branch, whatever was counted, and to none that Salla's is not", () => {
    const world = anchored({ stock_owner: 'ledger' });
    world.place({ quantity: 2 });
    const [{ claim }] = world.words;
    const say = (version, line) =>
      world.shop.hear('0', {
        ...claim,
        version,
        changed_at: world.shop.tick(),
        lines: [{ ...claim.lines[0], ...line }],
      });
    say(1, { located_by_filter: true });
    world.count();
    say(2, { located_by_filter: true, shipped: 2 });
    expect(world.level.on_hand).toBe(998);
    say(3, { location: '30', shipped: 2 });
    expect([world.level.on_hand, world.shop.orders.get('0').matches[0].unmatched]).toEqual([
      1_000,
      'location_unknown',
    ]);
  });

  it('takes an order from one branch only, if it shipped from another than Salla first named', () => {
    const world = new World({ stock_owner: 'ledger' });
    const other = { item: WHERE.item, location: '20' };
    world.read();
    world.shop.count(other, 50, world.shop.tick());
    const times = { placed_at: world.shop.tick(), changed_at: world.shop.tick() };
    for (const [version, where] of [WHERE, other].entries())
      world.shop.hear('0', claimOf({ ...times, version, where, quantity: 2, state: 'shipped' }));
    expect([world.level.on_hand, world.shop.at(other).on_hand]).toEqual([1_000, 48]);
    world.shop.check();
  });

  it('counts a new product that was keyed into both once, and its late order too', () => {
    const world = new World({ ...PUSHING, swept_at: '2026-02-01T00:00:00.000Z' });
    world.inSalla = 50;
    world.shop.turn((stock) =>
      decideMovement(stock, { ...WHERE, reason: 'receipt', delta: 50, reference: null }, BY),
    );
    const balance = world.live([{ op: 'place', quantity: 2 }, { op: 'read' }]);
    expect([balance.on_hand, world.level.available, world.inSalla, balance.difference]).toEqual([
      50, 48, 48, 0,
    ]);
  });

  /** The read already has what happened after it was asked for. */
  function readSlowly(world, happening, tookMs) {
    world[happening.op](happening);
    const [at, answeredAt] = [-tookMs, 0].map((ms) => new Date(world.shop.clock + ms).toISOString());
    const read = { quantity: world.inSalla, at, answeredAt, since: 0, ordersThrough: at, ownUnits: 0 };
    const blur = world.shop.blurOf(WHERE);
    world.shop.turn(({ ledger }) =>
      applyRead(ledger, ledger.at(WHERE), { ...read, blur, sweepStart: at }, BY),
    );
    world.deliver({ pick: 0 });
  }

  function wronglyAnchored(tookMs, stock_owner = 'ledger') {
    const world = new World({ stock_owner });
    readSlowly(world, { op: 'place', quantity: 3 }, tookMs);
    expect(world.level.available).toBe(994);
    return world;
  }

  it.each([1, 4_001])('corrects its anchor for an order that a read of %i ms already had', (tookMs) => {
    expect(wronglyAnchored(tookMs).live([])).toMatchObject({ on_hand: 1_000, held: 3, difference: 0 });
  });

  it('corrects its anchor although an order that is yet to be heard of makes a read agree', () => {
    const world = wronglyAnchored(1);
    world.shop.tick();
    const balance = world.live([{ op: 'place', quantity: 3 }, { op: 'read' }]);
    expect(balance).toMatchObject({ on_hand: 1_000, held: 6, difference: 0, anchor_doubt: 0 });
  });

  describe.each(['salla', 'ledger'])('under %s', (owner) => {
    it('takes no sale that a slow read had for an outside change, though an unheard one makes the next read agree', () => {
      const world = new World({ stock_owner: owner });
      world.live([]);
      world.shop.tick();
      readSlowly(world, { op: 'place', quantity: 2 }, 1);
      world.shop.tick();
      world.place({ quantity: 2 });
      world.read();
      expect(world.shop.movements.map(({ reason }) => reason)).not.toContain('outside_adjustment');
      expect(world.shop.at(WHERE).difference).toBe(0);
      expect(world.live([])).toMatchObject({ on_hand: 1_000, held: 4, difference: 0, unexplained: 0 });
    });

    it.each([
      ['hides part of its error', { op: 'place', quantity: 1 }, 4],
      ['hides all of it', { op: 'place', quantity: 3 }, 6],
      ['adds to it', { op: 'end', pick: 0, state: 'cancelled' }, 0],
    ])('corrects its anchor when the next read is slow too, and %s', (_effect, happening, held) => {
      const world = wronglyAnchored(1, owner);
      world.shop.tick();
      readSlowly(world, happening, 1);
      expect(world.live([])).toMatchObject({ on_hand: 1_000, held, difference: 0, anchor_doubt: 0 });
      expect(world.shop.movements.map(({ reason }) => reason)).not.toContain('outside_adjustment');
    });
  });

  it('never takes safety stock or a reservation that Salla was not told of for units', () => {
    const world = new World({ stock_owner: 'ledger' });
    world.shop.policy = new Policy(1, null, { ...Policy.DEFAULT.terms, safety_stock: 5 });
    world.read();
    world.shop.ask({ action: 'reserve', id: 'a', lines: [{ ...WHERE, quantity: 2 }] });
    const balance = world.live([]);
    expect([balance.on_hand, standingDifference(balance), anchorGapOf(balance)]).toEqual([1_000, 7, 0]);
  });

  it('keeps a receipt of a new product that came before its first read, and pushes it', () => {
    const world = new World({ ...PUSHING, swept_at: '2026-02-01T00:00:00.000Z' });
    world.inSalla = 0;
    world.shop.turn((stock) =>
      decideMovement(stock, { ...WHERE, reason: 'receipt', delta: 50, reference: null }, BY),
    );
    expect([world.live([]).on_hand, world.inSalla]).toEqual([50, 50]);
  });

  it('never pushes Salla below zero, and sets the rest against the next receipt', () => {
    const world = new World(PUSHING);
    world.inSalla = 2;
    world.shop.policy = new Policy(1, null, { ...Policy.DEFAULT.terms, safety_stock: 5 });
    expect([world.live([]).unsent, world.inSalla]).toEqual([-3, 0]);
    world.live([{ op: 'receive', quantity: 10 }]);
    expect([world.level.available, world.inSalla]).toEqual([7, 7]);
  });
});
