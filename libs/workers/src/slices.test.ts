import { forEachInSlices } from './slices';

it('visits every item in order, and lets other work run before a long loop ends', async () => {
  const seen = [];
  setImmediate(() => seen.push('other work'));
  await forEachInSlices(['a', 'b', 'c'], (item, index) => {
    for (const end = performance.now() + 3; performance.now() < end;);
    seen.push(`${index} ${item}`);
  });
  expect(seen).toEqual(['0 a', 'other work', '1 b', '2 c']);
});
