import { eventually } from '@sanad/testing';
import type { Page } from '@sanad/http';
import { chunksOf } from '@sanad/workers';
import { setTimeout } from 'node:timers/promises';
import { Rig } from '../backfill/rig';
import { printHeader, printRow, type Score } from '../score';
import { CALLS_PER_MINUTE, PRODUCT } from './sale';
import { processorMs } from './usage';

const TARGET_PERCENT = 3;
const STORES = 100;

/** Long enough for the polls to have slowed, and then to take in the work that comes once a minute. */
const [REST_MS, WATCH_MS] = [180_000, 180_000];

/** Connects a store, and leaves one of its orders waiting for a warehouse that never answers. */
async function addWaitingStore(rig: Rig, id: number): Promise<void> {
  const store = rig.addStore(id, 5, CALLS_PER_MINUTE);
  for (const branch of store.branches) store.stock.set(PRODUCT, branch.id, 100);
  await rig.backfill(store);
  await rig.api('PATCH', store, '', { automation: { fulfillment: true } });
  // Salla dates an order to the second, and only orders from after the switch are released.
  await setTimeout(1_500);
  store.place({ lines: [{ id: 1, product: PRODUCT, quantity: 1 }], namesBranch: true });
  await eventually(async () => {
    const { data } = await rig.api<Page<object>>('GET', store, '/fulfillments?state=sent');
    if (data.length !== 1) throw new Error(`Store ${id} has ${data.length} waiting orders`);
  }, 120_000);
}

async function percentsOfCore(rig: Rig): Promise<[node: number, servers: number]> {
  const ids = Array.from({ length: STORES }, (_, at) => at + 1);
  for (const some of chunksOf(ids, 25)) await Promise.all(some.map((id) => addWaitingStore(rig, id)));
  await setTimeout(REST_MS);
  const before = processorMs(rig.sanad.pid);
  await setTimeout(WATCH_MS);
  const { node, servers } = processorMs(rig.sanad.pid);
  return [(100 * (node - before.node)) / WATCH_MS, (100 * (servers - before.servers)) / WATCH_MS];
}

export async function benchIdle(): Promise<Score[]> {
  const [embedded, kafka] = await Promise.all([
    Rig.run(percentsOfCore),
    Rig.run(percentsOfCore, [], 'kafka'),
  ]);
  printHeader('Idle, % of a core', 'Node', 'Servers');
  for (const [bus, percents] of Object.entries({ embedded, kafka }))
    printRow(bus, ...percents.map((percent) => percent.toFixed(2)));
  return Object.entries({ embedded, kafka }).map(([bus, [node, servers]]) => ({
    measure: `Idle, of a core, ${bus}`,
    target: `Under ${TARGET_PERCENT}%`,
    measured: `${(node + servers).toFixed(1)}%`,
    share: TARGET_PERCENT / (node + servers),
  }));
}
