// `npm run bench:fulfillment`. docs/performance.md has the method.
import { parseArgs } from 'node:util';
import { withArena } from './contestants';
import { type Shop, withShop } from './fulfillment-shop';
import { CONNECTIONS } from './load';
import { median, percentiles } from './measure';
import { printHeader, printRow } from './score';
import { Rig } from './stock/rig';

const { values } = parseArgs({
  options: {
    orders: { type: 'string', default: '1500' },
    rounds: { type: 'string', default: '3' },
    'idle-seconds': { type: 'string', default: '30' },
    bus: { type: 'string' },
  },
});

async function measure(shop: Shop, count: number, rounds: number): Promise<string[]> {
  await shop.round(Math.min(count, 500));
  const idle = percentiles(await shop.command(AbortSignal.timeout(Number(values['idle-seconds']) * 1000)));
  const results = [];
  while (results.length < rounds) results.push(await shop.round(count));
  const rates = results.map(({ rate }) => rate);
  const busy = percentiles(results.flatMap(({ delays }) => delays));
  const rate = `${median(rates).toFixed(0)} (${Math.min(...rates).toFixed(0)}–${Math.max(...rates).toFixed(0)})`;
  const delays = [...idle, ...busy].map((millis) => `${millis.toFixed(0)} ms`);
  return [rate, ...delays, (busy[1] / idle[1]).toFixed(1)];
}

if (!(Number(values.orders) >= CONNECTIONS)) throw new Error(`--orders must be at least ${CONNECTIONS}`);
void withArena(async (arena) => {
  printHeader(
    'Bus',
    'Orders delivered/s',
    'Idle p50',
    'Idle p99',
    'Busy p50',
    'Busy p99',
    'p99, busy to idle',
  );
  for (const bus of (['embedded', 'kafka'] as const).filter((item) => item === (values.bus ?? item))) {
    const cells = await Rig.run(arena, bus, (rig) =>
      withShop(rig, (shop) => measure(shop, Number(values.orders), Number(values.rounds))),
    );
    printRow(bus, ...cells);
  }
});
