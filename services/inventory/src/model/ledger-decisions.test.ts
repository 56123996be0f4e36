import fc from 'fast-check';
import { keyOf, shortOf, unitsOf } from '../ledger/balance';
import { Policy } from '../ledger/policy';
import { decideMovement, decideTransfer, REASONS } from '../movements/decide-movement';
import { close, STEPS } from '../reservations/decide-reservation';
import {
  BY,
  claimOf,
  few,
  id,
  LOCATIONS,
  operation,
  PLACES,
  RUNS,
  Shop,
  sum,
  unitsIn,
} from './shop.test-support';

const place = fc.constantFrom(...PLACES);
const lines = fc.uniqueArray(
  fc.tuple(place, few).map(([where, quantity]) => ({ ...where, quantity })),
  { selector: keyOf, minLength: 1 },
);
const stepOf = (action) =>
  operation('ask', {
    action,
    id,
    lines: fc.option(
      place.map((where) => [{ ...where, quantity: 1 }]),
      { freq: 3 },
    ),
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
      const stored = shop.reservations.get(id);
      if (stored)
        shop.reservations.set(
          id,
          shop.turn(({ ledger }) => close(ledger, stored, 'expired', null, BY)),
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
      shop.receive(order.id, claimOf({ ...order, placed_at: shop.tick(), changed_at: shop.tick() })),
  };

  it('never break a sum or the chain, oversell, or change anything when repeated', () => {
    const outcomes = new Set();
    const property = fc.property(operations, (all) => {
      const shop = new Shop({ stock_owner: 'ledger' });
      for (const where of PLACES.slice(1)) DO.move(shop, { place: where, reason: 'receipt', delta: 9 });
      for (const item of all) {
        const shortBefore = sum([...shop.balances.values()], shortOf);
        const outcome = DO[item.op](shop, item);
        outcomes.add(outcome?.code ?? outcome?.state);
        shop.check();
        if (['move', 'transfer', 'ask', 'expire'].includes(item.op))
          expect(sum([...shop.balances.values()], shortOf)).toBeLessThanOrEqual(shortBefore);
        if (item.op === 'move' || item.op === 'transfer') continue;
        const { length } = shop.movements;
        DO[item.op](shop, item);
        expect(shop.movements).toHaveLength(length);
      }
      for (const reference of ['a', 'b', 'c'].map((item) => `reservation:${item}`)) {
        for (const where of PLACES) {
          const context = shop.movementsAt(where).filter((movement) => movement.reference === reference);
          expect(sum(context, unitsIn)).toBeLessThanOrEqual(0);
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
    const timeline = fc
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
    const property = fc.property(timeline, ([last, arrivals]) => {
      const shop = new Shop({ stock_owner: 'ledger' });
      for (const where of PLACES) DO.move(shop, { place: where, reason: 'receipt', delta: 6 });
      for (const ask of arrivals) shop.ask({ id: 'a', ...ask });
      const wanted = (where) => last.find((line) => keyOf(line) === keyOf(where))?.quantity ?? 0;
      expect(PLACES.map((where) => shop.at(where).held)).toEqual(PLACES.map(wanted));
    });
    fc.assert(property, RUNS);
  });
});
