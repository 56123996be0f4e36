// `npm run bench`. docs/performance.md has the method.
import { Command, Option } from 'commander';
import { cpus } from 'node:os';
import { withArena } from '../contestants';
import { printScores, type Score } from '../score';
import { benchBurst } from './burst';
import { benchIdle } from './idle';
import { benchModules } from './modules';
import { benchReservations } from './reservations';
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
  idle: benchIdle,
} satisfies Record<string, (sizes: Sizes) => Promise<Score[]>>;

async function bench({ only, ...sizes }: Sizes & { only?: string[] }): Promise<void> {
  console.log(`${cpus().length} × ${cpus()[0]?.model ?? ''}, Node ${process.version}`);
  const scores: Score[] = [];
  for (const [name, part] of Object.entries(PARTS))
    if (only?.includes(name) ?? true) scores.push(...(await part(sizes)));
  if (scores.length > 0) printScores(scores);
}

void new Command('npm run bench --')
  .description('A flash sale, and each stage of it against its target')
  .addOption(new Option('--only <parts...>').choices(Object.keys(PARTS)))
  .option('--orders <n>', 'in the burst', Number, 10_000)
  .option('--webhooks <n>', 'that are timed in each round', Number, 10_000)
  .option('--rounds <n>', 'of each comparison', Number, 3)
  .option('--stored <n>', 'orders in the full system', Number, 1_000_000)
  .option('--minutes <n>', 'of the soak', Number, 20)
  .action(bench)
  .parseAsync();
