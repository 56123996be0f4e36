import type { Location, Order } from '@sanad/contracts';
import { Policy } from '../order/policy.store';

export const REQUIREMENTS = ['holds_stock', 'ships', 'takes_cod'] as const;

export interface RelocationPolicy {
  /** What a destination must do. Where Salla does not say, it passes. */
  requires: (typeof REQUIREMENTS)[number][];
  /** Branches that take no order. */
  excluded: string[];
  /** Branches to prefer, best first. */
  priority: string[];
  /** How often a command that is clearly unmoved is tried again without a person. */
  retries: number;
  max_snapshot_age_seconds: number;
  /** How far a baseline may be off without an explanation. */
  tolerated_units: number;
}

export const DEFAULT_POLICY: RelocationPolicy = {
  requires: [...REQUIREMENTS],
  excluded: [],
  priority: [],
  retries: 0,
  max_snapshot_age_seconds: 3_600,
  tolerated_units: 0,
};

export const RELOCATION_POLICY = new Policy('relocation', DEFAULT_POLICY);

/** What can keep an order from a branch. Each follows the branch's name. */
export const BARS = {
  outside_salla: "is not one of the store's Salla branches",
  inactive: 'is not active',
  excluded: "is excluded by the store's policy",
  holds_no_stock: 'holds no stock',
  does_not_ship: 'does not ship',
  takes_no_cod: 'takes no cash on delivery',
};

export type Bar = keyof typeof BARS;

export function whyNoSource(branch: Location | undefined): Bar | null {
  if (!branch || branch.outside_salla) return 'outside_salla';
  return branch.active ? null : 'inactive';
}

export function whyNoDestination(
  branch: Location | undefined,
  { payment_method }: Pick<Order, 'payment_method'>,
  { requires, excluded }: RelocationPolicy,
): Bar | null {
  if (!branch || whyNoSource(branch)) return whyNoSource(branch);
  const lacks = (ability: (typeof REQUIREMENTS)[number]): boolean =>
    requires.includes(ability) && branch[ability] === false;
  if (excluded.includes(branch.id)) return 'excluded';
  if (lacks('holds_stock')) return 'holds_no_stock';
  if (lacks('ships')) return 'does_not_ship';
  return lacks('takes_cod') && payment_method === 'cod' ? 'takes_no_cod' : null;
}
