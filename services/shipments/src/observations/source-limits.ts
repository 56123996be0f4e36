import type { Caller } from '@sanad/access';
import { forbidden, MAX_FIELD_ERRORS } from '@sanad/http';
import type { EntityManager } from 'typeorm';
import type { Offer } from '../custody/custody';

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
  const strangers = await manager.query<{ wanted: string }[]>(
    `SELECT wanted FROM unnest($2::text[]) AS wanted WHERE (
       SELECT bool_and(coalesce(
         (SELECT branch_id = ANY ($3) FROM shipments WHERE store_id = $1 AND id = shipment_id), false
       )) FROM subjects WHERE store_id = $1 AND subject = wanted
     ) IS NOT TRUE LIMIT ${MAX_FIELD_ERRORS}`,
    [storeId, subjects, locations],
  );
  if (strangers.length === 0) return;
  const named = strangers.map(({ wanted }) => wanted).join(', ');
  throw forbidden(
    `This key is only for parcels known to leave from ${locations.join(', ')}, and not for ${named}`,
  );
}
