import { type Refusal, refuse } from '@sanad/refusals';
import { allAt, allocationOf } from '../order/allocation';
import type { OrderRow } from '../order/order.entity';
import {
  type Destination,
  type DestinationPlanner,
  type UnitsToMove,
  without,
} from '../routing/destination-planner';
import type { StockCoverage } from '../routing/stock-coverage';
import { productName, unitsAt, whyImmovable } from './preflight-checks';
import type { Move } from './relocation';

export interface PlannedMove extends Omit<Move, 'source'> {
  reasons: string[];
}

export type OrderToMove = Pick<OrderRow, 'id' | 'snapshot' | 'contact'>;

export function unitsToMove(
  { id, snapshot, contact }: OrderToMove,
  source: string,
  coverage: StockCoverage,
): UnitsToMove | Refusal {
  const order = snapshot.reference ?? id;
  const immovable = snapshot.complete
    ? whyImmovable(snapshot)
    : refuse('relocation_order_incomplete', { order });
  if (immovable) return immovable;
  const units = unitsAt(allocationOf(snapshot) ?? allAt(source), snapshot.lines, source);
  if (units.length === 0) return refuse('relocation_nothing_at_source', { order, branch: source });
  const needs = coverage.needsOf(id, units);
  if (typeof needs === 'string')
    return refuse('relocation_line_unmatched', { product: productName(snapshot.lines, needs) });
  return { order: snapshot, city: contact.shipping_address?.city ?? null, source, units };
}

/** Plans one order's moves, and takes their stock from later orders. A string says why the order stays. */
export function planDrain(
  planner: DestinationPlanner,
  wanted: UnitsToMove,
  maySplit: boolean,
): PlannedMove[] | string {
  const chosen: Destination[] = [];
  for (let rest = wanted.units; rest.length > 0;) {
    const ranked = planner.rank({ ...wanted, units: rest });
    const best = ranked.find(
      ({ eligible, branch }) => eligible && !chosen.some((destination) => destination.branch === branch),
    );
    if (!best)
      return chosen.length > 0
        ? 'No set of branches has every unit'
        : 'No allowed branch has any of the units';
    rest = without(rest, best.items);
    if (rest.length > 0 && !maySplit)
      return `No single branch has every unit. The best is ${best.name ?? best.branch}, with ${best.covers} of ${best.needed}`;
    chosen.push(best);
  }
  return chosen.map(({ branch, items, reasons }) => {
    planner.take(wanted.order.id, items, branch);
    return { destination: branch, items: chosen.length > 1 ? items : null, reasons };
  });
}
