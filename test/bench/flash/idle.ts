import { setTimeout } from 'node:timers/promises';
import { Rig } from '../backfill/rig';
import { printHeader, printRow, type Score } from '../score';
import { CALLS_PER_MINUTE } from './sale';
import { processorMs } from './usage';

const TARGET_PERCENT = 2;

/** Long enough for the polls to have slowed, and then to take in the work that comes once a minute. */
const [REST_MS, WATCH_MS] = [180_000, 180_000];

async function percentsOfCore(rig: Rig): Promise<[node: number, servers: number]> {
  await rig.backfill(rig.addStore(1, 100, CALLS_PER_MINUTE));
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
  const percent = embedded[0] + embedded[1];
  const [target, measured] = [`Under ${TARGET_PERCENT}%`, `${percent.toFixed(1)}%`];
  return [{ measure: 'Idle, of a core', target, measured, share: TARGET_PERCENT / percent }];
}
