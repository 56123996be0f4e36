import type { Location } from '@sanad/contracts';
import { Problem } from '@sanad/http';

type LocationLists = Record<'priority' | 'excluded', string[]>;

/** A location that is already in the policy may stay after the store removes it, or no other field could be saved. */
export const refuseUnknownLocations =
  (locations: Location[] | null) =>
  (policy: LocationLists, before: LocationLists): void => {
    for (const field of ['priority', 'excluded'] as const) {
      const unknown = policy[field].find(
        (listed) => !before[field].includes(listed) && !locations?.some(({ id }) => id === listed),
      );
      if (unknown !== undefined) throw Problem.of('location_unknown', { field, location: unknown });
    }
  };
