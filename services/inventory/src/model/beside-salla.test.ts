import { Refusal } from '@sanad/refusals';
import fc from 'fast-check';
import { keyOf, positionOf } from '../ledger/balance';
import { levelOf } from '../ledger/ledger';
import { Policy } from '../ledger/policy';
import {
  giveUp,
  land,
  noteBaseline,
  pushDifference,
  sendableOf,
  showsPush,
  standingDifference,
  takeOff,
} from '../ledger/salla-side';
import { decideMovement } from '../movements/decide-movement';
import { anchor, anchorGapOf, applyRead } from '../salla/compare';
import { mirrors } from '../store-copy/store-copy';
import {
  BY,
  claimOf,
  effectOf,
  few,
  id,
  operation,
  PLACES,
  RUNS,
  Shop,
  sum,
  unitsIn,
} from './shop.test-support';

describe('a ledger beside Salla', () => {
  const [WHERE] = PLACES;

  /** The truth, of which the shop learns late, twice and out of order. */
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
      if (word) this.shop.receive(word.id, word.claim);
    }

    edit({ delta }) {
      this.inSalla += delta;
      if (this.isAnchored) this.edits += delta;
      if (!this.isAnchored || this.shop.store.stock_owner === 'salla') this.shelf += delta;
    }

    get isAnchored() {
      return this.shop.balances.get(keyOf(WHERE))?.anchored_at > '';
    }

    /** An order that is first learned of as cancelled may have been so before the anchor. An edit no larger looks the same. */
    get takenForAnchor() {
      const [first, ...later] = this.shop.movements.filter(
        (movement) => movement.reason === 'anchor' && !movement.reference,
      );
      const inDoubt = ({ state, placed_at }) => state === 'cancelled' && placed_at <= first.occurred_at;
      for (const item of later)
        expect(Math.abs(unitsIn(item))).toBeLessThanOrEqual(
          sum(this.orders.filter(inDoubt), (order) => order.quantity),
        );
      return sum(later, unitsIn);
    }

    /** Sales go on between the read and its being booked. */
    read({ meanwhile = 0 } = {}) {
      const { shop } = this;
      const unreported = this.words.map(({ claim }) => Date.parse(claim.placed_at) - 1000);
      const ordersThrough = new Date(Math.min(shop.clock, ...unreported)).toISOString();
      const [quantity, at] = [this.inSalla, new Date(Date.parse(shop.tick()) + 999).toISOString()];
      if (meanwhile > 0) {
        this.place({ quantity: meanwhile });
        this.deliver({ pick: this.words.length - 1 });
      }
      const since = sum(shop.movements, (item) =>
        item.salla_applies && item.occurred_at > at ? effectOf(item) : 0,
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

  it('reports exactly what Salla differs by as the switch flips and pushes are lost, and one push corrects it', () => {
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

  it.each([
    ['more ship than were sold', { ordered: 3, wanted: 3, shipped: 3 }, 997],
    ['some are cancelled only in Sanad', { wanted: 1, shipped: 1 }, 999],
  ])('brings Salla to the shelf if %s', (_, line, shelf) => {
    const world = anchored(PUSHING);
    world.place({ quantity: 2 });
    const [{ claim }] = world.words;
    world.live([]);
    const lines = [{ ...claim.lines[0], ...line, sold: 2 }];
    world.shop.receive('0', { ...claim, version: 2, changed_at: world.shop.tick(), lines });
    expect([world.live([]).on_hand, world.inSalla]).toEqual([shelf, shelf]);
  });

  it.each([
    ['a sweep has classified it', []],
    ['a sweep has only just seen it', [{ op: 'receive', quantity: 8 }]],
  ])('counts a delivery once that was entered in Salla too, if %s', (_, atOnce) => {
    const world = anchored(PUSHING);
    world.live([{ op: 'edit', delta: 5 }, { op: 'read' }, ...atOnce, { op: 'push' }]);
    const balance = world.live(atOnce.length > 0 ? [] : [{ op: 'receive', quantity: 8 }]);
    expect([balance.on_hand, world.inSalla, balance.difference]).toEqual([1_008, 1_008, 0]);
  });

  it('confirms the next push after a late cancellation made a push seem applied too early', () => {
    const world = anchored(PUSHING);
    world.live([{ op: 'place', quantity: 2 }]);
    const balance = world.live([
      { op: 'receive', quantity: 2 },
      { op: 'push' },
      { op: 'end', pick: 0, state: 'cancelled' },
      { op: 'read' },
      { op: 'push' },
      { op: 'receive', quantity: 1 },
      { op: 'push' },
      { op: 'push' },
    ]);
    expect(balance).toMatchObject({ on_hand: 1_003, in_flight: 0, difference: 0 });
    expect(world.inSalla).toBe(1_003);
  });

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
    world.shop.receive('0', { ...shipped.claim, changed_at: world.shop.tick() });
    expect(world.level.on_hand).toBe(996);
    world.shop.receive('0', shipped.claim);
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
    world.shop.receive('0', claimOf({ ...order, version: ++order.version, state: 'shipped' }));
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
      world.shop.receive('0', {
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
      world.shop.receive('0', claimOf({ ...times, version, where, quantity: 2, state: 'shipped' }));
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
