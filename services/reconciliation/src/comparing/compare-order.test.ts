import { sized } from '@sanad/testing';
import fc from 'fast-check';
import { DEFAULT_DEADLINES } from '../deadlines/deadlines';
import { applyReport, causeOf } from '../discrepancies/discrepancy';
import { commandFor, fillFor, kindOf, KINDS } from '../kinds/kinds';
import { compareOrder } from './compare-order';

const RUNS = { seed: 20261231, numRuns: sized(300, 10_000) };
const NOON = '2026-03-01T12:00:00.000Z';
const LINES = [{ id: '1', wanted: 2, shipped: 0 }];

const aCase = ({ order = {}, stock = {}, ...rest } = {}) => ({
  ...{ storeId: '7', deadlines: DEFAULT_DEADLINES, now: NOON, unclosed: [], confirmed: [] },
  order: {
    ...{
      order_id: '9',
      version: 1,
      updated_at: NOON,
      wants_no_stock: false,
      stock: LINES,
      reservation: null,
    },
    ...{ shipments: [], carried_beyond: [], dispatches: [], unacknowledged: [], waits: [], ...order },
  },
  stock: stock && {
    order_id: '9',
    claim: { version: 1, lines: LINES },
    unbooked: [],
    reservations: [],
    ...stock,
  },
  shipping: { order_id: '9', shipments: [], dispatched: [] },
  ...rest,
});

/** Two looks, with every message handled between them. */
const confirmed = (input) => compareOrder({ ...input, confirmed: compareOrder(input).suspects }).reports;
const recordOf = (report) => applyReport(undefined, report, new Date(NOON)).row;

it('reports a word that was lost, and never one that is only late, however the queue moves', () => {
  const steps = fc.array(
    fc.oneof(fc.record({ wanted: fc.nat(2), isLost: fc.boolean() }), fc.constantFrom('deliver', 'look')),
    { maxLength: 40 },
  );
  fc.assert(
    fc.property(steps, fc.boolean(), (all, loses) => {
      let [reported, received, queue, mark, row] = [
        { version: 1, lines: LINES },
        { version: 1, lines: LINES },
        [],
        null,
        undefined,
      ];
      const snapshot = () => {
        // The horizon passes a look once all that was queued at it has been delivered.
        const confirmed = mark && !queue.some(({ version }) => version <= mark.version) ? mark.suspects : [];
        const unclosed = row && row.state !== 'closed' ? [row] : [];
        const { reports, suspects } = compareOrder(
          aCase({
            order: { version: reported.version, stock: reported.lines },
            stock: { claim: received },
            unclosed,
            confirmed,
          }),
        );
        mark = { suspects, version: reported.version };
        for (const report of reports) ({ row } = applyReport(row, report, new Date(NOON)));
      };
      for (const step of all) {
        if (step === 'look') snapshot();
        else if (step === 'deliver') received = queue.shift() ?? received;
        else {
          reported = { version: reported.version + 1, lines: [{ id: '1', wanted: step.wanted, shipped: 0 }] };
          if (!(loses && step.isLost)) queue.push(reported);
        }
      }
      [received, queue] = [queue.at(-1) ?? received, []];
      [snapshot, snapshot].forEach((again) => again());
      if (!loses) expect(row).toBeUndefined();
      expect(row?.state === 'open').toBe(reported.lines[0].wanted !== received.lines[0].wanted);
    }),
    RUNS,
  );
});

it('finds what inventory has heard and not booked', () => {
  const unbooked = [{ item: 'dates', asked: { wanted: 2, shipped: 2 }, held: 2, shipped: 0 }];
  expect(confirmed(aCase({ stock: { unbooked } }))).toMatchObject([
    {
      kind: 'shipped_differs',
      detail: 'The order has item dates: 0 held, 2 shipped. The ledger has item dates: 2 held, 0 shipped',
    },
  ]);
});

it('closes a record only on the word of the source that it is about', () => {
  const unclosed = confirmed(aCase({ stock: { claim: null } })).map(recordOf);
  expect(compareOrder(aCase({ unclosed, stock: null })).reports).toEqual([]);
  expect(compareOrder(aCase({ unclosed, shipping: undefined })).reports).toMatchObject([
    { kind: 'reservation_differs', isOpen: false },
  ]);
});

it('leaves an order to its dead letter, until somebody accepts that', () => {
  const withLetter = (state) =>
    confirmed(
      aCase({ stock: { claim: null }, unclosed: [{ kind: 'dead_letter', owner: 'inventory', state }] }),
    );
  expect([withLetter('open'), withLetter('accepted')]).toMatchObject([[], [{ kind: 'reservation_differs' }]]);
});

it('waits for a deadline, and offers to take a step that Sanad itself is late with', () => {
  const input = aCase({ order: { waits: [{ step: 'timer', since: NOON, id: null, detail: null }] } });
  expect(compareOrder(input)).toEqual({ reports: [], suspects: [], dueAt: '2026-03-01T12:05:00.000Z' });
  const [late] = confirmed({ ...input, now: '2026-03-01T12:05:00.000Z' });
  expect([late.severity, kindOf(late).request.body.to]).toEqual(['serious', 'clock']);
});

it('gives dead letters one cause if they differ only in their ids and values', () => {
  const cause = (detail, owner = 'orders') =>
    causeOf({ kind: 'dead_letter', subject: 'dead_letter:1', owner, detail });
  const same = [
    [
      'There is no order 17 in store 5',
      'There is no order 01a2cde2-55de-736b-8588-6769fe5775b4 in store 900',
    ],
    ['invalid input syntax for type integer: "abc"', 'invalid input syntax for type integer: "x y"'],
  ];
  for (const [a, b] of same) expect(cause(a)).toBe(cause(b));
  expect(
    new Set([cause('violates check "a"'), cause('violates check "b"'), cause('violates check "a"', 'egress')])
      .size,
  ).toBe(3);
});

it('keeps a dead letter closed whose end overtook its start', () => {
  const letter = {
    store_id: '7',
    kind: 'dead_letter',
    subject: 'dead_letter:1',
    owner: 'ingress',
    severity: 'serious',
    detail: 'x',
    ref: null,
  };
  expect(
    applyReport(recordOf({ ...letter, isOpen: false }), { ...letter, isOpen: true }, new Date()).row.state,
  ).toBe('closed');
});

it("says every kind in both languages with the same blanks and commands, and quotes an item's name in a command", () => {
  const blanks = (text) => [...new Set(text.match(/{\w+}|sanad \w+ \w+|--\w+/g))].sort();
  for (const { title, fix } of KINDS.values())
    for (const { en, ar } of [title, fix])
      expect([blanks(ar), /\p{Script=Arabic}/u.test(ar)]).toEqual([blanks(en), true]);
  const row = {
    store_id: '7',
    kind: 'stock_shortage',
    subject: "stock:main:it's $(x):2",
    owner: 'inventory',
    ref: null,
  };
  expect(commandFor(row, kindOf(row).command)).toBe(`sanad stock explain 'it'\\''s $(x):2' --location main`);
  expect(fillFor(row, kindOf(row).title.en)).toBe(
    "Branch main has less of item it's $(x):2 than is reserved",
  );
});

it('keeps a record open while news that is in flight hides its difference', () => {
  const order = { carried_beyond: [{ id: '1', quantity: 2 }] };
  const unclosed = confirmed(aCase({ order })).map(recordOf);
  const shipping = { shipments: [{ id: '5', version: 1, status: 'in_transit' }], dispatched: [] };
  expect([unclosed, compareOrder(aCase({ order, unclosed, shipping })).reports]).toMatchObject([
    [{ kind: 'shipped_excess' }],
    [],
  ]);
});
