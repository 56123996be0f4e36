import type { Arena } from '../contestants';
import { caughtUp, median } from '../measure';
import { printHeader, printRow } from '../score';
import { baselineRate } from './baseline';
import { Rig, SETUPS } from './rig';

export interface Way {
  name: string;
  items: string[];
  rateOf: (rig: Rig, storeId: string, items: string[]) => Promise<number>;
}

/**
 * Reserves in each way on each setup, and gives the median ratios in the order printed.
 * Each is to the baseline that ran just before it, since a shared machine's speed drifts.
 */
export async function againstBaseline(arena: Arena, rounds: number, ways: Way[]): Promise<number[]> {
  printHeader('Setup', 'Reservations', 'One transaction each /s', "Sanad's /s", 'Ratio', 'Range');
  const storesOf = (way: number): string[] =>
    Array.from({ length: rounds }, (_, round) => `s${way}r${round}`);
  const medians: number[] = [];
  for (const { name: setup, bus, alone } of SETUPS) {
    await Rig.run(arena, bus, async (rig) => {
      for (const [way, { items }] of ways.entries())
        for (const id of storesOf(way)) await rig.addStore(id, items);
      if (alone) await rig.isolateInventory();
      for (const [way, { name, items, rateOf }] of ways.entries()) {
        const runs: { baseline: number; ours: number }[] = [];
        for (const id of storesOf(way)) {
          await caughtUp(rig.url);
          const baseline = await baselineRate(arena.databaseUrl, items);
          runs.push({ baseline, ours: await rateOf(rig, id, items) });
        }
        const ratios = runs.map(({ baseline, ours }) => ours / baseline);
        medians.push(median(ratios));
        printRow(
          setup,
          name,
          median(runs.map(({ baseline }) => baseline)).toFixed(0),
          median(runs.map(({ ours }) => ours)).toFixed(0),
          median(ratios).toFixed(1),
          `${Math.min(...ratios).toFixed(1)}–${Math.max(...ratios).toFixed(1)}`,
        );
      }
    });
  }
  return medians;
}
