import fc from 'fast-check';
import { parseAmount, toMoney } from './money';

it.each([
  ['200.1', 'SAR', 20010, '200.10'],
  ['196', 'SAR', 19600, '196.00'],
  ['0.07', 'SAR', 7, '0.07'],
  ['1.005', 'KWD', 1005, '1.005'],
  ['12.5', 'BHD', 12500, '12.500'],
  ['500', 'JPY', 500, '500'],
  ['-5.25', 'SAR', -525, '-5.25'],
  ['-0', 'SAR', 0, '0.00'],
  ['1.5e2', 'SAR', 15000, '150.00'],
  ['25E-2', 'SAR', 25, '0.25'],
  ['9999999999999.99', 'SAR', 999999999999999, '9999999999999.99'],
  ['200.09999999999999', 'SAR', 20010, '200.10'],
  ['26.100000000000001', 'SAR', 2610, '26.10'],
  ['1.4210854715202e-14', 'SAR', 0, '0.00'],
])('reads %s %s exactly', (text, currency, minor, amount) => {
  const parsed = parseAmount(text, currency);
  expect(parsed).toEqual({ minor, currency, rounded: false });
  expect(toMoney(parsed)).toEqual({ amount, currency });
});

it.each([
  ['1.005', 101],
  ['86.9549', 8695],
  ['-1.005', -101],
  ['0.004', 0],
])('rounds SAR %s half up, and says so', (text, minor) => {
  expect(parseAmount(text, 'SAR')).toEqual({ minor, currency: 'SAR', rounded: true });
});

it.each([
  ['1,250.00', 'SAR', 'is not a decimal number'],
  ['0x10', 'SAR', 'is not a decimal number'],
  ['1e13', 'SAR', 'is too large'],
  ['1', 'RIYAL', 'is not in an ISO 4217 currency'],
])('refuses %s %s', (text, currency, reason) => {
  expect(() => parseAmount(text, currency)).toThrow(reason);
});

it('reads back every amount that it writes', () => {
  const minors = fc.integer({ min: -999_999_999_999_999, max: 999_999_999_999_999 });
  const property = fc.property(minors, fc.constantFrom('SAR', 'KWD', 'JPY'), (minor, currency) => {
    expect(parseAmount(toMoney({ minor, currency }).amount, currency)).toEqual({
      minor,
      currency,
      rounded: false,
    });
  });
  fc.assert(property, { seed: 1, numRuns: 1_000 });
});
