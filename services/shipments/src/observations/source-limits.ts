import type { Caller } from '@sanad/access';
import { forbidden } from '@sanad/http';
import type { EntityManager } from 'typeorm';
import type { Offer } from '../custody/custody';
import { findSubjectsOutside } from '../custody/shipments.store';

export function demandSource({ sources }: Caller, source: string): void {
  if (sources && !sources.includes(source))
    throw forbidden(`This key may not report as ${source}. Its sources are: ${sources.join(', ') || 'none'}`);
}

/** A limited key cannot leave an observation to wait for its shipment, which may turn out to be another branch's. */
export async function demandOwnParcels(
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
  throw forbidden(
    `This key is only for parcels known to leave from ${locations.join(', ')}, and not for ${named}`,
  );
}
