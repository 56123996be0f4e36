import { minorOf, toMoney } from '@sanad/money';
import { sized } from '@sanad/testing';
import fc from 'fast-check';
import { sarPerUnit } from '../../channels/salla/facts/exchange-rate';
import { countryCodeOf } from '../country';
import { showAmounts } from './show-amounts';

const sar = (riyals) =>
  riyals === null ? null : toMoney({ minor: Math.round(riyals * 100), currency: 'SAR' });

const lineOf = ({ price, quantity = 1, rate = '15.00', discount = 0, tax = null }, at) => ({
  id: String(at),
  quantity,
  unit_price: sar(price),
  discount: sar(discount),
  tax: sar(tax),
  tax_percent: rate,
});

function orderOf({
  lines,
  options = null,
  subtotal = null,
  shipping = 0,
  fee = 0,
  discounts = [],
  tax,
  total,
  rate = '15.00',
}) {
  return {
    ...{
      channel: null,
      complete: true,
      tax_percent: rate,
      lines: lines.map(lineOf),
      options: options?.map(lineOf),
    },
    ...{
      subtotal: sar(subtotal),
      shipping_cost: sar(shipping),
      cod_fee: sar(fee),
      tax: sar(tax),
      total: sar(total),
    },
    discounts: discounts.map(([amount, onShipping = null]) => ({
      amount: sar(amount),
      shipping_amount: sar(onShipping),
    })),
  };
}

const partsOf = ({ lines, options, charges }) => [...lines, ...(options ?? []), ...charges];

const shown = (figures) =>
  partsOf(showAmounts(orderOf(figures))).map(({ kind, net, vat, vat_rate }) =>
    [kind, `${Number(net.amount)}+${Number(vat.amount)}@${Number(vat_rate)}`].filter(Boolean).join(' '),
  );

const [A, B] = [{ price: 100 }, { price: 300 }];
const ZERO_RATED = { price: 400, rate: '0.00' };

it.each([
  [
    'no discount, with shipping and a fee',
    { lines: [A], shipping: 20, fee: 10, tax: 19.5, total: 149.5 },
    ['100+15@15', 'shipping 20+3@15', 'cod_fee 10+1.5@15'],
  ],
  [
    'two rates',
    { lines: [A, ZERO_RATED], shipping: 20, tax: 18, total: 538 },
    ['100+15@15', '400+0@0', 'shipping 20+3@15'],
  ],
  [
    'a coupon on the order',
    { lines: [A, B], discounts: [[40]], tax: 54, total: 414 },
    ['90+13.5@15', '270+40.5@15'],
  ],
  [
    'a discount on a line that the order lists too',
    { lines: [{ ...A, discount: 40 }, B], discounts: [[40]], tax: 54, total: 414 },
    ['60+9@15', '300+45@15'],
  ],
  [
    'a discount on a line alone',
    { lines: [{ ...A, discount: 40 }, B], tax: 54, total: 414 },
    ['60+9@15', '300+45@15'],
  ],
  [
    "a line's discount and a coupon, listed together",
    { lines: [{ price: 140, discount: 40 }, B], discounts: [[40], [40]], tax: 54, total: 414 },
    ['90+13.5@15', '270+40.5@15'],
  ],
  [
    "a line's discount, and a coupon that is listed alone",
    { lines: [{ price: 130, discount: 30 }, B], discounts: [[40]], tax: 54, total: 414 },
    ['90+13.5@15', '270+40.5@15'],
  ],
  [
    'a discount that is already in the price',
    { lines: [{ ...A, discount: 40 }], tax: 15, total: 115 },
    ['100+15@15'],
  ],
  [
    'a free product',
    { lines: [A, { ...B, discount: 300 }], discounts: [[300]], tax: 15, total: 115 },
    ['100+15@15', '0+0@15'],
  ],
  [
    'a coupon that includes VAT',
    { lines: [A, B], discounts: [[46]], tax: 54, total: 414 },
    ['90+13.5@15', '270+40.5@15'],
  ],
  [
    "a line's discount that includes VAT",
    { lines: [{ ...A, discount: 46 }, ZERO_RATED], tax: 9, total: 469 },
    ['60+9@15', '400+0@0'],
  ],
  [
    'a discount that comes off after tax',
    { lines: [A, B], discounts: [[40]], tax: 60, total: 420 },
    ['90+15@15', '270+45@15'],
  ],
  [
    'a discount that the total ignores',
    { lines: [A], discounts: [[15]], tax: 15, total: 115 },
    ['100+15@15'],
  ],
  [
    'free shipping as the whole discount',
    { lines: [A], shipping: 20, discounts: [[20, 20]], tax: 15, total: 115 },
    ['100+15@15', 'shipping 0+0@15'],
  ],
  [
    'free shipping beside a discount',
    { lines: [A], shipping: 20, discounts: [[10, 20]], tax: 13.5, total: 103.5 },
    ['90+13.5@15', 'shipping 0+0@15'],
  ],
  [
    'free shipping as part of a discount',
    { lines: [A], shipping: 20, discounts: [[30, 20]], tax: 13.5, total: 103.5 },
    ['90+13.5@15', 'shipping 0+0@15'],
  ],
  [
    'shipping that is given after its discount',
    { lines: [A], shipping: 5, discounts: [[0, 15]], tax: 15.75, total: 120.75 },
    ['100+15@15', 'shipping 5+0.75@15'],
  ],
  [
    'a coupon that is worth more than the goods',
    { lines: [A], shipping: 20, discounts: [[110]], tax: 1.5, total: 11.5 },
    ['0+0@15', 'shipping 10+1.5@15'],
  ],
  [
    'a coupon on lines of both rates',
    { lines: [A, ZERO_RATED], discounts: [[50]], tax: 13.5, total: 463.5 },
    ['90+13.5@15', '360+0@0'],
  ],
  [
    'a coupon for the taxed line',
    { lines: [A, ZERO_RATED], discounts: [[50]], tax: 7.5, total: 457.5 },
    ['50+7.5@15', '400+0@0'],
  ],
  [
    'a coupon for the zero-rated line',
    { lines: [A, ZERO_RATED], discounts: [[50]], tax: 15, total: 465 },
    ['100+15@15', '350+0@0'],
  ],
  [
    'untaxed shipping',
    { lines: [A], shipping: 20, fee: 10, tax: 16.5, total: 146.5 },
    ['100+15@15', 'shipping 20+0@0', 'cod_fee 10+1.5@15'],
  ],
  [
    "an untaxed line that shows the store's rate",
    { lines: [A, { ...B, tax: 0 }], tax: 15, total: 415 },
    ['100+15@15', '300+0@0'],
  ],
  [
    "an export that shows the store's rate",
    { lines: [A], shipping: 20, tax: 0, total: 120 },
    ['100+0@0', 'shipping 20+0@0'],
  ],
  [
    'an option, which takes no coupon',
    { lines: [A], options: [{ price: 20 }], discounts: [[10]], tax: 16.5, total: 126.5 },
    ['90+13.5@15', '20+3@15'],
  ],
  [
    'a rounded unit price',
    { lines: [{ price: 86.09, quantity: 3 }], subtotal: 258.26, tax: 38.74, total: 297 },
    ['258.26+38.74@15'],
  ],
  ['no stated rate', { lines: [{ ...A, rate: null }], rate: null, tax: 15, total: 115 }, ['100+15@15']],
  [
    'a halala that nothing explains',
    { lines: [A], tax: 15, total: 114.99 },
    ['100+15@15', 'rounding -0.01+0@15'],
  ],
  [
    'a total and a tax that nothing explains',
    { lines: [A], tax: 19, total: 150 },
    ['100+15@15', 'rounding 31+4@15'],
  ],
])('divides an order with %s', (_case, figures, expected) => {
  expect(shown(figures)).toEqual(expected);
});

it.each([
  ['its tax', { tax: null }],
  ['its rate', { tax_percent: null, lines: [lineOf({ ...A, rate: null }, 0)], tax: sar(9) }],
  ['any rate for its tax', { tax_percent: '0.00', lines: [lineOf({ ...A, rate: '0.00' }, 0)] }],
  ['some of its lines', { complete: false }],
])('gives no amounts for an order that lacks %s', (_case, changes) => {
  expect(showAmounts({ ...orderOf({ lines: [A], tax: 15, total: 115 }), ...changes })).toMatchObject({
    lines: [{ net: null, vat: null, gross: null, vat_rate: null }],
    charges: null,
  });
});

it("adds up to Salla's total and tax exactly, whatever its figures are, and only a rounding is negative", () => {
  const riyals = fc.nat(50_000).map((minor) => minor / 100);
  const maybe = fc.oneof(fc.constant(0), riyals);
  const lines = fc.array(
    fc.record({
      price: riyals,
      quantity: fc.nat(9),
      rate: fc.constantFrom('15.00', '5.00', '0.00', null),
      discount: maybe,
      tax: maybe,
    }),
    { maxLength: 5 },
  );
  const figures = fc.record({
    lines,
    options: lines,
    subtotal: riyals,
    shipping: maybe,
    fee: maybe,
    tax: maybe,
    total: riyals,
    discounts: fc.array(fc.tuple(maybe, maybe), { maxLength: 2 }),
  });
  const property = fc.property(figures, (given) => {
    const order = orderOf(given);
    const amounts = showAmounts(order);
    fc.pre(amounts.charges !== null);
    const parts = partsOf(amounts);
    const sum = (field) => parts.reduce((total, part) => total + minorOf(part[field]), 0);
    expect([sum('gross'), sum('vat'), sum('net')]).toEqual([
      minorOf(order.total),
      minorOf(order.tax),
      minorOf(order.total) - minorOf(order.tax),
    ]);
    expect(
      parts.filter(({ kind, net, vat }) => kind !== 'rounding' && Math.min(minorOf(net), minorOf(vat)) < 0),
    ).toEqual([]);
    expect(parts.filter(({ vat_rate, vat }) => vat_rate === '0.00' && minorOf(vat) !== 0)).toEqual([]);
  });
  fc.assert(property, { seed: 20270102, numRuns: sized(1_000, 100_000) });
});

it.each([
  ['3.75', 'USD', '3.75'],
  ['0.266592', 'USD', '3.75105'],
  ['0.9793', 'AED', '1.02114'],
  ['13.2', 'EGP', '0.0757576'],
  ['0.076', 'EGP', '0.076'],
  ['1.00000000', 'SAR', null],
])('reads the rate %s for %s as %s riyals', (rate, currency, expected) => {
  expect(sarPerUnit(rate, currency)).toBe(expected);
});

it("reads a country's code or name", () => {
  const names = ['sa', 'Saudi Arabia', 'السعودية', 'الكويت', 'United Arab Emirates', 'Atlantis', null];
  expect(names.map(countryCodeOf)).toEqual(['SA', 'SA', 'SA', 'KW', 'AE', null, null]);
});
