import { levelsOf } from './levels';

it('walks what was held back from now', () => {
  const movement = (second, quantity_after, held_delta, owed_delta = 0) => ({
    recorded_at: new Date(second * 1000).toISOString(),
    quantity_after,
    held_delta,
    owed_delta,
  });
  expect(levelsOf([movement(3, 8, -2), movement(2, 10, 4, 1), movement(1, 10, 0)], 3)).toEqual([
    { at: 1000, on_hand: 10, held: 0 },
    { at: 2000, on_hand: 10, held: 5 },
    { at: 3000, on_hand: 8, held: 3 },
  ]);
});
