import type { Arena } from '../contestants';
import { caughtUp, median } from '../measure';
import { baselineRate } from '../stock/baseline';
import { commandRate } from '../stock/by-command';
import { Rig, SETUPS } from '../stock/rig';
import { atLeastTimes, printHeader, printRow, type Score } from './score';

const HOT = ['hot'];

/** Each ratio is to the baseline that ran just before it, since a shared machine's speed drifts. */
export async function benchReservations(arena: Arena, rounds: number): Promise<Score[]> {
  printHeader('Hot item', 'One transaction each /s', 'By command /s', 'Ratio', 'Range');
  const scores: Score[] = [];
  for (const { name, bus, alone } of SETUPS) {
    await Rig.run(arena, bus, async (rig) => {
      const stores = Array.from({ length: rounds }, (_, round) => `hot${round}`);
      for (const id of stores) await rig.addStore(id, HOT);
      if (alone) await rig.isolateInventory();
      const runs: { baseline: number; ours: number }[] = [];
      for (const id of stores) {
        await caughtUp(rig.url);
        const baseline = await baselineRate(arena.databaseUrl, HOT);
        runs.push({ baseline, ours: await commandRate(rig, id, HOT) });
      }
      const ratios = runs.map(({ baseline, ours }) => ours / baseline);
      printRow(
        name,
        median(runs.map(({ baseline }) => baseline)).toFixed(0),
        median(runs.map(({ ours }) => ours)).toFixed(0),
        median(ratios).toFixed(1),
        `${Math.min(...ratios).toFixed(1)}–${Math.max(...ratios).toFixed(1)}`,
      );
      if (alone) scores.push(atLeastTimes('Reservations ÷ one at a time', 5, median(ratios)));
    });
  }
  return scores;
}
