import { levelsOf } from './levels';

it('walks what was reserved back from now', () => {
  const movement = (second, quantity_after, held_delta) => ({
    recorded_at: new Date(second * 1000).toISOString(),
    quantity_after,
    held_delta,
  });
  expect(levelsOf([movement(3, 8, -2), movement(2, 10, 5), movement(1, 10, 0)], 3)).toEqual([
    { at: 1000, on_hand: 10, reserved: 0 },
    { at: 2000, on_hand: 10, reserved: 5 },
    { at: 3000, on_hand: 8, reserved: 3 },
  ]);
});
