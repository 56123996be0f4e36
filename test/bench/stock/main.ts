// `npm run bench:stock`. docs/performance.md has the method.
import { parseArgs } from 'node:util';
import { withArena } from '../contestants';
import { benchLegacyReconcile } from './legacy';
import { benchReconcile } from './reconcile';
import { benchReservations } from './reservations';

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: { only: { type: 'string' }, rounds: { type: 'string', default: '3' } },
  });
  const parts = {
    reservations: () => withArena((arena) => benchReservations(arena, Number(values.rounds))),
    reconcile: () => withArena(benchReconcile),
    legacy: benchLegacyReconcile,
  };
  for (const [name, run] of Object.entries(parts)) {
    if (name !== (values.only ?? name)) continue;
    await run();
    console.log();
  }
}

void main();
