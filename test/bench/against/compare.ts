import { buildCommit } from '@sanad/testing';
import { execFileSync } from 'node:child_process';
import { withArena } from '../contestants';
import { median } from '../measure';
import { printHeader, printRow } from '../score';
import type { BusKind } from '../stock/rig';
import { type Figures, SCENARIOS } from './scenarios';

const LABELS: Record<string, string> = {
  webhooks: 'Webhook to order event, /s',
  delayP50: 'Its delay at 300/s, p50 ms',
  delayP99: 'Its delay at 300/s, p99 ms',
  disk: 'Disk for each order, KB',
  delivered: 'Orders from placed to delivered, /s',
  commandP99: 'A command meanwhile, p99 ms',
  reads: 'Order reads, one at a time, /s',
  reservations: 'Reservations by HTTP, /s',
  status: '`sanad status`, ms',
  usualOrder: 'An order until its stock is reserved, ms',
  besideCount: "The same beside another store's count, p50 ms",
  slowestBesideCount: 'The slowest of those, ms',
};

interface Round {
  other: Figures;
  ours: Figures;
}

function printComparison(bus: BusKind, rounds: Round[]): void {
  const format = (value: number): string => value.toFixed(value < 10 ? 2 : value < 100 ? 1 : 0);
  for (const name of Object.keys(rounds[0]?.ours ?? {})) {
    const across = (build: keyof Round, part: 'value' | 'cpuMs'): number[] =>
      rounds.map((round) => round[build][name]?.[part] ?? NaN);
    const ratios = across('ours', 'value').map((value, at) => value / (across('other', 'value')[at] ?? NaN));
    const cpu = [median(across('other', 'cpuMs')), median(across('ours', 'cpuMs'))];
    printRow(
      LABELS[name] ?? name,
      bus,
      format(median(across('other', 'value'))),
      format(median(across('ours', 'value'))),
      `${median(ratios).toFixed(2)} (${Math.min(...ratios).toFixed(2)}–${Math.max(...ratios).toFixed(2)})`,
      cpu.some(Number.isNaN) ? '' : cpu.map(format).join(' → '),
    );
  }
}

/** Runs each scenario on this build and on another commit's. They take turns going first, since the machine's speed drifts. */
export async function benchAgainst(
  commit: string,
  options: { only?: string[]; buses: BusKind[]; rounds: number },
): Promise<void> {
  const id = execFileSync('git', ['rev-parse', '--verify', '--end-of-options', `${commit}^{commit}`])
    .toString()
    .trim();
  const otherSanad = await buildCommit(id);
  await withArena(async (arena) => {
    const arenas = { other: { ...arena, sanad: otherSanad }, ours: arena };
    printHeader('Measure', 'Bus', commit, 'This build', 'Ratio (range)', 'CPU ms for each');
    for (const bus of options.buses)
      for (const [name, scenario] of Object.entries(SCENARIOS)) {
        if (options.only && !options.only.includes(name)) continue;
        const rounds: Round[] = [];
        while (rounds.length < options.rounds) {
          const round: Round = { other: {}, ours: {} };
          const order = ['other', 'ours'] as const;
          for (const build of rounds.length % 2 === 0 ? order : order.toReversed())
            round[build] = await scenario(arenas[build], bus);
          rounds.push(round);
        }
        printComparison(bus, rounds);
      }
  });
}
