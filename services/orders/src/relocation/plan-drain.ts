import { type Branches, type Destination, type Wanted, without } from '../routing/rank-branches';
import type { Move } from './relocation';

export interface PlannedMove extends Omit<Move, 'source'> {
  reasons: string[];
}

/** Where one order's units go, taking them from what later orders can have; or why they stay. */
export function planDrain(branches: Branches, wanted: Wanted, maySplit: boolean): PlannedMove[] | string {
  const chosen: Destination[] = [];
  for (let rest = wanted.units; rest.length > 0;) {
    const ranked = branches.rank({ ...wanted, units: rest });
    const best = ranked.find(
      ({ eligible, branch }) => eligible && !chosen.some((destination) => destination.branch === branch),
    );
    if (!best)
      return chosen.length > 0
        ? 'No set of branches has every unit'
        : 'No branch that is allowed has any of it';
    rest = without(rest, best.items);
    if (rest.length > 0 && !maySplit)
      return `No one branch has every unit. The best is ${best.branch}, with ${best.covers} of ${best.needed}`;
    chosen.push(best);
  }
  return chosen.map(({ branch, items, reasons }) => {
    branches.take(wanted.order.id, items, branch);
    return { destination: branch, items: chosen.length > 1 ? items : null, reasons };
  });
}
