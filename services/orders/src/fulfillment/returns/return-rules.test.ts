import { orThrow } from '@sanad/http';
import { toMoney } from '@sanad/money';
import { minutesLater } from '@sanad/testing';
import { priceOrder } from '../../channels/direct/price-order';
import { noHandling } from '../../order/handling';
import { Journal } from '../../payments/journal/journal';
import { decideRefund } from '../../payments/refund-rules/decide-refund';
import { refundFor } from '../handling/return-refunds';
import { newReturn } from '../handling/returns';
import { alreadyRefunded, inspect, receive, refundToAsk, stepsFor } from './decide-return';

const sar = (minor) => toMoney({ minor, currency: 'SAR' });
const units = (quantities) => Object.entries(quantities).map(([id, quantity]) => ({ id, quantity }));

/** Line 1 is one unit of 77.60, line 2 one of 217.35, and line 3 has units of 50.00. */
function termsOf(unitsOfLine3, method = 'mada') {
  const lines = [
    [1, 7_760],
    [1, 21_735],
    [unitsOfLine3, 5_000],
  ].map(([quantity, minor]) => ({ item: 'a', quantity, unit_price: sar(minor) }));
  return priceOrder('o', { currency: 'SAR', lines, payment: { method } }, '15', minutesLater(0));
}

/** It has three units of line 3. Each step takes a minute. */
function aDeliveredOrder({ method = 'mada', paid = 44_495 } = {}) {
  const order = { ...termsOf(3, method), activity: 'closed', states: {}, milestones: { shipped: true } };
  const [entries, operations, handling] = [[], [], noHandling()];
  let minute = 0;
  const context = () => {
    const now = minutesLater(++minute);
    const store = { locations: [{ id: 'main', active: true }] };
    return { order, handling, parcels: [], store, now, journal: new Journal(now, entries, operations) };
  };
  const capture = {
    kind: 'capture',
    key: 'c',
    source: 'provider',
    provider: 'p',
    reference: 'c',
    currency: 'SAR',
  };
  if (paid > 0) context().journal.post({ ...capture, minor: paid });

  const refund = (what, { journal } = context()) => {
    const operation = journal.ask(orThrow(decideRefund(order, journal, { reason: 'r', ...what }))[0]);
    journal.succeed(operation);
    return operation;
  };
  const opens = (quantities, undelivered = false) => {
    const opened = newReturn({ id: `r${minute}`, asked_at: context().now }, units(quantities), undelivered);
    handling.returns.push(opened);
    return opened;
  };
  const returns = (quantities) => Object.assign(opens(quantities), { received: units(quantities) });
  const settles = (returned, stated = undefined) => {
    const current = context();
    const already_refunded = orThrow(alreadyRefunded(current, returned, stated));
    const what = refundToAsk(current, returned, already_refunded);
    const operation = what && refund(what, current);
    Object.assign(returned, {
      resolution: 'refund',
      refund_id: operation?.id,
      settlement: { at: current.now, already_refunded },
    });
    return operation?.minor ?? 0;
  };
  return {
    order,
    context,
    refund,
    opens,
    returns,
    settles,
    dueFor: (returned) => refundFor(context(), returned),
  };
}

describe("a return's refund", () => {
  it('is not reduced by a refund for another line', () => {
    const { refund, returns, settles, dueFor } = aDeliveredOrder();
    refund({ lines: units({ 2: 1 }) });
    const returned = returns({ 1: 1 });
    expect([settles(returned), dueFor(returned).due]).toEqual([7_760, 0]);
  });

  it.each([
    ['its only unit', { lines: units({ 1: 1 }) }, { 1: 1 }, { due: 0, unclear: 0 }],
    ['a unit that may be another', { lines: units({ 3: 1 }) }, { 3: 1 }, { due: 5_000, unclear: 5_000 }],
    [
      'two of three units, when two come back',
      { lines: units({ 3: 2 }) },
      { 3: 2 },
      { due: 5_000, unclear: 5_000 },
    ],
    ['an amount', { amount: sar(2_000) }, { 1: 1 }, { due: 7_760, unclear: 2_000 }],
    ['everything', { amount: sar(44_495) }, { 1: 1 }, { due: 0, unclear: 0 }],
  ])('after an earlier refund of %s', (_, earlier, quantities, expected) => {
    const { refund, returns, dueFor } = aDeliveredOrder();
    refund(earlier);
    expect(dueFor(returns(quantities))).toMatchObject(expected);
  });

  it.each([[{ amount: sar(5_000) }], [{ lines: units({ 3: 1 }) }]])(
    'is paid already by %j after it was opened',
    (what) => {
      const { refund, returns, settles } = aDeliveredOrder();
      const returned = returns({ 3: 1 });
      refund(what);
      expect(settles(returned)).toBe(0);
    },
  );

  it('leaves an unclear refund to a person, and deducts it once', () => {
    const { refund, returns, settles, dueFor } = aDeliveredOrder();
    refund({ amount: sar(2_000) });
    const [first, second] = [returns({ 1: 1 }), returns({ 3: 1 })];
    expect(() => settles(first)).toThrow('SAR 20.00 of earlier refunds may have been for the same units');
    expect(() => settles(first, sar(2_001))).toThrow('already_refunded is more than');
    expect([settles(first, sar(2_000)), settles(second)]).toEqual([5_760, 5_000]);
    expect([dueFor(first).due, dueFor(second).due]).toEqual([0, 0]);
  });

  it.each([
    [7_760, 0],
    [5_000, 2_760],
    [0, 4_495],
  ])(
    'after refunds of more than the other lines are worth, of which %i was for it, is %i',
    (stated, paid) => {
      const { refund, returns, settles, dueFor } = aDeliveredOrder();
      refund({ amount: sar(40_000) });
      const returned = returns({ 1: 1 });
      expect(dueFor(returned)).toMatchObject({ due: 7_760, unclear: 7_760 });
      expect([settles(returned, sar(stated)), dueFor(returned).due]).toEqual([paid, 0]);
    },
  );

  it('is due again if it fails, until the customer is paid some other way', () => {
    const { context, refund, returns, settles, dueFor } = aDeliveredOrder();
    refund({ amount: sar(2_000) });
    const returned = returns({ 1: 1 });
    settles(returned, sar(0));
    const { journal } = context();
    journal.replace(journal.standing.at(-1));
    expect(dueFor(returned).due).toBe(7_760);
    refund({ amount: sar(7_000) });
    expect(dueFor(returned).due).toBe(760);
  });

  it('of a line that Salla has taken off the order is what was paid for it', () => {
    const { order, returns, settles } = aDeliveredOrder();
    const returned = returns({ 1: 1 });
    Object.assign(order, { lines: order.lines.slice(1), total: sar(36_735) });
    expect(settles(returned)).toBe(7_760);
  });

  it('of such a line leaves out an earlier line that was taken off and refunded', () => {
    const { order, refund, returns, settles } = aDeliveredOrder();
    Object.assign(order, { lines: order.lines.slice(1), total: sar(36_735) });
    refund({ amount: sar(7_760) });
    const returned = returns({ 2: 1 });
    Object.assign(order, { lines: order.lines.slice(1), total: sar(15_000) });
    expect(settles(returned)).toBe(21_735);
  });

  it.each([1, 2])('of two units is their price, when Salla lowers their line to %i', (quantity) => {
    const { order, returns, settles } = aDeliveredOrder();
    const returned = returns({ 3: 2 });
    Object.assign(order, termsOf(quantity));
    expect(settles(returned)).toBe(10_000);
  });

  it('asks about a refund for units that Salla took off before the return was opened', () => {
    const { order, refund, returns, dueFor } = aDeliveredOrder();
    Object.assign(order, termsOf(1));
    refund({ amount: sar(10_000) });
    expect(dueFor(returns({ 3: 2 }))).toMatchObject({ due: 10_000, unclear: 10_000 });
  });
});

describe("a return's quantities", () => {
  const summary = ({ received, restocked, written_off }) =>
    [received, restocked, written_off].map(([line]) => line?.quantity ?? 0);

  it('can be corrected in both directions', () => {
    const { context, opens } = aDeliveredOrder();
    const returned = opens({ 3: 3 });
    const receives = (quantity) =>
      orThrow(receive(context(), returned, { location: 'main', lines: units({ 3: quantity }) }));
    const inspects = (updates) => orThrow(inspect(context(), returned, { lines: [{ id: '3', ...updates }] }));
    const steps = [
      () => receives(2),
      () => inspects({ restock: 2 }),
      () => receives(1),
      () => inspects({ write_off: 1 }),
      () => inspects({ restock: 1 }),
      () => receives(0),
    ];
    expect(steps.map((step) => (step(), summary(returned)))).toEqual([
      [2, 0, 0],
      [2, 2, 0],
      [1, 1, 0],
      [1, 0, 1],
      [1, 1, 0],
      [0, 0, 0],
    ]);
    receives(2);
    inspects({ restock: 1, write_off: 1 });
    expect(() => receives(1)).toThrow('Correct the inspection first');
    expect(() => inspects({ restock: 2, write_off: 1 })).toThrow(
      'have been received, so 3 cannot be inspected',
    );
  });

  it('can be corrected after Sanad has closed an unpaid, undelivered return', () => {
    const { context, opens } = aDeliveredOrder({ method: 'cod', paid: 0 });
    const returned = opens({ 3: 3 }, true);
    receive(context(), returned, { location: 'main' });
    expect([returned.ended, stepsFor(returned)]).toEqual(['completed', ['receive', 'inspect']]);
    receive(context(), returned, { location: 'main', lines: units({ 3: 2 }) });
    expect([returned.ended, ...summary(returned)]).toEqual([null, 2, 2, 0]);
  });
});
