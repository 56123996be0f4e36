import type { SimulatedOrder } from '@sanad/salla-simulator';
import { setTimeout } from 'node:timers/promises';
import { Rig } from '../backfill/rig';
import { printHeader, printRow, type Score } from '../score';
import { CALLS_PER_MINUTE, PRODUCT } from './sale';

const ORDERS = 10;
/** Long enough for the reads that a webhook causes, and too short for the periodic sweeps. */
const STEP_MS = 20_000;

/** Counts the calls to Salla that follow each step of an ordinary order, in a store with no automation. */
export function benchSallaCalls(): Promise<Score[]> {
  return Rig.run(async (rig) => {
    const store = rig.addStore(1, 0, CALLS_PER_MINUTE);
    for (const branch of store.branches) store.stock.set(PRODUCT, branch.id, 1_000);
    await rig.backfill(store);
    await setTimeout(STEP_MS);

    printHeader('Step', `Calls for ${ORDERS} orders`, 'Paths');
    const countCalls = async (step: string): Promise<void> => {
      const before = rig.calls.length;
      await setTimeout(STEP_MS);
      const paths = rig.calls.slice(before).map(({ path }) => path.replace(/\d+/g, 'ID'));
      const counts = [...new Set(paths)].map(
        (path) => `${paths.filter((other) => other === path).length} ${path}`,
      );
      printRow(step, paths.length, counts.join(', '));
    };
    const orders: SimulatedOrder[] = Array.from({ length: ORDERS }, (_, at) =>
      store.place({ lines: [{ id: at + 1, product: PRODUCT, quantity: 1 }] }),
    );
    await countCalls('placed');
    for (const status of ['in_progress', 'shipped', 'delivered'] as const) {
      for (const order of orders) store.change(order, { status });
      await countCalls(status);
    }
    return [];
  });
}
