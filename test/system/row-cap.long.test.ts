import { World } from '../support/salla';

it.each([
  [15_000, 'completed'],
  [21_000, 'incomplete'],
])(
  'ends a day of %i orders as %s, and asks for no row past the 10,000th',
  async (count, state) => {
    const world = await World.start({
      pageCacheSeconds: 900,
      env: { NODE_OPTIONS: '--max-old-space-size=256' },
    });
    const store = world.addStore();
    store.addHistory(count, Date.parse('2024-11-29T06:00Z'), Date.parse('2024-11-29T20:00Z'), {
      status: 'delivered',
    });
    expect((await world.backfill(await world.connect(store))).state).toBe(state);
    expect(world.callsOf(store).filter(({ status }) => status !== 200)).toEqual([]);
    expect(await world.differences(store)).toHaveLength(Math.max(0, count - 2 * 9_990));
    await world.sanad.process.stop();
  },
  900_000,
);
