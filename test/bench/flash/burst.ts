import { setTimeout } from 'node:timers/promises';
import { Rig } from '../backfill/rig';
import { CONNECTIONS } from '../load';
import { quantile, timed } from '../measure';
import { printHeader, printRow, type Score } from '../score';
import { Sale } from './sale';
import { processorMs } from './usage';

/** More than its backfill can read in the time. */
const HISTORY = 30_000;
const WARM_UP = 2_000;
const STEADY = { perSecond: 100, seconds: 10 };

async function burst(rig: Rig, sale: Sale, orders: number): Promise<void> {
  for (let placed = 1; placed <= orders; placed++) {
    sale.place();
    if (placed % CONNECTIONS === 0) await rig.simulator.webhooks.settled();
  }
  await sale.sent();
}

async function steadyDelays(sale: Sale): Promise<string[]> {
  const [skipped, start] = [sale.delays.order.length, performance.now()];
  for (let placed = 0; placed < STEADY.perSecond * STEADY.seconds; placed++) {
    await setTimeout(Math.max(0, start + (1000 * placed) / STEADY.perSecond - performance.now()));
    sale.place();
  }
  await sale.sent();
  return Object.values(sale.delays).map((all) => {
    const sorted = all.slice(skipped).sort((a, b) => a - b);
    return `${quantile(sorted, 0.5).toFixed(0)} / ${quantile(sorted, 0.99).toFixed(0)}`;
  });
}

async function measure(rig: Rig, sale: Sale, orders: number): Promise<(string | number)[]> {
  await burst(rig, sale, WARM_UP);
  const [calls, before] = [rig.calls.length, processorMs(rig.sanad.pid)];
  const seconds = (await timed(() => burst(rig, sale, orders))) / 1000;
  const [during, after] = [rig.calls.slice(calls), processorMs(rig.sanad.pid)];
  return [
    (orders / seconds).toFixed(0),
    ((after.node - before.node) / orders).toFixed(2),
    ((after.servers - before.servers) / orders).toFixed(2),
    during.length,
    during.filter(({ path }) => path === '/orders').length,
    ...(await steadyDelays(sale)),
    rig.calls.filter(({ status }) => status === 429).length,
  ];
}

export async function benchBurst(orders: number): Promise<Score[]> {
  printHeader(
    ...['Bus', 'Orders/s', 'Node ms each', 'Servers ms each', 'Calls to Salla', 'Of them, pages of orders'],
    ...['Order told, p50 / p99 ms', 'Stock told, p50 / p99 ms', '429s'],
  );
  for (const bus of ['embedded', 'kafka'] as const) {
    const sell = (rig: Rig) => Sale.run(rig, HISTORY, (sale) => measure(rig, sale, orders));
    printRow(bus, ...(await Rig.run(sell, [], bus)));
  }
  return [];
}
