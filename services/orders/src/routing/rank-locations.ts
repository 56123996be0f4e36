import type { Location } from '@sanad/contracts';
import { withWesternDigits } from '@sanad/time';

export const REQUIREMENTS = ['holds_stock', 'ships', 'takes_cod'] as const;

export interface RoutingPolicy {
  /** What a location must be able to do. It passes if Salla does not say. */
  requires: readonly (typeof REQUIREMENTS)[number][];
  /** Locations that take no orders. */
  excluded: string[];
  /** Locations to prefer, best first. */
  priority: string[];
}

/** Why a location cannot take an order. Each text follows the location's name. */
export const BARS = {
  outside_salla: "is not one of the store's Salla branches",
  inactive: 'is not active',
  excluded: "is excluded by the store's policy",
  holds_no_stock: 'holds no stock',
  does_not_ship: 'does not ship',
  takes_no_cod: 'takes no cash on delivery',
};
export type Bar = keyof typeof BARS;

/** How much of an order a location can fill. */
export interface StockFit {
  covers: number;
  /** How many locations the order would then be split over. Null if all of them together cannot fill it. */
  branches_needed: number | null;
}

export interface RankedLocation extends StockFit {
  location: Location;
  eligible: boolean;
  barred_by: Bar | null;
  same_city: boolean;
  priority: number | null;
}

export function whyBarred(location: Location, method: string | null, policy: RoutingPolicy): Bar | null {
  const lacks = (ability: (typeof REQUIREMENTS)[number]): boolean =>
    policy.requires.includes(ability) && location[ability] === false;
  if (!location.active) return 'inactive';
  if (policy.excluded.includes(location.id)) return 'excluded';
  if (lacks('holds_stock')) return 'holds_no_stock';
  if (lacks('ships')) return 'does_not_ship';
  return lacks('takes_cod') && method === 'cod' ? 'takes_no_cod' : null;
}

const normalizeCity = (city: string): string =>
  withWesternDigits(city)
    .toLowerCase()
    .replace(/^(ال|a[lr][ -])/, '')
    .replaceAll('ة', 'ه')
    .replace(/[^\p{L}]/gu, '');

const isInCity = ({ city, city_en }: Location, wanted: string | null): boolean =>
  [city, city_en].some((name) => name && wanted && normalizeCity(name) === normalizeCity(wanted));

const LAST = Number.MAX_SAFE_INTEGER;

/**
 * Ranks locations for a new order, a relocation or a short pick: eligible ones first, then by the units that each can
 * fill, the fewest splits, the customer's city and the store's priorities. Ties keep the given order.
 * Without `fitAt`, stock is not considered.
 */
export function rankLocations(
  locations: Location[],
  policy: RoutingPolicy,
  { method, city }: { method: string | null; city: string | null },
  fitAt: (location: string) => StockFit = () => ({ covers: 1, branches_needed: 1 }),
): RankedLocation[] {
  const ranked = locations.map((location) => {
    const fit = fitAt(location.id);
    const barred_by = whyBarred(location, method, policy);
    const eligible = barred_by === null && fit.covers > 0;
    const priority = policy.priority.indexOf(location.id) + 1 || null;
    return { location, eligible, barred_by, ...fit, same_city: isInCity(location, city), priority };
  });
  return ranked.sort(
    (a, b) =>
      Number(b.eligible) - Number(a.eligible) ||
      b.covers - a.covers ||
      (a.branches_needed ?? LAST) - (b.branches_needed ?? LAST) ||
      Number(b.same_city) - Number(a.same_city) ||
      (a.priority ?? LAST) - (b.priority ?? LAST),
  );
}
