import type { Location, Order } from '@sanad/contracts';
import type { EntityManager } from 'typeorm';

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

export async function readPolicy(manager: EntityManager, storeId: string): Promise<RelocationPolicy> {
  const [row] = await manager.query<{ terms: RelocationPolicy }[]>(
    'SELECT terms FROM relocation_policies WHERE store_id = $1',
    [storeId],
  );
  return row?.terms ?? DEFAULT_POLICY;
}

export function whyNoSource(branch: Location | undefined): string | null {
  if (!branch || branch.outside_salla) return "is not one of the store's Salla branches";
  return branch.active ? null : 'is not active';
}

export function whyNoDestination(
  branch: Location | undefined,
  { payment_method }: Pick<Order, 'payment_method'>,
  { requires, excluded }: RelocationPolicy,
): string | null {
  if (!branch || whyNoSource(branch)) return whyNoSource(branch);
  const lacks = (ability: (typeof REQUIREMENTS)[number]): boolean =>
    requires.includes(ability) && branch[ability] === false;
  if (excluded.includes(branch.id)) return "is excluded by the store's policy";
  if (lacks('holds_stock')) return 'holds no stock';
  if (lacks('ships')) return 'does not ship';
  return lacks('takes_cod') && payment_method === 'cod' ? 'takes no cash on delivery' : null;
}
