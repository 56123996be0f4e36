import { Refusal } from '@sanad/refusals';
import { sized } from '@sanad/testing';
import fc from 'fast-check';
import { decideMovement } from '../movements/decide-movement';
import { takeBack } from '../orders/returns';
import { applyRead } from '../salla/compare';
import { BY, few, ITEMS, LOCATIONS, operation, RUNS, Shop } from './shop.test-support';

describe('an order that a warehouse works on', () => {
  const [ITEM] = ITEMS;
  const [A, B] = LOCATIONS;
  const at = (location) => ({ item: ITEM, location });
  const share = ({ location }) => ({ location, quantity: 1 });
  const isGone = ({ state }) => state === 'shipped';
  const isWanted = ({ state }) => state !== 'cancelled';

  /** The truth about each unit of one line, of which the shop learns late, twice and out of order. */
  class Scenario {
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
        const quantity = this.units.filter((item) => isGone(item) && item.location === unit.location).length;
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
      const line = this.reservation?.lines.find((line) => line.location === location);
      if (by === 'step' && line?.shipped > line?.returned) this.step('return', location, line.returned + 1);
      if (by === 'hand') expect(this.takeBack(location, 1)).not.toBeInstanceOf(Refusal);
      this.restocked.push({ location });
      this.shelf[location]++;
      this.say();
    }

    takeBack(location, delta) {
      const move = { ...at(location), reason: 'return', delta, reference: 'order:o', salla_applies: false };
      return this.shop.turn((stock) =>
        takeBack(stock.ledger, this.shop.accountOf('o'), at(location), delta, (already_booked) =>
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
      this.shop.receive('o', word);
      const [{ length }, reservation] = [this.shop.movements, this.reservation];
      this.shop.receive('o', word);
      expect([this.shop.movements.length, this.reservation]).toEqual([length, reservation]);
    }

    flush() {
      while (this.words.length > 0) this.deliver({ pick: 0, again: false });
    }

    /** Says a line outright, and gives each location's units and holds. */
    send(line) {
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
      const timeline = new Scenario(quantity, id);
      for (const happening of all) {
        timeline[happening.op](happening);
        timeline.shop.check();
      }
      timeline.isPresumed = false;
      timeline.say();
      timeline.flush();
      const { shop, units, reships, restocked, shelf } = timeline;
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
      expect(timeline.reservation.state).toBe(state);
      expect(timeline.reservation.lines.filter((line) => line.allocated !== line.quantity)).toEqual([]);
    });
    fc.assert(property, { ...RUNS, numRuns: sized(150, 10_000) });
  });

  const back = (location, quantity) => ({ returned: quantity, restocked: [{ location, quantity }] });

  it('keeps the time of the part that left, when a count has come since Salla called it all shipped', () => {
    const timeline = new Scenario(3);
    timeline.send({ shipped: 3 });
    timeline.shop.count(at(A), 99, timeline.shop.tick());
    expect(timeline.send({ shipped: 1 })).toEqual([99, 2, 100, 0]);
  });

  it('restocks no more than left, and takes what came back as proof that it left', () => {
    const timeline = new Scenario(3);
    expect(timeline.send({ shipped: 2, ...back(B, 3) })).toEqual([98, 1, 102, 0]);
    expect(timeline.send({ shipped: 1, ...back(B, 3) })).toEqual([98, 1, 102, 0]);
    expect(timeline.send({ shipped: 3, ...back(B, 3) })).toEqual([97, 0, 103, 0]);
    expect(timeline.takeBack(A, 4)).toMatchObject({ code: 'exceeds_order' });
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
          const timeline = new Scenario(5, id);
          timeline.send({ shipped: 5 });
          if (!isMovementFirst) timeline.send({ shipped: 5, ...back(A, restocked) });
          expect(timeline.takeBack(A, moved)).not.toBeInstanceOf(Refusal);
          expect(timeline.send({ shipped: 5, ...back(A, restocked) })).toEqual([shelf, 0, 100, 0]);
          // A corrected inspection takes out only what the movement did not report too.
          expect(timeline.send({ shipped: 5 })).toEqual([95 + moved, 0, 100, 0]);
        }
    },
  );

  it('sets a return by hand against the same shelf first', () => {
    const timeline = new Scenario(3);
    timeline.send({ shipped: 3 });
    timeline.takeBack(B, 1);
    const restocked = LOCATIONS.map((where) => ({ location: where, quantity: 1 }));
    expect(timeline.send({ shipped: 3, restocked })).toEqual([98, 0, 101, 0]);
  });

  it.each([
    ['hand', null],
    ['step', 'r'],
  ])('sets a return by %s against its shelf, when the order has restocked there before', (by, id) => {
    const timeline = new Scenario(1, id);
    timeline.work({ list: 'units', pick: 0, change: { state: 'shipped' } });
    timeline.restock({ location: B, by: 'order' });
    for (const where of LOCATIONS) timeline.exceed({ location: where });
    timeline.restock({ location: B, by });
    timeline.restock({ location: A, by: 'order' });
    timeline.deliver({ pick: 1, again: false });
    expect(LOCATIONS.map((where) => timeline.shop.at(at(where)).on_hand)).toEqual([99, 101]);
  });

  it('restocks an order that was over before the anchor, heard of first after a count', () => {
    const timeline = new Scenario(2);
    timeline.shop.count(at(A), 100, timeline.shop.tick());
    const [claim] = timeline.words;
    const long = { placed_at: '2026-02-01T00:00:00.000Z', changed_at: '2026-02-02T00:00:00.000Z' };
    timeline.shop.receive('o', {
      ...claim,
      ...long,
      lines: [{ ...claim.lines[0], shipped: 2, ...back(A, 1) }],
    });
    expect(timeline.shop.at(at(A))).toMatchObject({ on_hand: 101, held: 0, unsent: 1 });
  });

  it('takes back a reship that never left, unless a count has done so', () => {
    const timeline = new Scenario(1);
    const reships = (shipped) => LOCATIONS.map((where) => ({ location: where, wanted: 1, shipped }));
    timeline.send({ shipped: 1, reships: reships(1) });
    timeline.shop.count(at(B), 100, timeline.shop.tick());
    expect(timeline.send({ shipped: 1, reships: reships(0) })).toEqual([99, 1, 100, 1]);
  });

  it('counts a unit once that the API and the warehouse ship from different places', () => {
    const timeline = new Scenario(2, 'r');
    timeline.step('ship', A, 1);
    expect(timeline.send({ location: B, shipped: 1 })).toEqual([99, 0, 100, 1]);
  });

  it('lets units leave under a released reservation, which holds no more, and not again under the next', () => {
    const timeline = new Scenario(3, 'r');
    timeline.shop.ask({ action: 'release', id: 'r' });
    expect([timeline.send({ shipped: 1 }), timeline.reservation.state]).toEqual([
      [99, 0, 100, 0],
      'released',
    ]);
    timeline.reservation_id = 'r.2';
    timeline.reserve();
    expect(timeline.send({ shipped: 1 })).toEqual([99, 2, 100, 0]);
    expect([timeline.send({ shipped: 3 }), timeline.reservation.state]).toEqual([[97, 0, 100, 0], 'used']);
  });
});
