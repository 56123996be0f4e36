import { readJson } from './payload';
import { readQuantity } from './stock';

const read = (row) => readQuantity(readJson(JSON.stringify({ id: 9001, ...row })));

it.each([
  [13, 13, null],
  ['13.00', 13, null],
  [12.5, 12, '12.5'],
  ['0.25', 0, '0.25'],
  [-0.5, -1, '-0.5'],
])('reads the quantity %j as %i, and keeps a fraction', (sent, quantity, asSent) => {
  expect(read({ quantity: sent })).toMatchObject({ item: '9001', quantity, asSent });
});

it.each([
  [null, ''],
  ['n/a', 'n/a'],
  ['12,5', '12,5'],
  [{ amount: 3 }, ''],
  ['12345678901', '12345678901'],
])('gives the item of a row whose quantity is %j, and no quantity', (quantity, asSent) => {
  expect(read({ quantity })).toEqual({ item: '9001', asSent });
});

it.each([{ id: null }, { sku_id: 'not an id' }])('takes a row with %j for no item', (ids) => {
  expect(read({ ...ids, quantity: 3 })).toEqual({ item: null, asSent: '3' });
});

it.each([null, 0, ''])('takes a row whose variant is %j for its product', (sku_id) => {
  expect(read({ sku_id, quantity: 3 })).toMatchObject({ item: '9001', quantity: 3 });
});
