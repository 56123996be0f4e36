import type { Location } from '@sanad/contracts';
import { type Refusal, refuse } from '@sanad/refusals';

export function inactiveLocationRefusal(
  locations: Location[] | null,
  location: string | undefined,
): Refusal | undefined {
  if (location && !locations?.some(({ id, active }) => id === location && active))
    return refuse('location_not_active', { field: 'location' });
}
