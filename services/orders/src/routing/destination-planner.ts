import type { Location, Order, RelocatedUnits } from '@sanad/contracts';
import { countUnits } from '../order/allocation';
import { quantityIn } from '../order/units';
import { type Bar, BARS, type RankedLocation, rankLocations, type StockFit } from './rank-locations';
import { type RelocationPolicy, whyNoDestination } from './relocation-policy';
import type { Needs, StockCoverage } from './stock-coverage';

export interface Destination extends StockFit {
  branch: string;
  name: string | null;
  /** The policy allows it, and it can fill something. */
  eligible: boolean;
  /** What in the policy, or in the branch itself, rules it out. */
  barred_by: Bar | null;
  /** The units to move, of which it can fill `covers`. */
  needed: number;
  same_city: boolean;
  /** Its place in the store's priorities, from 1. */
  priority: number | null;
  /** The `items` of a relocation that moves what it can fill. */
  items: RelocatedUnits[];
  reasons: string[];
}

/** An order's units that are to leave one branch. Each of their lines matches a stock item. */
export interface UnitsToMove {
  order: Pick<Order, 'id' | 'payment_method'>;
  city: string | null;
  source: string;
  units: RelocatedUnits[];
}

/** Ranks a store's branches by the stock that is left after the moves planned so far. */
export class DestinationPlanner {
  private readonly taken = new Map<string, number>();

  constructor(
    private readonly locations: Location[],
    private readonly policy: RelocationPolicy,
    readonly coverage: StockCoverage,
  ) {}

  rank(wanted: UnitsToMove): Destination[] {
    const { order, city, source, units } = wanted;
    const others = this.locations.filter(({ id, outside_salla }) => id !== source && !outside_salla);
    const ranked = rankLocations(others, this.policy, { method: order.payment_method, city }, (branch) => ({
      covers: countUnits(this.fill(wanted, units, branch)),
      branches_needed: this.branchesNeeded(wanted, branch),
    }));
    const needed = countUnits(units);
    return ranked.map(({ location: { id, name }, ...rank }) => ({
      branch: id,
      name,
      ...rank,
      needed,
      items: this.fill(wanted, units, id),
      reasons: explainRank(rank, needed),
    }));
  }

  /** Counts these units as gone from the branch. */
  take(orderId: string, units: RelocatedUnits[], branch: string): void {
    for (const [item, quantity] of this.needsOf(orderId, units))
      this.taken.set(`${branch} ${item}`, (this.taken.get(`${branch} ${item}`) ?? 0) + quantity);
  }

  /** Greedy: after `first`, the branch that fills most of the rest. The source may keep what it can fill. */
  private branchesNeeded(wanted: UnitsToMove, first: string): number | null {
    const open = this.locations.filter(
      (branch) =>
        branch.id === wanted.source || !whyNoDestination(branch, wanted.order.payment_method, this.policy),
    );
    const unused = new Set(open.map(({ id }) => id));
    let rest = wanted.units;
    for (let next: string | undefined = first, count = 1; next !== undefined; count++) {
      unused.delete(next);
      rest = without(rest, this.fill(wanted, rest, next));
      if (rest.length === 0) return count;
      const fills = [...unused].map((branch) => ({
        branch,
        units: countUnits(this.fill(wanted, rest, branch)),
      }));
      next = fills.filter(({ units }) => units > 0).sort((a, b) => b.units - a.units)[0]?.branch;
    }
    return null;
  }

  /** The most of `units` that a branch can fill. Two lines may draw on one item. */
  private fill(
    { order, source, units: all }: UnitsToMove,
    units: RelocatedUnits[],
    branch: string,
  ): RelocatedUnits[] {
    const reserved = branch === source ? this.needsOf(order.id, all) : null;
    const left = new Map<string, number>();
    const leftOf = (item: string): number => {
      const { available, short } = this.coverage.at(item, branch);
      const free = reserved
        ? (reserved.get(item) ?? 0) - short
        : (available ?? Infinity) - (this.taken.get(`${branch} ${item}`) ?? 0);
      return left.get(item) ?? Math.max(0, free);
    };
    return units.flatMap(({ id, quantity: most }) => {
      const each = [...this.needsOf(order.id, [{ id, quantity: 1 }])];
      const quantity = Math.min(most, ...each.map(([item, part]) => Math.floor(leftOf(item) / part)));
      for (const [item, part] of each) left.set(item, leftOf(item) - part * quantity);
      return quantity > 0 ? { id, quantity } : [];
    });
  }

  private needsOf(orderId: string, units: RelocatedUnits[]): Needs {
    const needs = this.coverage.needsOf(orderId, units);
    if (typeof needs === 'string') throw new Error(`Line ${needs} of order ${orderId} matches no item`);
    return needs;
  }
}

function explainRank(rank: Omit<RankedLocation, 'location'>, needed: number): string[] {
  const { barred_by, covers, branches_needed, same_city, priority } = rank;
  return [
    barred_by && `It ${BARS[barred_by]}`,
    covers === needed ? 'It has every unit' : `It has ${covers} of ${needed} units`,
    covers > 0 && branches_needed === null && 'No set of branches has the rest',
    covers > 0 &&
      (branches_needed ?? 0) > 1 &&
      `The order would be split over ${String(branches_needed)} branches`,
    same_city && "It is in the customer's city",
    priority !== null && `It is the store's choice number ${priority}`,
  ].filter((reason) => typeof reason === 'string');
}

/** Unlike `minus`, this keeps the order of the lines, which decides who gets an item that two lines share. */
export const without = (units: RelocatedUnits[], taken: RelocatedUnits[]): RelocatedUnits[] =>
  units
    .map(({ id, quantity }) => ({ id, quantity: quantity - quantityIn(taken, id) }))
    .filter(({ quantity }) => quantity > 0);
