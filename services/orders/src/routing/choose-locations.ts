import type { Location } from '@sanad/contracts';
import type { PlacementPolicy } from './placement-policy';
import { rankLocations, REQUIREMENTS } from './rank-locations';

/** The locations that may take an order whose stock Sanad allocates, best first. The main branch wins a tie. */
export function chooseLocations(
  locations: Location[] | null | undefined,
  { priority, excluded }: PlacementPolicy,
  order: { method: string; city: string | null },
): string[] {
  const mainFirst = (locations ?? []).toSorted((a, b) => Number(b.is_default) - Number(a.is_default));
  const ranked = rankLocations(mainFirst, { requires: REQUIREMENTS, priority, excluded }, order);
  return ranked.filter(({ eligible }) => eligible).map(({ location }) => location.id);
}
