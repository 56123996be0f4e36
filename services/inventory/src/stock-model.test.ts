import { sized } from '@sanad/testing';
import fc from 'fast-check';
import { misbookedOf } from './ledger/allowances';
import { standingDifference } from './ledger/salla-side';
import { RealStore } from './model/real-store.test-support';
import { few, LOCATIONS, operation, RUNS, sum } from './model/shop.test-support';

// These check against the real shelf. The files in `model/` check the ledger's own rules.

const PUSHING = { stock_owner: 'ledger', pushes_since: '2026-01-01T00:00:00.000Z' };
const [pick, location, lost] = [fc.nat(100), fc.constantFrom(...LOCATIONS), fc.boolean()];
const often = (arbitrary) => ({ weight: 3, arbitrary });

const TRADE = [
  often(operation('sell', { location, quantity: fc.integer({ min: 1, max: 3 }), lost })),
  often(operation('ship', { pick, lost })),
  operation('cancel', { pick, lost }),
  operation('deliver', { pick }),
  operation('sweepOrders', {}),
  often(operation('read', { location })),
];
const RETURNS = [
  often(operation('callOff', { pick, lost })),
  often(operation('inspect', { pick, location, isDamaged: fc.nat(3).map((roll) => roll === 0) })),
];
const COUNTS = [
  operation('takeCount', { location, gone: fc.nat(2) }),
  operation('deliverCount', { pick }),
  operation('idle', {}),
];
const PUSHES = [
  often(operation('move', { location, delta: fc.oneof(few, fc.integer({ min: -3, max: -1 })) })),
  often(operation('send', { location })),
  often(operation('runQueue', {})),
  often(operation('judge', { isLate: fc.boolean() })),
];
const RELOCATE = operation('relocate', { pick });
const DROP = often(operation('runQueue', { drops: fc.constant(true) }));

const anyWays = (fixed = {}) =>
  fc
    .record({ restocks: fc.boolean(), relocatesBackwards: fc.boolean(), stopsAtZero: fc.boolean() })
    .map((ways) => ({ ...ways, ...fixed }));

/** Gives how often each case came up, so that a test can show that it met what it is about. */
function forAnyHistory({ store = PUSHING, ways = anyWays(), units = [4, 100], operations, eachStep, atEnd }) {
  const counts = {};
  const tally = (name) => (counts[name] = (counts[name] ?? 0) + 1);
  const history = fc.array(fc.oneof(...operations), { maxLength: 80, size: 'max' });
  const property = fc.property(ways, fc.constantFrom(...units), history, (sallasWays, stocked, steps) => {
    const real = new RealStore({ ...store }, sallasWays, stocked, tally);
    for (const step of steps) {
      real[step.op](step);
      if (eachStep) for (const branch of LOCATIONS) eachStep(real, branch);
      tally('steps');
    }
    real.settle();
    real.shop.check();
    for (const branch of LOCATIONS) atEnd(real, branch);
  });
  const numRuns = sized(100, 1_000);
  fc.assert(property, { ...RUNS, numRuns });
  if (sized(false, true)) console.info(expect.getState().currentTestName, { runs: numRuns, ...counts });
  return Object.keys(counts);
}

function expectTrueBooks(real, branch) {
  const { on_hand, held } = real.balance(branch);
  expect({ on_hand, held }).toEqual({ on_hand: real.shelf[branch], held: real.reserved(branch) });
}

const excessOf = (real, branch) => real.inSalla[branch] - Math.max(0, real.sellable(branch));

/** A decrement that Salla dropped, or cut off at zero, is never sent again. Nothing else may leave Salla with too many. */
function expectNoUnreportedExcess(real, branch) {
  const reported = Math.max(0, standingDifference(real.balance(branch)));
  const untaken = sum(real.pushes, (push) => (push.location === branch ? (push.untaken ?? 0) : 0));
  expect(excessOf(real, branch)).toBeLessThanOrEqual(Math.min(reported, untaken));
}

it('ends with Salla offering no more than the shelf has, whatever it does by itself', () => {
  const met = forAnyHistory({
    operations: [...TRADE, ...RETURNS, ...COUNTS, ...PUSHES, RELOCATE],
    atEnd(real, branch) {
      expectTrueBooks(real, branch);
      expectNoUnreportedExcess(real, branch);
    },
  });
  expect(met).toEqual(
    expect.arrayContaining([
      ...['restocks by Salla first', 'restocks by Salla after Sanad'],
      ...['dormant orders', 'stale counts', 'relocations'],
    ]),
  );
});

it('ends with Salla offering exactly what the shelf has, if it restocks every cancelled order', () => {
  forAnyHistory({
    ways: anyWays({ restocks: true }),
    units: [100],
    operations: [...TRADE, ...RETURNS, ...COUNTS, ...PUSHES],
    atEnd: (real, branch) => expect(real.inSalla[branch]).toBe(real.sellable(branch)),
  });
});

it('never pushes a restock that Salla has made already, however stale its reads and its orders are', () => {
  forAnyHistory({
    ways: anyWays({ restocks: true }),
    units: [100],
    operations: [...TRADE, often(operation('callOffAndInspect', { pick, lost })), ...PUSHES.slice(1)],
    eachStep: (real, branch) => expect(excessOf(real, branch)).toBeLessThanOrEqual(0),
    atEnd: (real, branch) => expect(real.inSalla[branch]).toBe(real.sellable(branch)),
  });
});

it('reports all that Salla has too many of when it drops pushes', () => {
  const met = forAnyHistory({
    operations: [...TRADE, ...RETURNS, ...COUNTS, ...PUSHES, RELOCATE, DROP],
    atEnd(real, branch) {
      expectTrueBooks(real, branch);
      expectNoUnreportedExcess(real, branch);
    },
  });
  expect(met).toContain('dropped pushes');
});

it('confirms no push that Salla dropped, whichever webhooks are lost', () => {
  const met = forAnyHistory({
    ways: anyWays({ restocks: true }),
    units: [100],
    operations: [...TRADE, ...PUSHES, DROP],
    atEnd(real) {
      expect(real.pushes.filter(({ fate, evidence }) => fate === 'dropped' && evidence.seen_at)).toEqual([]);
    },
  });
  expect(met).toContain('pushes that a sale mimicked');
});

it('takes no unit for real that Salla made up at an oversell or a relocation, when Salla owns the stock', () => {
  forAnyHistory({
    store: { stock_owner: 'salla' },
    ways: anyWays({ restocks: true }),
    operations: [...TRADE, often(RELOCATE)],
    atEnd(real, branch) {
      const { on_hand, available } = real.level(branch);
      expect(on_hand).toBeLessThanOrEqual(real.shelf[branch]);
      expect(available).toBeLessThanOrEqual(Math.max(0, real.sellable(branch)));
      expect(excessOf(real, branch)).toBeLessThanOrEqual(
        Math.max(0, misbookedOf(real.balance(branch), true)),
      );
    },
  });
});
