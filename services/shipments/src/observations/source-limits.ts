import type { Caller } from '@sanad/access';
import { Problem } from '@sanad/http';
import type { EntityManager } from 'typeorm';
import type { Offer } from '../custody/custody';
import { findSubjectsOutside } from '../custody/shipments.store';

export function requireSource({ sources }: Caller, source: string): void {
  if (sources && !sources.includes(source))
    throw Problem.of('source_not_allowed', { source, allowed: sources.join(', ') || 'none' });
}

/** A limited key cannot leave an observation to wait for its shipment, which may turn out to be another branch's. */
export async function requireOwnParcels(
  manager: EntityManager,
  { locations }: Caller,
  storeId: string,
  offers: Offer[],
): Promise<void> {
  if (!locations) return;
  const subjects = [...new Set(offers.map(({ observation }) => observation.subject))];
  const others = await findSubjectsOutside(manager, storeId, subjects, locations);
  if (others.length === 0) return;
  const named = others.map(({ wanted }) => wanted).join(', ');
  throw Problem.of('parcels_not_allowed', { locations: locations.join(', '), parcels: named });
}
