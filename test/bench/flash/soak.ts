import type { SimulatedOrder } from '@sanad/salla-simulator';
import { setTimeout } from 'node:timers/promises';
import { Rig } from '../backfill/rig';
import { HEAP_PROBE, median, retainedMegabytes } from '../measure';
import { printHeader, printRow, type Score } from '../score';
import { Sale } from './sale';
import { residentMegabytes } from './usage';

const HISTORY = 10_000;
const ORDERS_PER_SECOND = 20;
const PERIODS = 5;

/** Flat is no more than this many times the second period's. The first is for warming up. */
const FLAT = 1.1;

async function soak(rig: Rig, sale: Sale, minutes: number): Promise<number[]> {
  const heaps: number[] = [];
  let last: SimulatedOrder[] = [];
  for (let period = 1; period <= PERIODS; period++) {
    const [printed, resident] = [rig.sanad.stdout.length, [] as number[]];
    const end = Date.now() + (minutes * 60_000) / PERIODS;
    while (Date.now() < end) {
      for (const order of last) sale.store.change(order, { status: 'in_progress' });
      last = Array.from({ length: ORDERS_PER_SECOND }, () => sale.place());
      resident.push(residentMegabytes(rig.sanad.pid));
      await setTimeout(1_000);
    }
    const heap = median(retainedMegabytes(rig.sanad.stdout.slice(printed)));
    heaps.push(heap);
    printRow(
      (period * minutes) / PERIODS,
      sale.delays.order.length,
      heap.toFixed(1),
      median(resident).toFixed(0),
    );
  }
  await sale.sent();
  return heaps;
}

export async function benchSoak(minutes: number): Promise<Score[]> {
  printHeader('To minute', 'Orders sold', 'Retained MB', 'Resident MB');
  const heaps = await Rig.run(
    (rig) => Sale.run(rig, HISTORY, (sale) => soak(rig, sale, minutes)),
    HEAP_PROBE,
  );
  const growth = (heaps.at(-1) ?? NaN) / (heaps[1] ?? NaN);
  const measured = `${growth.toFixed(2)}×`;
  return [{ measure: 'Memory over the soak', target: `Within ${FLAT}×`, measured, share: FLAT / growth }];
}
