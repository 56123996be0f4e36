import { type Arena, type Contestant, withContestant } from '../contestants';
import { delays, median, peakMegabytes, quantile, restarts, throughput, WARM_UP } from '../measure';
import { atLeastPercent, atLeastTimes, printHeader, printRow, type Score } from '../score';
import { type Webhook, workload } from '../workload';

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
  return { rates, megabytes };
}

export async function benchWebhooks(arena: Arena, count: number, rounds: number): Promise<Score[]> {
  const webhooks = workload(WARM_UP + count);
  const { rates, megabytes } = await measureRates(arena, webhooks, rounds);
  const ratesOf = (contestant: Contestant): number[] => rates.get(nameOf(contestant)) ?? [];
  /** The median of the ratios within each round. */
  const ratio = (ours: Contestant, other: Contestant): number =>
    median(ratesOf(ours).map((rate, round) => rate / (ratesOf(other)[round] ?? NaN)));
  const ofCeiling = (ours: Contestant): number => ratio(ours, { program: 'ceiling' });
  const ofTextbook = (ours: Contestant): number => ratio(ours, { ...ours, program: 'textbook' });

  printHeader('Contestant', 'Webhooks/s', 'Range', 'Of the ceiling', '× textbook');
  for (const contestant of CONTESTANTS) {
    const all = ratesOf(contestant);
    printRow(
      nameOf(contestant),
      median(all).toFixed(0),
      `${Math.min(...all).toFixed(0)}–${Math.max(...all).toFixed(0)}`,
      `${(100 * ofCeiling(contestant)).toFixed(1)}%`,
      contestant.program === 'sanad' ? ofTextbook(contestant).toFixed(2) : '',
    );
  }

  printHeader('At half the peak rate', 'Webhooks/s', 'p50 ms', 'p99 ms');
  for (const bus of BUSES) {
    const sanad = { program: 'sanad', bus } as const;
    const rate = median(ratesOf(sanad)) / 2;
    const sorted = await withContestant(sanad, arena, (entry) => delays(entry, webhooks, rate));
    printRow(nameOf(sanad), ...[rate, quantile(sorted, 0.5), quantile(sorted, 0.99)].map(Math.round));
  }

  console.log(`\nPeak memory of Sanad's Node process: ${megabytes.toFixed(0)} MB`);
  for (const [signal, seconds] of Object.entries(await restarts(arena.folder, webhooks)))
    console.log(`From ${signal} under load to ready again: ${seconds.toFixed(1)} s`);

  const sanad = { program: 'sanad', bus: 'embedded' } as const;
  return [
    atLeastPercent('Ingress ÷ bare Fastify', 22, ofCeiling({ ...sanad, program: 'ingress' })),
    atLeastTimes('Order event ÷ textbook', 2, ofTextbook(sanad)),
  ];
}
