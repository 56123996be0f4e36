// `npm run bench`. docs/performance.md has the method.
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { type Arena, type Contestant, withArena, withContestant } from './contestants';
import { delays, peakMegabytes, quantile, restarts, throughput, WARM_UP } from './measure';
import { type Webhook, workload } from './workload';

const BUSES = ['embedded', 'kafka'] as const;

/** Those that are compared run back to back, since a shared machine's speed drifts. */
const CONTESTANTS: Contestant[] = [
  { program: 'ingress', bus: 'embedded' },
  { program: 'ceiling' },
  { program: 'ingress', bus: 'kafka' },
  ...BUSES.flatMap((bus) => (['textbook', 'sanad'] as const).map((program) => ({ program, bus }))),
];

const nameOf = ({ program, bus }: Contestant): string => (bus ? `${program}, ${bus}` : program);

async function measureRates(arena: Arena, webhooks: Webhook[], rounds: number) {
  const rates = new Map(CONTESTANTS.map((contestant) => [nameOf(contestant), [] as number[]]));
  let megabytes = 0;
  for (let round = 1; round <= rounds; round++) {
    for (const contestant of CONTESTANTS) {
      // The ceiling stores nothing and is over in a moment, so it gets the same webhooks several times.
      const load =
        contestant.program === 'ceiling' ? Array.from({ length: 5 }, () => webhooks).flat() : webhooks;
      const rate = await withContestant(contestant, arena, async (entry) => {
        const perSecond = await throughput(entry, load);
        if (contestant.program === 'sanad') megabytes = Math.max(megabytes, peakMegabytes(entry.process));
        return perSecond;
      });
      rates.get(nameOf(contestant))?.push(rate);
      console.error(`round ${round}: ${nameOf(contestant)}: ${rate.toFixed(0)}/s`);
    }
  }
  for (const measured of rates.values()) measured.sort((a, b) => a - b);
  return { rates, megabytes };
}

async function report(arena: Arena, count: number, rounds: number): Promise<void> {
  const webhooks = workload(WARM_UP + count);
  const { rates, megabytes } = await measureRates(arena, webhooks, rounds);
  const median = (contestant: Contestant): number => quantile(rates.get(nameOf(contestant)) ?? [], 0.5);

  console.log(
    `${cpus().length} × ${cpus()[0]?.model ?? ''}, Node ${process.version}; ${count} webhooks, ${rounds} rounds\n`,
  );
  console.log('| | webhooks/s | range | of the ceiling | × textbook |\n|---|--:|--:|--:|--:|');
  for (const contestant of CONTESTANTS) {
    const rate = median(contestant);
    const all = rates.get(nameOf(contestant)) ?? [];
    const range = `${Math.min(...all).toFixed(0)}–${Math.max(...all).toFixed(0)}`;
    const share = ((100 * rate) / median({ program: 'ceiling' })).toFixed(1);
    const times =
      contestant.program === 'sanad'
        ? (rate / median({ ...contestant, program: 'textbook' })).toFixed(2)
        : '';
    console.log(`| ${nameOf(contestant)} | ${rate.toFixed(0)} | ${range} | ${share}% | ${times} |`);
  }

  console.log('\n| at half the peak rate | webhooks/s | p50 ms | p99 ms |\n|---|--:|--:|--:|');
  for (const bus of BUSES) {
    const sanad = { program: 'sanad', bus } as const;
    const rate = median(sanad) / 2;
    const sorted = await withContestant(sanad, arena, (entry) => delays(entry, webhooks, rate));
    console.log(
      `| ${nameOf(sanad)} | ${rate.toFixed(0)} | ${quantile(sorted, 0.5).toFixed(0)} | ${quantile(sorted, 0.99).toFixed(0)} |`,
    );
  }

  console.log(`\nPeak memory of Sanad's Node process: ${megabytes.toFixed(0)} MB`);
  for (const [signal, seconds] of Object.entries(await restarts(arena.folder, webhooks))) {
    console.log(`From ${signal} under load to ready again: ${seconds.toFixed(1)} s`);
  }
}

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: { webhooks: { type: 'string', default: '20000' }, rounds: { type: 'string', default: '3' } },
  });
  await withArena((arena) => report(arena, Number(values.webhooks), Number(values.rounds)));
}

void main();
