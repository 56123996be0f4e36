import type { Location } from '@sanad/contracts';
import { isInCity } from './city';
import type { PlacementPolicy } from './placement-policy';

/** Those that can take the order, best first: in the customer's city, by the store's priorities, then its main branch. */
export function chooseLocations(
  locations: Location[] | null | undefined,
  { priority, excluded }: PlacementPolicy,
  { method, city }: { method: string; city: string | null },
): string[] {
  const rankOf = ({ id }: Location): number =>
    priority.includes(id) ? priority.indexOf(id) : priority.length;
  return (locations ?? [])
    .filter(
      ({ id, active, holds_stock, ships }) =>
        active && holds_stock !== false && ships !== false && !excluded.includes(id),
    )
    .filter(({ takes_cod }) => method !== 'cod' || takes_cod !== false)
    .sort(
      (a, b) =>
        Number(isInCity(b, city)) - Number(isInCity(a, city)) ||
        rankOf(a) - rankOf(b) ||
        Number(b.is_default) - Number(a.is_default),
    )
    .map(({ id }) => id);
}
