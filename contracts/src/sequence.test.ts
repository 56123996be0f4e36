import fc from 'fast-check';
import { placeOf, sequenceOf } from './sequence';

it.each([
  [
    { order_id: '7', changed: [], epoch: 2, aggregate_version: 3 },
    { stream: '1:order:7', epoch: 2, version: 3 },
  ],
  [
    { order_id: '7', shipment: { id: '9' }, shipment_version: 4 },
    { stream: '1:shipment:9', epoch: 1, version: 4 },
  ],
  [
    { stock: { item: '5:6', location: 'main' }, aggregate_version: 2 },
    { stream: '1:stock:main:5:6', epoch: 1, version: 2 },
  ],
  [
    { stock: null, reservation: { id: 'r' }, aggregate_version: 2 },
    { stream: '1:reservation:r', epoch: 1, version: 2 },
  ],
  [{ stock: null, reservation: null, aggregate_version: null }, null],
  [
    { order_id: '7', books_version: 2, aggregate_version: null },
    { stream: '1:books:7', epoch: 1, version: 2 },
  ],
  [{ order_id: null, books_version: null, aggregate_version: null }, null],
  [
    { aggregate_version: 5, epoch: 3 },
    { stream: '1:store', epoch: 3, version: 5 },
  ],
  [{ aggregate_version: 5 }, { stream: '1:store', epoch: 1, version: 5 }],
])('places %j', (event, place) => {
  expect(placeOf({ store_id: '1', ...event })).toEqual(place);
});

it.each([
  [[1, 1], undefined, 'next'],
  [[1, 2], undefined, 'gap'],
  [[1, 4], [1, 3], 'next'],
  [[1, 3], [1, 3], 'repeat'],
  [[1, 5], [1, 3], 'gap'],
  [[2, 2], [1, 3], 'new_epoch'],
  [[1, 4], [2, 2], 'repeat'],
])('takes epoch and version %j after %j as %s', ([epoch, version], last, sequence) => {
  expect(sequenceOf({ epoch, version }, last && { epoch: last[0], version: last[1] })).toBe(sequence);
});

it('handles each version once, however often a consumer goes back', () => {
  const runs = fc.array(fc.tuple(fc.nat(5), fc.nat(5)));
  fc.assert(
    fc.property(runs, (moves) => {
      let [offset, furthest, last] = [0, 0, undefined];
      const handled = [];
      for (const [on, back] of moves) {
        for (let left = on; left > 0; left--) {
          const place = { epoch: 1, version: ++offset };
          if (sequenceOf(place, last) !== 'repeat')
            handled.push([sequenceOf(place, last), (last = place).version]);
        }
        [furthest, offset] = [Math.max(furthest, offset), Math.max(0, offset - back)];
      }
      expect(handled).toEqual(Array.from({ length: furthest }, (_none, at) => ['next', at + 1]));
    }),
    { seed: 1 },
  );
});
