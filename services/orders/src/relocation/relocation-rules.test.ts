import { sized } from '@sanad/testing';
import fc from 'fast-check';
import { allAt, allocationFields, stillOpen, unitsOf } from '../order/allocation';
import { DestinationPlanner } from '../routing/destination-planner';
import { DEFAULT_POLICY } from '../routing/relocation-policy';
import { StockCoverage } from '../routing/stock-coverage';
import {
  compareAllocation,
  compareQuantities,
  compareQuantitiesOfMove,
  isClearlyUnmoved,
} from './compare-evidence';
import { planDrain } from './plan-moves';
import { checkBaseline, CheckFailure, locate, planMove } from './preflight-checks';

const RUNS = { seed: 20261231, numRuns: sized(500, 20_000) };
const NOON = '2026-03-01T12:00:00.000Z';
const BRANCHES = ['a', 'b', 'c'];
const LINES = [
  { id: '1', quantity: 3 },
  { id: '2', quantity: 2 },
];

const branch = fc.constantFrom(...BRANCHES);
const items = fc.uniqueArray(
  fc.record({ id: fc.constantFrom('1', '2'), quantity: fc.integer({ min: 1, max: 3 }) }),
  { minLength: 1, selector: ({ id }) => id },
);
const move = fc
  .record({ source: branch, destination: branch, items: fc.option(items) })
  .filter(({ source, destination }) => source !== destination);

const countOf = (allocation, line, at) =>
  unitsOf(allocation, LINES).find(({ line_id, branch_id }) => line_id === line && branch_id === at)
    ?.quantity ?? 0;

const after = (moves) =>
  moves.reduce((allocation, move) => planMove(move, allocation, LINES).after ?? allocation, allAt('a'));

function observationOf(allocation, by) {
  const branches = {};
  for (const { branch_id, quantity } of unitsOf(allocation, LINES))
    branches[branch_id] = by === 'shipments' ? (branches[branch_id] ?? 0) + quantity : null;
  return { by, at: NOON, branches };
}

describe('a move', () => {
  it('takes exactly its units from the source to the destination, or is refused because they are not there', () => {
    const property = fc.property(fc.array(move), move, (earlier, asked) => {
      const before = after(earlier);
      const plan = planMove(asked, before, LINES);
      const there = (id) => countOf(before, id, asked.source);
      const wanted = (id) =>
        asked.items ? (asked.items.find((item) => item.id === id)?.quantity ?? 0) : there(id);
      const isPossible =
        LINES.every(({ id }) => wanted(id) <= there(id)) && LINES.some(({ id }) => wanted(id) > 0);
      expect(plan instanceof CheckFailure).toBe(!isPossible);
      for (const { id } of isPossible ? LINES : []) {
        const changes = BRANCHES.map((at) => countOf(plan.after, id, at) - countOf(before, id, at));
        expect(changes).toEqual(
          BRANCHES.map((at) =>
            at === asked.source ? 0 - wanted(id) : at === asked.destination ? wanted(id) : 0,
          ),
        );
      }
    });
    fc.assert(property, RUNS);
  });

  it('is never shown as made when it was not, or as unmoved when it was; and shipments are never unclear', () => {
    const by = fc.constantFrom('shipments', 'branch_filter');
    const property = fc.property(fc.array(move), move, by, by, (earlier, asked, byThen, byNow) => {
      const plan = planMove(asked, after(earlier), LINES);
      if (plan instanceof CheckFailure) return;
      const assess = (now) =>
        compareAllocation(asked, plan, observationOf(plan.before, byThen), observationOf(now, byNow));
      const unclear = byThen === 'shipments' && byNow === 'shipments' ? [] : ['unclear'];
      expect(['unmoved', ...unclear]).toContain(assess(plan.before));
      expect(['moved', ...unclear]).toContain(assess(plan.after));
    });
    fc.assert(property, RUNS);
  });

  it('outlasts an edit of the lines, and gives way to a later observation that names another branch', () => {
    const split = {
      ...after([{ source: 'a', destination: 'b', items: [{ id: '1', quantity: 2 }] }]),
      known_at: NOON,
    };
    expect(allocationFields(split, [{ id: '1', quantity: 1 }])).toEqual({ branch_id: 'b', allocation: null });
    const words = [
      ['c', '2026-03-01T11:00:00.000Z'],
      ['b', '2026-03-01T13:00:00.000Z'],
      ['c', '2026-03-01T13:00:00.000Z'],
    ];
    expect(words.map((word) => stillOpen(split, ...word))).toEqual([split, split, null]);
  });
});

describe('the evidence', () => {
  const WHOLE = { source: 'a', destination: 'b', items: null };
  const listed = (...branches) => ({
    by: 'branch_filter',
    at: NOON,
    branches: Object.fromEntries(branches.map((at) => [at, null])),
  });

  it.each([
    ['a filter that lists every branch', ['a'], ['a', 'b']],
    ['a baseline that did not show the source', [], ['b']],
    ['an order that has gone to a third branch', ['a'], []],
  ])('is unclear with %s', (_name, then, now) => {
    expect(
      compareAllocation(WHOLE, planMove(WHOLE, allAt('a'), LINES), listed(...then), listed(...now)),
    ).toBe('unclear');
  });

  it('takes no parcel of the units that were at the destination already for the rest, nor a filter for lost shipments', () => {
    const part = { ...WHOLE, items: [{ id: '1', quantity: 1 }] };
    const split = after([part]);
    const parcels = { by: 'shipments', branches: { b: 1 } };
    expect([
      compareAllocation(WHOLE, planMove(WHOLE, split, LINES), listed('a', 'b'), parcels),
      compareAllocation(
        part,
        planMove(part, allAt('a'), LINES),
        observationOf(allAt('a'), 'shipments'),
        listed('a', 'b'),
      ),
    ]).toEqual(['unclear', 'unclear']);
  });

  it('does not let a filter that lists every branch overrule what Sanad knows, nor guess at a split', () => {
    expect(locate(listed('a', 'b'), allAt('b'), LINES, 'a')).toEqual(allAt('b'));
    expect(locate({ by: 'shipments', branches: { a: 1, c: 4 } }, allAt('a'), LINES, 'a').question).toBe(5);
  });

  it.each([
    [[12, 8], 'moved'],
    [[8, 12], 'moved'],
    [[10, 10], 'unmoved'],
    [[10, 8], 'unclear'],
    [[null, null], 'unclear'],
  ])(
    'of quantities that went from 10 and 10 to %j is %s, once both are read again',
    (quantities, showing) => {
      const read = ([source, destination], read_at) => {
        const side = (quantity) => ({ items: [{ item: 'x', units: 2, quantity, read_at }] });
        return { stock: { source: side(source), destination: side(destination) } };
      };
      const assess = (readAt) => compareQuantities(read([10, 10], '2026'), read(quantities, readAt), NOON);
      expect([assess('2027'), assess(NOON)]).toEqual([showing, null]);
    },
  );

  it('is clearly unmoved only on two reads, after the settling time, by a kind of read that would have shown it', () => {
    const clear = ({
      earlier = 'unmoved',
      quantities_show = 'unmoved',
      hasSettled = true,
      isProven = false,
    }) =>
      isClearlyUnmoved(
        { allocation_shows: earlier },
        { allocation_shows: 'unmoved', quantities_show },
        { hasSettled, isProven },
      );
    const cases = [
      {},
      { isProven: true, quantities_show: 'moved' },
      { earlier: null },
      { hasSettled: false },
      { quantities_show: 'moved' },
      { quantities_show: null },
    ];
    expect(cases.map(clear)).toEqual([true, true, false, false, false, false]);
  });
});

/** Line 1 takes x and line 2 takes y. `stock` is by branch, then item. */
function coverOf(stock, orders = ['o']) {
  const lines = ['x', 'y'].map((item, at) => ({ id: String(at + 1), parts: [{ item, quantity: 1 }] }));
  const usual = { short: 0, unexplained: 0, difference: 0, relocated: 0, read_at: NOON };
  const balances = Object.entries(stock).flatMap(([location, byItem]) =>
    Object.entries(byItem).map(([item, given]) => ({
      item,
      location,
      ...usual,
      ...(given?.constructor === Object ? given : { available: given }),
    })),
  );
  return new StockCoverage({ swept_at: NOON, orders: orders.map((id) => ({ id, lines })), balances });
}

describe('a baseline', () => {
  it.each([
    [{ unexplained: 50 }, null],
    [{ unexplained: -4, relocated: 2 }, null],
    [
      { unexplained: -5, relocated: 2 },
      { question: 5, cure: 'time' },
    ],
    [{ difference: 1 }, { question: 5, cure: null }],
    [{ read_at: '2026-03-01T10:00:00.000Z' }, { question: 5, cure: 'sweep' }],
  ])('with %j gives %j', (x, expected) => {
    const no = checkBaseline(
      { source: 'a', destination: 'b' },
      { id: 'o', lines: LINES, units: LINES },
      coverOf({ b: { x } }),
      DEFAULT_POLICY,
      NOON,
    );
    expect(no && { question: no.question, cure: no.cure }).toEqual(expected);
  });
});

describe('where to', () => {
  const wanted = (id = 'o') => ({
    order: { id, payment_method: 'cod' },
    city: 'Ar Riyadh',
    source: 'a',
    units: LINES,
  });
  const locationsOf = (stock, facts = {}) =>
    Object.keys(stock).map((id) => ({ id, active: true, ...facts[id] }));

  it('goes by cover, then splits, city and priority, and says why', () => {
    const full = { x: 3, y: null };
    const stock = {
      a: { x: { short: 3 }, y: { short: 2 } },
      noCod: full,
      plain: full,
      first: full,
      near: full,
      part: { x: 3, y: 1 },
      none: {},
    };
    const locations = locationsOf(stock, { noCod: { takes_cod: false }, near: { city_en: 'RIYADH' } });
    const ranked = new DestinationPlanner(
      locations,
      { ...DEFAULT_POLICY, priority: ['first'] },
      coverOf(stock),
    ).rank(wanted());
    expect(ranked.map(({ branch, reasons }) => [branch, ...reasons])).toEqual([
      ['near', 'It has every unit', "It is in the customer's city"],
      ['first', 'It has every unit', "It is the store's choice number 1"],
      ['plain', 'It has every unit'],
      ['part', 'It has 4 of 5 units', 'The order would be split over 2 branches'],
      ['noCod', 'It takes no cash on delivery', 'It has every unit'],
      ['none', 'It has 0 of 5 units'],
    ]);
  });

  it('prefers, of two that cover as much, the one that leaves fewer splits', () => {
    const stock = { a: { x: { short: 2 }, y: { short: 0 } }, b: { x: 1, y: 1 }, c: { x: 2, y: 0 } };
    const ranked = new DestinationPlanner(
      locationsOf(stock),
      { ...DEFAULT_POLICY, priority: ['b'] },
      coverOf(stock),
    ).rank(wanted());
    expect(
      ranked.slice(0, 2).map(({ branch, covers, branches_needed }) => [branch, covers, branches_needed]),
    ).toEqual([
      ['c', 2, 2],
      ['b', 2, 3],
    ]);
  });

  it('drains no more from a branch than it has, and moves all of an order or none', () => {
    const some = fc.record({ x: fc.nat(8), y: fc.nat(8) });
    const property = fc.property(
      fc.record({ b: some, c: some, d: some }),
      fc.boolean(),
      (others, maySplit) => {
        const [stock, ids] = [{ a: {}, ...others }, ['o1', 'o2', 'o3', 'o4']];
        const branches = new DestinationPlanner(locationsOf(stock), DEFAULT_POLICY, coverOf(stock, ids));
        const left = structuredClone(others);
        for (const moves of ids.map((id) => planDrain(branches, wanted(id), maySplit))) {
          if (typeof moves === 'string') continue;
          const units = moves.flatMap(({ destination, items }) =>
            (items ?? LINES).map((relocatedUnits) => ({ ...relocatedUnits, destination })),
          );
          for (const { id, quantity, destination } of units)
            left[destination][id === '1' ? 'x' : 'y'] -= quantity;
          expect([
            units.reduce((sum, { quantity }) => sum + quantity, 0),
            maySplit || moves.length === 1,
          ]).toEqual([5, true]);
        }
        expect(Math.min(...Object.values(left).flatMap(Object.values))).toBeGreaterThanOrEqual(0);
      },
    );
    fc.assert(property, RUNS);
  });
});

it('holds no quantity against a move unless it was read after the move was seen', () => {
  const second = (n) => `2026-03-01T09:00:0${n}.000Z`;
  const branch = ([quantity, read]) => ({
    items: [{ item: '1', units: 3, quantity, read_at: second(read) }],
  });
  const look = (source, destination) => ({
    allocation: { at: second(5) },
    stock: { source: branch(source), destination: branch(destination) },
  });
  const assess = (...reads) => compareQuantitiesOfMove(look([100, 0], [100, 0]), look(...reads), second(1));
  expect([
    assess([100, 2], [97, 4]),
    assess([100, 2], [100, 3]),
    assess([103, 3], [97, 4]),
    assess([100, 6], [97, 7]),
  ]).toEqual([null, null, 'moved', 'unclear']);
});
