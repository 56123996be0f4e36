import { OPERATOR } from '@sanad/access';
import { STEPS, waitFor } from '@sanad/extracts';
import * as eventWords from './event-words';
import { explain } from './explain';
import * as orderWords from './order-words';

const at = (minute) => `2026-03-01T09:0${minute}:00.000Z`;
const TOTAL = { amount: '90.00', currency: 'SAR' };

const aFact = (minute, more) => ({
  ...{
    recorded_at: at(minute),
    stamp: null,
    actor: 'salla',
    action: 'order.updated',
    source: 'webhook',
    reason: null,
  },
  ...{
    changed: [],
    replaced: [],
    status: null,
    relocation_id: null,
    entry_ids: [],
    correlation_id: `c${minute}`,
    causation_id: `c${minute}`,
    ...more,
  },
});

const someOrderDetails = ({ waits = [], audit = [], ...others } = {}) => ({
  orders: {
    order: {
      id: '9',
      reference: '3001',
      version: 2,
      status: 'in_progress',
      states: { payment: 'captured' },
      placed_at: at(0),
      total: TOTAL,
      channel: null,
    },
    ...{ timezone: 'Asia/Riyadh', audit, earlier: 0, journal: [], relocations: [], bookings: [], waits },
    commands: [{ command: 'fulfill', permission: 'orders.fulfill' }],
  },
  ...{
    inventory: { steps: [], waits: [] },
    shipments: { shipments: [], waits: [] },
    reconciliation: [],
    ...others,
  },
});

const aDiscrepancy = (more) => ({
  ...{
    id: 'd',
    kind: 'over_refunded',
    subject: 'order:9',
    state: 'open',
    severity: 'serious',
    title: 'More has been refunded',
    history: [],
  },
  ...{ proposed_fix: { description: 'Refund nothing more', command: null, permission: null }, ...more },
});

const UNRELEASED = [waitFor('release', at(1))];
const commandsIn = (details) =>
  explain('9', details, OPERATOR, 'en').next_actions.map(({ command }) => command);

it('says that nothing is pending only if every service has answered', () => {
  const summaryOf = (more) => explain('9', someOrderDetails(more), OPERATOR, 'en').summary;
  expect(summaryOf({})).toBe('Order 3001 is being prepared and is paid; nothing is pending.');
  expect(summaryOf({ shipments: null })).toBe(
    'Order 3001 is being prepared and is paid; some of its details could not be loaded.',
  );
});

it('tells nobody to send goods out while something is wrong, short or unknown', () => {
  const sends = (more) =>
    commandsIn(someOrderDetails({ waits: UNRELEASED, ...more })).includes('sanad fulfill 9 --reason WHY');
  expect(sends({ reconciliation: [aDiscrepancy({ state: 'closed' })] })).toBe(true);
  expect(sends({ reconciliation: [aDiscrepancy()] })).toBe(false);
  expect(sends({ reconciliation: null })).toBe(false);
  expect(sends({ inventory: { steps: [], waits: [waitFor('restock', at(1), 'dates')] } })).toBe(false);
});

it("gives a discrepancy's fix in place of the usual advice for the same wait", () => {
  const waits = [waitFor('payment_operation', at(1), 'r')];
  const unknown = aDiscrepancy({
    kind: 'payment_outcome_unknown',
    proposed_fix: { command: 'sanad refund review r' },
  });
  expect([
    commandsIn(someOrderDetails({ waits })),
    commandsIn(someOrderDetails({ waits, reconciliation: [unknown] })),
  ]).toEqual([['sanad payments 9'], ['sanad refund review r']]);
});

it("marks what the caller's key does not allow", () => {
  expect(
    explain('9', someOrderDetails({ waits: UNRELEASED }), { permissions: ['read'] }, 'en'),
  ).toMatchObject({
    next_actions: [{ permission: 'orders.fulfill', allowed: false }],
    allowed_commands: [],
  });
});

it("orders facts by their sources' clocks, and does not call a first value a change", () => {
  const audit = [
    aFact(5, { stamp: at(3), changed: ['status', 'branch_id'], status: 'shipped' }),
    aFact(6, { stamp: at(1) }),
    aFact(7, { source: 'read', action: 'order.read' }),
    aFact(8, { changed: ['lines'], replaced: ['lines'] }),
  ];
  const inventory = { waits: [], steps: [{ at: at(2), item: 'dates', location: 'main', held: 2, units: 0 }] };
  const { timeline } = explain('9', someOrderDetails({ audit, inventory }), OPERATOR, 'en');
  expect(timeline.map(({ source, text }) => `${source}: ${text}`)).toEqual([
    'salla: It was placed, for 90.00 SAR',
    'salla: Nothing changed: the update was out of date',
    'ledger: 2 of item dates reserved at main',
    'salla: The order has shipped',
    'salla: Its lines changed',
  ]);
  expect(timeline[3]).toMatchObject({
    at: at(3),
    recorded_at: at(5),
    cause: 'webhook order.updated',
    correlation_id: 'c5',
  });
});

it('has every phrase in Arabic, with the same blanks', () => {
  const phrases = [
    ...Object.values({ ...eventWords, ...orderWords }).flatMap(Object.values),
    ...Object.values(STEPS).flatMap(({ what, next }) => [what, next ?? what]),
  ];
  const blanks = (text) => [...new Set(text.match(/{\w+}/g))].sort();
  expect(phrases.length).toBeGreaterThan(150);
  for (const { en, ar } of phrases)
    expect([en, blanks(ar), /\p{Script=Arabic}/u.test(ar)]).toEqual([en, blanks(en), true]);
});

it('offers no release from hold beside another serious discrepancy', () => {
  const overdue = aDiscrepancy({ kind: 'warehouse_overdue', proposed_fix: { command: 'release' } });
  const waits = [waitFor('hold', at(1), 'h')];
  expect(commandsIn(someOrderDetails({ waits, reconciliation: [overdue] }))).toEqual([
    'release',
    'sanad release 9 --hold h --reason WHY',
  ]);
  expect(
    commandsIn(someOrderDetails({ waits, reconciliation: [overdue, aDiscrepancy({ kind: 'dead_letter' })] })),
  ).toEqual([null]);
});
