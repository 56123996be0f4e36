import { unknownStore } from '../store-copy/store-copy';
import { unbookedIn } from './unbooked';

const recordWith = (totals) => ({
  claim: { lines: [{ id: '1', ordered: 3, wanted: 3, shipped: 1 }] },
  matches: [{ line_id: '1', location: 'main', unmatched: null, parts: [{ item: 'dates', quantity: 2 }] }],
  totals: totals.map(([stored, shipped]) => ({ item: 'dates', location: 'main', held: stored, shipped })),
});

it.each([
  [0, 'what it asks', [[4, 2]]],
  [0, 'more as shipped, which is not called back', [[2, 4]]],
  [1, 'nothing', []],
  [1, 'too much as held', [[5, 2]]],
  [1, 'too little as held', [[3, 2]]],
  [1, 'too little as shipped', [[4, 1]]],
])(
  'names %i items of an order for three bundles of two, of which one has left, if the ledger has %s',
  (count, _booked, totals) => {
    expect(unbookedIn(unknownStore(), recordWith(totals))).toHaveLength(count);
  },
);
