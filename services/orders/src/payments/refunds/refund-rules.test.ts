import { orThrow } from '@sanad/http';
import { minorOf, toMoney } from '@sanad/money';
import { sized } from '@sanad/testing';
import fc from 'fast-check';
import { priceOrder } from '../../channels/direct/price-order';
import { prepareRefund } from '../../channels/salla/refunds/judge-refund';
import { Journal } from '../journal/journal';
import { journalTotals, sumAmounts } from '../journal/journal-totals';
import { splitBreakdown } from '../journal/share-refund';
import { applyPaymentReport } from '../providers/apply-payment-report';
import { decideRefund } from '../refund-rules/decide-refund';
import { askRefund } from './refunds';

const NOW = '2026-03-01T09:00:00.000Z';
const sar = (minor) => toMoney({ minor, currency: 'SAR' });
const line = (quantity, minor, more = {}) => ({ item: 'a', quantity, unit_price: sar(minor), ...more });
const priced = (lines, more = {}) =>
  priceOrder('o', { currency: 'SAR', lines, payment: { method: 'mada' }, ...more }, '15', NOW);

function paid(order, minor = minorOf(order.total)) {
  const journal = new Journal(NOW);
  journal.post({
    kind: 'capture',
    source: 'provider',
    provider: 'p',
    reference: 'c',
    key: 'c',
    minor,
    currency: 'SAR',
  });
  const ask = (asked) => journal.ask(orThrow(decideRefund(order, journal, { reason: 'r', ...asked }))[0]);
  const refund = (asked) => {
    const operation = ask(asked);
    journal.succeed(operation);
    return operation;
  };
  const reports = (report) =>
    applyPaymentReport(journal, order, 'p', { outcome: 'succeeded', kind: 'refund', ...report });
  return { journal, ask, refund, reports, money: () => journalTotals(journal, 'SAR') };
}

const ONE = { lines: [{ id: '1', quantity: 1 }] };

describe('a refund by line', () => {
  const three = priced([line(3, 4_000)], { discount: sar(2_000) });

  it('of three units that cost 100 is 33.34, 33.33 and 33.33', () => {
    const { refund, money } = paid(three);
    expect([1, 2, 3].map(() => refund(ONE).minor)).toEqual([3_334, 3_333, 3_333]);
    expect(money()).toMatchObject({ refunded: 10_000, refundable: 0 });
    expect(() => refund(ONE)).toThrow(/^Only 0 of .* have not been refunded/);
  });

  it('gives back the odd halala of one that failed', () => {
    const { journal, ask, refund, money } = paid(three);
    const first = ask(ONE);
    refund(ONE);
    journal.fail(first, 'declined', null);
    refund({ lines: [{ id: '1', quantity: 2 }] });
    expect(money().refunded).toBe(10_000);
  });

  it('carries only its own tax where the rates differ', () => {
    const { refund } = paid(priced([line(1, 11_500), line(1, 10_000, { tax_percent: '0' })]));
    expect(refund({ lines: [{ id: '2', quantity: 1 }] })).toMatchObject({
      minor: 10_000,
      breakdown: { shares: { tax: 0 } },
    });
    expect(refund(ONE)).toMatchObject({
      minor: 11_500,
      breakdown: { shares: { goods: 10_000, tax: 1_500 } },
    });
  });

  it("takes its share of a Salla order's coupon, shipping and tax", () => {
    const context = (id, quantity, minor) => ({
      id,
      quantity,
      unit_price: sar(minor),
      tax_percent: '15.00',
      total: sar(1),
    });
    const amounts = { shipping_cost: sar(2_000), tax: sar(3_000), tax_percent: '15.00', total: sar(23_000) };
    const lines = [context('1', 1, 5_000), context('2', 3, 5_000)];
    const { refund } = paid({
      channel: null,
      complete: true,
      lines,
      discounts: [{ amount: sar(2_000) }],
      ...amounts,
    });
    expect(refund(ONE)).toMatchObject({
      minor: 5_750,
      breakdown: { shares: { goods: 5_000, discount: 500, shipping: 500, tax: 750 } },
    });
  });
});

it('gives back what was overpaid first, and with no tax', () => {
  const { refund } = paid(priced([line(1, 11_500)]), 13_500);
  expect(refund({ amount: sar(3_150) }).breakdown.shares).toMatchObject({
    overpayment: 2_000,
    goods: 1_000,
    tax: 150,
  });
});

it('shares out any order, by any mix of units and amounts, so that every part adds up', () => {
  const lines = fc.array(
    fc.tuple(
      fc.integer({ min: 1, max: 7 }),
      fc.integer({ min: 1, max: 99_999 }),
      fc.constantFrom('0', '5', '15'),
    ),
    { minLength: 1, maxLength: 4 },
  );
  const asks = fc.array(fc.tuple(fc.boolean(), fc.nat(3), fc.nat(1e6)), { maxLength: 12 });
  fc.assert(
    fc.property(
      lines,
      fc.nat(99),
      fc.nat(5_000),
      fc.boolean(),
      asks,
      (given, percentOff, shipping, ofSalla, steps) => {
        const worth = given.reduce((total, [quantity, minor]) => total + quantity * minor, 0);
        const terms = priced(
          given.map(([quantity, minor, tax_percent]) => line(quantity, minor, { tax_percent })),
          { discount: sar(Math.floor((worth * percentOff) / 100)), shipping: sar(shipping) },
        );
        const [subtotal, discount, tax, total] = [
          terms.subtotal,
          terms.discounts[0]?.amount,
          terms.tax,
          terms.total,
        ].map(minorOf);
        expect(subtotal - discount + minorOf(terms.shipping_cost) + tax).toBe(total);
        const { journal, refund, money } = paid({ ...terms, channel: ofSalla ? null : 'api' });
        for (const [byLine, at, size] of steps) {
          const { id, quantity } = terms.lines[at % given.length];
          try {
            refund(
              byLine
                ? { lines: [{ id, quantity: 1 + (size % quantity) }] }
                : { amount: sar(1 + (size % Math.ceil(total / 3))) },
            );
          } catch (error) {
            if (!/more than|have not been refunded/.test(error.message)) throw error;
          }
        }
        if (money().refundable > 0) refund({ amount: sar(money().refundable) });
        const all = journal.operations.map(({ minor, breakdown: { shares } }) => {
          expect(
            shares.goods - shares.discount + shares.shipping + shares.fees + shares.tax + shares.overpayment,
          ).toBe(minor);
          return shares;
        });
        const whole = (part) => all.reduce((sum, shares) => sum + shares[part], 0);
        expect([money().refunded, ...['goods', 'discount', 'tax', 'overpayment'].map(whole)]).toEqual([
          total,
          subtotal,
          discount,
          tax,
          0,
        ]);
      },
    ),
    { seed: 7, numRuns: sized(500, 50_000) },
  );
}, 600_000);

describe('of 100 captured', () => {
  const order = priced([line(1, 10_000)]);

  it('refuses a second 60 while the first is in flight, and takes it once that has failed', () => {
    const { journal, ask } = paid(order);
    const first = ask({ amount: sar(6_000) });
    expect(() => ask({ amount: sar(6_000) })).toThrow(
      'SAR 60.00 is more than the SAR 40.00 that can be refunded',
    );
    journal.fail(first, 'failed', null);
    expect(ask({ amount: sar(6_000) })).toMatchObject({ via: 'provider', concerns: 'c' });
  });

  it.each([
    ['above the capture', sar(15_000), 'It is more than the SAR 100.00 that was captured'],
    ['in another currency', { amount: '10.00', currency: 'USD' }, 'It is in USD, and the order is in SAR'],
  ])('records a reported refund %s, which moves no money and stops further refunds', (_, amount, why) => {
    const { journal, ask, reports, money } = paid(order);
    for (let times = 0; times < 2; times++) reports({ operation_id: 'theirs', amount });
    expect([journal.entries.length, money().refunded, ...money().setAside.values()]).toEqual([2, 0, why]);
    expect(() => ask({ amount: sar(1) })).toThrow("An earlier refund's amount is not known");
  });

  it('keeps a refund open whose report names another amount', () => {
    const { ask, reports, money } = paid(order);
    const { id } = ask({ amount: sar(3_000) });
    reports({ operation_id: id, amount: sar(4_000) });
    expect(money()).toMatchObject({ refunded: 0, refunding: [{ id }] });
    reports({ operation_id: id, amount: sar(3_000) });
    expect(money()).toMatchObject({ refunded: 3_000, refunding: [] });
  });

  it.each([
    [['failed', 'succeeded']],
    [['succeeded', 'failed']],
    [['pending', 'succeeded', 'pending', 'succeeded']],
  ])('counts a refund once after the reports %j', (outcomes) => {
    const { ask, reports, money } = paid(order);
    const refund = ask({ amount: sar(3_000) });
    for (const outcome of outcomes) reports({ operation_id: refund.id, amount: sar(3_000), outcome });
    expect([refund.state, money().refunded]).toEqual(['succeeded', 3_000]);
  });
});

describe('a refund across several payments', () => {
  const order = { ...priced([line(2, 11_500)]), channel: null, payment_method: 'mada' };
  const card = { source: 'salla_transaction', reference: 't1', method: 'mada', minor: 18_000 };
  const wallet = { source: 'salla_order', method: 'mada', minor: 5_000 };
  const ALL = { lines: [{ id: '1', quantity: 2 }] };

  function paidBy(...captures) {
    const journal = new Journal(NOW);
    for (const capture of captures) journal.post({ kind: 'capture', key: 'k', currency: 'SAR', ...capture });
    const current = { context: { order, journal, store: {} }, policy: { refund_approval_above: null } };
    const ask = (terms, policy = {}) =>
      orThrow(
        askRefund(
          { ...current, policy: { ...current.policy, ...policy } },
          { reason: 'r', ...terms },
          { id: 'agent', issuers: [] },
        ),
      );
    const parts = () => journal.operations.map(({ via, minor, state }) => `${minor} ${via} ${state}`);
    return { journal, ask, parts };
  }
  const transaction = (id, minor, more = {}) => ({
    id,
    status: 'paid',
    amount: { minor, currency: 'SAR' },
    ...more,
  });
  const sentIn = ({ call }) => JSON.parse(call.body);

  it("sends the card's part, and leaves the wallet's to record", () => {
    const { journal, ask, parts } = paidBy(card, wallet);
    ask(ALL);
    expect(parts()).toEqual(['18000 salla pending', '5000 outside to_record']);
    expect(
      journal.operations.map(({ breakdown }) => [breakdown.shares.tax, breakdown.lines[0].quantity]),
    ).toEqual([
      [2_348, 2],
      [652, 0],
    ]);
    expect(journalTotals(journal, 'SAR').refundable).toBe(0);
    expect(ask({ amount: sar(5_000), paid: { reference: 'TRF' } })).toBe(journal.operations[1]);
  });

  it('is split as it is sent, if its transactions had not been read', () => {
    const { journal, ask, parts } = paidBy({ ...wallet, minor: 23_000 });
    const refund = ask(ALL);
    journal.replace(journal.entries[0]);
    for (const capture of [{ ...card, minor: 10_000 }, { ...card, reference: 't2', minor: 8_000 }, wallet])
      journal.post({ kind: 'capture', key: 'k', currency: 'SAR', ...capture });
    const prepared = prepareRefund(journal, refund, [transaction('t1', 10_000), transaction('t2', 8_000)]);
    expect([prepared.call.path, sentIn(prepared).amount]).toEqual(['/transactions/t1', 100]);
    expect(parts()).toEqual(['10000 salla pending', '8000 salla pending', '5000 outside to_record']);
  });

  it("goes through each of a provider's captures, and needs approval as a whole", () => {
    const capture = (reference) => ({ source: 'provider', provider: 'p', reference, minor: 11_500 });
    const { journal, ask, parts } = paidBy(capture('c1'), capture('c2'));
    ask({ amount: sar(20_000) }, { refund_approval_above: sar(15_000) });
    expect(parts()).toEqual(['11500 provider awaiting_approval', '8500 provider awaiting_approval']);
    expect([journal.operations.map(({ concerns }) => concerns), journal.outgoing]).toEqual([
      ['c1', 'c2'],
      [],
    ]);
  });

  it.each([
    [{ source: 'salla_order', method: 'tabby_installment' }, "Refund it in Tabby's dashboard"],
    [{ ...card, is_refundable: false }, 'Salla cannot refund this payment'],
    [{ source: 'salla_order', method: 'bank' }, 'Sanad cannot send it back'],
  ])('is refused before it is sent if no payment can take it: %j', (capture, advice) => {
    const { ask, parts } = paidBy({ ...capture, minor: 23_000 });
    expect(() => ask(ALL)).toThrow(advice);
    expect(parts()).toEqual([]);
  });

  it('is not sent to a transaction for which Salla offers no refund', () => {
    const { journal, ask } = paidBy(card);
    const prepared = prepareRefund(journal, ask({ amount: sar(100) }), [
      transaction('t1', 18_000, { offers_refund: false }),
    ]);
    expect(prepared).toMatchObject({ refused: expect.stringContaining('Pay the customer another way') });
  });

  it('of a foreign order is sent in SAR, and its parts add up to the transaction', () => {
    const { journal, ask } = paidBy({ ...card, minor: 23_000 });
    const sent = [7_667, 7_667, 7_666].map((minor) => {
      const refund = ask({ amount: sar(minor) });
      const { amount } = sentIn(prepareRefund(journal, refund, [transaction('t1', 23_483)]));
      journal.succeed(refund);
      return amount;
    });
    expect(sent).toEqual([78.28, 78.28, 78.27]);
  });

  it('keeps every sum when its breakdown is divided', () => {
    const amounts = fc.array(fc.integer({ min: 1, max: 9_000 }), { minLength: 2, maxLength: 4 });
    fc.assert(
      fc.property(amounts, fc.integer({ min: 1, max: 99 }), (sizes, percent) => {
        const total = sizes.reduce((sum, minor) => sum + minor, 0);
        const first = Math.ceil((total * percent) / 200);
        const two = priced([line(1, first), line(1, total - first)]);
        const [{ breakdown }] = decideRefund(two, paid(two).journal, {
          lines: ['1', '2'].map((id) => ({ id, quantity: 1 })),
        });
        const divided = splitBreakdown(breakdown, sizes);
        expect(divided.map(({ lines }) => sumAmounts(lines))).toEqual(sizes);
        for (const [name, minor] of Object.entries(breakdown.shares))
          expect(divided.reduce((sum, { shares }) => sum + shares[name], 0)).toBe(minor);
      }),
      { seed: 7, numRuns: sized(200, 20_000) },
    );
  });
});

it("leaves an order's option out of a line's refund", () => {
  const wrap = { id: '9', quantity: 1, unit_price: sar(2_000), tax: sar(300), total: sar(2_300) };
  const lines = [{ id: '1', quantity: 1, unit_price: sar(17_400), tax_percent: '15.00' }];
  const amounts = { tax: sar(2_910), tax_percent: '15.00', total: sar(22_310), discounts: [] };
  const { refund, money } = paid({ channel: null, complete: true, lines, options: [wrap], ...amounts });
  expect(refund(ONE)).toMatchObject({ minor: 20_010, breakdown: { shares: { goods: 17_400, tax: 2_610 } } });
  expect(money().refundable).toBe(2_300);
});

describe('a refund without shipping', () => {
  const order = priced([line(1, 23_000), line(2, 10_000, { tax_percent: '0' })], {
    shipping: sar(2_300),
    cod_fee: sar(1_150),
    payment: { method: 'cod' },
  });
  const BOX = { lines: [{ id: '2', quantity: 1 }] };

  it.each([
    ['another channel', order],
    ['Salla', { ...order, channel: null }],
  ])('of a zero-rated box from %s is its price, with no VAT', (_channel, sold) => {
    expect(paid(sold).refund(BOX).minor).toBe(10_803);
    expect(paid(sold).refund({ ...BOX, include_shipping: false })).toMatchObject({
      minor: 10_000,
      breakdown: { shares: { goods: 10_000, shipping: 0, fees: 0, tax: 0 } },
    });
  });

  it('leaves the shipping, the fee and their VAT to be refunded by amount', () => {
    const { refund } = paid(order);
    const goods = [ONE, BOX, BOX].map((units) => refund({ ...units, include_shipping: false }).minor);
    expect([goods, refund({ amount: sar(3_450) }).breakdown.shares]).toEqual([
      [23_000, 10_000, 10_000],
      { goods: 0, discount: 0, shipping: 2_000, fees: 1_000, tax: 450, overpayment: 0 },
    ]);
  });

  it('of three units that cost 100 is 33.34, 33.33 and 33.33', () => {
    const { refund } = paid(priced([line(3, 4_000)], { discount: sar(2_000), shipping: sar(2_300) }));
    expect([1, 2, 3].map(() => refund({ ...ONE, include_shipping: false }).minor)).toEqual([
      3_334, 3_333, 3_333,
    ]);
  });

  it('cannot be asked for by amount', () => {
    expect(() => paid(order).refund({ amount: sar(100), include_shipping: false })).toThrow(
      'is only for a refund by `lines`',
    );
  });
});

it.each([
  ['by amount', [line(1, 11_500), line(1, 23_000)], { amount: sar(23_000) }],
  ['by line', [line(1, 11_500), line(1, 23_000)], { lines: [{ id: '2', quantity: 1 }] }],
  ['for two of three units', [line(3, 11_500)], { lines: [{ id: '1', quantity: 2 }] }],
])(
  'keeps the VAT of the unit that is left, once a refund %s has been followed by its edit',
  (_how, lines, asked) => {
    const { journal, refund } = paid(priced(lines));
    refund(asked);
    for (const rest of [ONE, { amount: sar(11_500) }])
      expect(decideRefund(priced([line(1, 11_500)]), journal, { reason: 'r', ...rest })).toMatchObject([
        { minor: 11_500, breakdown: { shares: { goods: 10_000, tax: 1_500, overpayment: 0 } } },
      ]);
  },
);
