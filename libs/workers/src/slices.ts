import { setImmediate } from 'node:timers/promises';

/** Another store's order takes some tens of turns on the event loop, and waits for one slice at each. */
const SLICE_MS = 2;

/** A loop over very many items that lets other work run every few milliseconds. */
export async function forEachInSlices<Item>(
  items: Iterable<Item>,
  use: (item: Item, index: number) => void,
): Promise<void> {
  let [index, sliceEndsAt] = [0, performance.now() + SLICE_MS];
  for (const item of items) {
    use(item, index++);
    if (performance.now() < sliceEndsAt) continue;
    await setImmediate();
    sliceEndsAt = performance.now() + SLICE_MS;
  }
}
