import type { Location, Order, RelocatedUnits } from '@sanad/contracts';
import { countUnits } from '../order/allocation';
import { isInCity } from './city';
import type { Cover, Needs } from './cover';
import { type Bar, BARS, type RelocationPolicy, whyNoDestination } from './relocation-policy';

export interface Destination {
  branch: string;
  name: string | null;
  /** The policy allows it, and it can fill something. */
  eligible: boolean;
  /** What in the policy, or in the branch itself, rules it out. */
  barred_by: Bar | null;
  /** The units that it can fill, of `needed`. */
  covers: number;
  needed: number;
  /** How many branches those units would then be in. Null if the branches together cannot fill them. */
  branches_needed: number | null;
  same_city: boolean;
  /** Its place in the store's priorities, from 1. */
  priority: number | null;
  /** What to ask for to move what it can fill. */
  items: RelocatedUnits[];
  reasons: string[];
}

/** An order's units at one branch. Each matches an item. */
export interface Wanted {
  order: Pick<Order, 'id' | 'payment_method'>;
  city: string | null;
  source: string;
  units: RelocatedUnits[];
}

/** A store's branches, and what is left at each once the orders planned so far have taken theirs. */
export class Branches {
  private readonly taken = new Map<string, number>();

  constructor(
    private readonly locations: Location[],
    private readonly policy: RelocationPolicy,
    private readonly cover: Cover,
  ) {}

  /** Best first: by stock cover, then fewest splits, the customer's city, and the store's priorities. */
  rank(wanted: Wanted): Destination[] {
    const scoreOf = ({ eligible, covers, branches_needed, same_city, priority }: Destination): number[] => [
      eligible ? 0 : 1,
      -covers,
      branches_needed ?? Infinity,
      same_city ? 0 : 1,
      priority ?? Infinity,
    ];
    return this.locations
      .filter(({ id, outside_salla }) => id !== wanted.source && !outside_salla)
      .map((branch) => this.weigh(branch, wanted))
      .sort((a, b) => {
        const others = scoreOf(b);
        return (
          scoreOf(a)
            .map((score, at) => score - (others[at] ?? 0))
            .find(Boolean) ?? 0
        );
      });
  }

  take(orderId: string, units: RelocatedUnits[], branch: string): void {
    for (const [item, quantity] of this.needsOf(orderId, units))
      this.taken.set(`${branch} ${item}`, (this.taken.get(`${branch} ${item}`) ?? 0) + quantity);
  }

  private weigh(branch: Location, wanted: Wanted): Destination {
    const whyNot = whyNoDestination(branch, wanted.order, this.policy);
    const items = this.fill(wanted, wanted.units, branch.id);
    const [covers, needed] = [countUnits(items), countUnits(wanted.units)];
    const branches_needed = this.branchesNeeded(wanted, branch.id);
    const same_city = isInCity(branch, wanted.city);
    const priority = this.policy.priority.indexOf(branch.id) + 1 || null;
    const reasons = [
      whyNot && `It ${BARS[whyNot]}`,
      covers === needed ? 'It has every unit' : `It has ${covers} of ${needed} units`,
      covers > 0 && branches_needed === null && 'No set of branches has the rest',
      covers > 0 &&
        (branches_needed ?? 0) > 1 &&
        `The order would be split over ${String(branches_needed)} branches`,
      same_city && "It is in the customer's city",
      priority !== null && `It is the store's choice number ${priority}`,
    ].filter((reason) => typeof reason === 'string');
    const eligible = whyNot === null && covers > 0;
    return {
      branch: branch.id,
      name: branch.name,
      eligible,
      barred_by: whyNot,
      covers,
      needed,
      branches_needed,
      same_city,
      priority,
      items,
      reasons,
    };
  }

  /** After `first`, whichever fills most of the rest. The source may keep what it can fill. */
  private branchesNeeded(wanted: Wanted, first: string): number | null {
    const open = this.locations.filter(
      (branch) => branch.id === wanted.source || !whyNoDestination(branch, wanted.order, this.policy),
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
    { order, source, units: all }: Wanted,
    units: RelocatedUnits[],
    branch: string,
  ): RelocatedUnits[] {
    const held = branch === source ? this.needsOf(order.id, all) : null;
    const left = new Map<string, number>();
    const leftOf = (item: string): number => {
      const { available, short } = this.cover.at(item, branch);
      const free = held
        ? (held.get(item) ?? 0) - short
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
    const needs = this.cover.needsOf(orderId, units);
    if (typeof needs === 'string') throw new Error(`Line ${needs} of order ${orderId} matches no item`);
    return needs;
  }
}

export function without(units: RelocatedUnits[], taken: RelocatedUnits[]): RelocatedUnits[] {
  return units
    .map(({ id, quantity }) => ({
      id,
      quantity: quantity - (taken.find((relocatedUnits) => relocatedUnits.id === id)?.quantity ?? 0),
    }))
    .filter(({ quantity }) => quantity > 0);
}
