import type { ListPage } from '@sanad/salla';
import { setTimeout } from 'node:timers/promises';

/** How many pages a pass may run ahead of the orders service. */
const LEAD_PAGES = 3;

const POLL_MS = 50;

/** A stalled orders service must only slow a pass, so a wait takes at most this part of the time that pages are kept. */
const LONGEST_WAIT = 1 / 300;

/**
 * Every store's observations share one topic. Reading no faster than they are applied keeps one store's history from
 * queueing in front of the others' webhooks.
 */
export async function* pacedByOrders(
  pages: AsyncGenerator<ListPage>,
  absentOrders: (ids: string[]) => Promise<string[]>,
  pageCacheMs: number,
): AsyncGenerator<ListPage> {
  let count = 0;
  for await (const page of pages) {
    yield page;
    if (++count % LEAD_PAGES > 0) continue;
    const ids = page.rows.flatMap((row) => (row.observation ? row.orderId : []));
    const giveUpAt = performance.now() + pageCacheMs * LONGEST_WAIT;
    while ((await absentOrders(ids)).length > 0 && performance.now() < giveUpAt) await setTimeout(POLL_MS);
  }
}
