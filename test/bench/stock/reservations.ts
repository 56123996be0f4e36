import autocannon from 'autocannon';
import type { Arena } from '../contestants';
import { CONNECTIONS } from '../load';
import { caughtUp, median } from '../measure';
import { baselineRate } from './baseline';
import { commandRate, linesOf } from './by-command';
import { HEADERS, Rig, SETUPS } from './rig';

const [WARM_UP, COUNT] = [1_000, 5_000];

type Run = Record<'baseline' | 'command' | 'http', number>;

const WORKLOADS = {
  hot: ['hot'],
  spread: Array.from({ length: 10_000 }, (_, n) => `item-${(n * 7_919) % 10_000}`),
};

async function httpRate(rig: Rig, storeId: string, items: string[]): Promise<number> {
  let [sent, seconds] = [0, 0];
  const setupRequest = (request: autocannon.Request): autocannon.Request => ({
    ...request,
    body: JSON.stringify({ lines: linesOf(items, sent++), ttl_seconds: 3_600 }),
  });
  for (const amount of [WARM_UP, COUNT]) {
    await caughtUp(rig.url);
    const start = performance.now();
    const result = await autocannon({
      url: `${rig.url}/v1/stores/${storeId}/reservations`,
      connections: CONNECTIONS,
      amount,
      sampleInt: 20,
      requests: [{ method: 'POST', headers: HEADERS, setupRequest }],
    });
    seconds = (performance.now() - start) / 1000;
    if (result['2xx'] !== amount) throw new Error(`Only ${result['2xx']} of ${amount} were reserved`);
  }
  return COUNT / seconds;
}

/** Each ratio is to the baseline that ran just before it, since a shared machine's speed drifts. */
export async function benchReservations(arena: Arena, rounds: number): Promise<void> {
  console.log(
    '| Setup | Items | Baseline /s | By command /s | Ratio | By HTTP /s | Ratio |\n|---|---|---|---|---|---|---|',
  );
  for (const { name, bus, alone } of SETUPS) {
    await Rig.run(arena, bus, async (rig) => {
      const storesOf = (workload: string): string[] =>
        Array.from({ length: rounds }, (_, round) => workload + String(round));
      for (const [workload, items] of Object.entries(WORKLOADS))
        for (const id of storesOf(workload)) await rig.addStore(id, items);
      if (alone) await rig.isolateInventory();

      for (const [workload, items] of Object.entries(WORKLOADS)) {
        const runs: Run[] = [];
        for (const id of storesOf(workload)) {
          await caughtUp(rig.url);
          const baseline = await baselineRate(arena.databaseUrl, items);
          runs.push({
            baseline,
            command: await commandRate(rig, id, items),
            http: await httpRate(rig, id, items),
          });
        }
        const rate = (of: keyof Run): string => median(runs.map((run) => run[of])).toFixed(0);
        const ratio = (of: keyof Run): string => {
          const all = runs.map((run) => run[of] / run.baseline);
          return `${median(all).toFixed(1)}× (${Math.min(...all).toFixed(1)}–${Math.max(...all).toFixed(1)})`;
        };
        const cells = [
          name,
          items.length,
          rate('baseline'),
          rate('command'),
          ratio('command'),
          rate('http'),
          ratio('http'),
        ];
        console.log(`| ${cells.join(' | ')} |`);
      }
    });
  }
}
