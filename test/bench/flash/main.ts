// `npm run bench`. docs/performance.md has the method.
import { Command, Option } from 'commander';
import { cpus } from 'node:os';
import { benchAgainst } from '../against/compare';
import { SCENARIOS } from '../against/scenarios';
import { withArena } from '../contestants';
import { printScores, type Score } from '../score';
import type { BusKind } from '../stock/rig';
import { benchBurst } from './burst';
import { benchIdle } from './idle';
import { benchModules } from './modules';
import { benchReservations } from './reservations';
import { benchSallaCalls } from './salla-calls';
import { benchSoak } from './soak';
import { benchStored } from './stored';
import { benchWebhooks } from './webhooks';

type Sizes = Record<'orders' | 'webhooks' | 'rounds' | 'stored' | 'minutes', number>;

const PARTS = {
  burst: ({ orders }) => benchBurst(orders),
  webhooks: ({ webhooks, rounds }) => withArena((arena) => benchWebhooks(arena, webhooks, rounds)),
  reservations: ({ rounds }) => withArena((arena) => benchReservations(arena, rounds)),
  modules: ({ rounds }) => withArena((arena) => benchModules(arena, rounds)),
  stored: ({ stored, rounds }) => withArena((arena) => benchStored(arena, stored, rounds)),
  soak: ({ minutes }) => benchSoak(minutes),
  calls: benchSallaCalls,
  idle: benchIdle,
} satisfies Record<string, (sizes: Sizes) => Promise<Score[]>>;

interface Options extends Sizes {
  only?: string[];
  against?: string;
  bus: BusKind[];
}

async function bench({ only, against, bus, ...sizes }: Options): Promise<void> {
  const known = Object.keys(against === undefined ? PARTS : SCENARIOS);
  if (only?.some((name) => !known.includes(name)))
    throw new Error(`--only takes any of: ${known.join(', ')}`);
  console.log(`${cpus().length} × ${cpus()[0]?.model ?? ''}, Node ${process.version}`);
  if (against !== undefined) return benchAgainst(against, { only, buses: bus, rounds: sizes.rounds });
  const scores: Score[] = [];
  for (const [name, part] of Object.entries(PARTS))
    if (only?.includes(name) ?? true) scores.push(...(await part(sizes)));
  if (scores.length > 0) printScores(scores);
}

void new Command('npm run bench --')
  .description('A flash sale, and each stage of it against its target')
  .option('--against <commit>', 'compare this build with that commit instead')
  .option(
    '--only <parts...>',
    `of ${Object.keys(PARTS).join(', ')}; or with --against, of ${Object.keys(SCENARIOS).join(', ')}`,
  )
  .addOption(
    new Option('--bus <buses...>', 'with --against')
      .choices(['embedded', 'kafka'])
      .default(['embedded', 'kafka']),
  )
  .option('--orders <n>', 'in the burst', Number, 10_000)
  .option('--webhooks <n>', 'that are timed in each round', Number, 10_000)
  .option('--rounds <n>', 'of each comparison', Number, 3)
  .option('--stored <n>', 'orders in the full system', Number, 1_000_000)
  .option('--minutes <n>', 'of the soak', Number, 20)
  .action(bench)
  .parseAsync();
