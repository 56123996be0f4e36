// `npm run bench:relocate`. docs/performance.md has the method.
import type { Page } from '@sanad/http';
import type { RelocationView } from '@sanad/orders';
import { DAY_MS, MAIN_BRANCH, type SimulatedStore } from '@sanad/salla-simulator';
import { eventually } from '@sanad/testing';
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { Rig } from './backfill/rig';

/** The limit of Salla's largest plan, half of which is the lower lanes'. */
const LIMIT = 720;
const ALLOWANCE = LIMIT / 2;
const NO_LIMIT = 1_000_000;
const MINUTE_MS = 60_000;
const JEDDAH = 500200;

function stock(store: SimulatedStore, items: number, orders: number): void {
  const products = Array.from({ length: items }, (_, n) => ({
    id: 10_000 + n,
    sku: `SKU-${n}`,
    name: `Item ${n}`,
    halalas: 1_000,
  }));
  for (const product of products) for (const { id } of store.branches) store.stock.set(product, id, 100);
  for (let n = 0; n < orders; n++) {
    const lines = [n * 7, n * 13 + 1].flatMap((at, place) =>
      products
        .slice(at % items, (at % items) + 1)
        .map((product) => ({ id: place + 1, product, quantity: 2 })),
    );
    store.addPast(Date.now() - DAY_MS - n * 1_000, { status: 'in_progress', paymentMethod: 'mada', lines });
  }
}

async function relocateAll(rig: Rig, store: SimulatedStore): Promise<{ start: number; end: number }> {
  const start = Date.now();
  const move = { source: String(MAIN_BRANCH), destination: String(JEDDAH), reason: 'benchmark' };
  for (const id of store.orders.keys()) await rig.api('POST', store, `/orders/${id}/relocations`, move);
  const isAny = async (state: string): Promise<boolean> =>
    (await rig.api<Page<RelocationView>>('GET', store, `/relocations?limit=1&state=${state}`)).data.length >
    0;
  for (const state of ['prepared', 'sending', 'accepted', 'reconciling'])
    while (await isAny(state)) await setTimeout(1_000);
  for (const state of ['preflight_failed', 'rejected', 'accepted_unverified', 'exception'])
    if (await isAny(state)) throw new Error(`A relocation is ${state}`);
  if (store.relocated.length !== store.orders.size)
    throw new Error(`Salla made ${store.relocated.length} moves`);
  return { start, end: Date.now() };
}

async function measure(
  rig: Rig,
  orders: number,
  items: number,
  branchShownBy: 'filter' | 'shipments',
): Promise<string> {
  const store = rig.addStore(branchShownBy === 'filter' ? 1 : 2, 0, NO_LIMIT, { branchShownBy });
  stock(store, items, orders);
  await rig.backfill(store);
  await eventually(async () => {
    const levels = await rig.api<Page<object>>(
      'GET',
      store,
      `/stock?limit=1&item=${10_000 + items - 1}&location=${JEDDAH}`,
    );
    const unmatched = await rig.api<Page<object>>('GET', store, '/stock/unmatched?limit=1');
    if (levels.data.length === 0 || unmatched.data.length > 0)
      await setTimeout(1_000).then(() => Promise.reject(new Error('The stock is not in')));
  }, 30 * MINUTE_MS);
  store.rateLimit.limit = LIMIT;
  // Until the minute that had no limit is over. The sweep that is asked for then makes sure that one is counted.
  await setTimeout(MINUTE_MS + 2_000);
  await rig.api('POST', store, '/stock/sweep');

  const { start, end } = await relocateAll(rig, store);
  const calls = rig.calls.filter(({ storeId, at }) => storeId === store.id && at >= start);
  const minutes = Math.floor((end - start) / MINUTE_MS);
  const reads = calls.filter(
    ({ method, at }) => method === 'GET' && at < start + minutes * MINUTE_MS - 1_000,
  );
  const sweeps = calls.filter(({ path }) => path.startsWith('/products'));
  return `| ${[
    branchShownBy,
    ((end - start) / 1000).toFixed(0),
    (calls.length / orders).toFixed(2),
    (sweeps.length / orders).toFixed(2),
    `${((100 * reads.length) / (minutes * ALLOWANCE)).toFixed(0)}%`,
    calls.filter(({ status }) => status === 429).length,
  ].join(' | ')} |`;
}

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: { orders: { type: 'string', default: '1000' }, items: { type: 'string', default: '10000' } },
  });
  const rows = await Rig.run((rig) =>
    Promise.all(
      (['filter', 'shipments'] as const).map((shownBy) =>
        measure(rig, Number(values.orders), Number(values.items), shownBy),
      ),
    ),
  );
  console.log(
    '| Branch shown by | Seconds | Calls each | Of which sweeps | Of the allowance | 429s |\n|---|--:|--:|--:|--:|--:|',
  );
  console.log(rows.join('\n'));
}

void main();
