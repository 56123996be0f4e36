import { Batcher } from './batcher';

it('writes concurrent items together, within its limits', async () => {
  let running = 0;
  let mostAtOnce = 0;
  const write = async (items) => {
    mostAtOnce = Math.max(mostAtOnce, ++running);
    await new Promise((resolve) => setTimeout(resolve, 20));
    running--;
    return items;
  };
  const batcher = new Batcher(write, { items: 3, concurrency: 2, spacingMs: 5 });
  const batches = await Promise.all([1, 2, 3, 4, 5, 6, 7].map((item) => batcher.add(item)));
  expect([...new Set(batches)]).toEqual([[1, 2, 3], [4, 5, 6], [7]]);
  expect(mostAtOnce).toBe(2);
});

it('fails the callers of a failed batch, and no others', async () => {
  const write = async (items) => (items.includes('bad') ? Promise.reject(new Error('refused')) : 'stored');
  const batcher = new Batcher(write, { items: 2, concurrency: 1 });
  const results = await Promise.allSettled(['good', 'bad', 'good'].map((item) => batcher.add(item)));
  expect(results.map((result) => result.status)).toEqual(['rejected', 'rejected', 'fulfilled']);
});
