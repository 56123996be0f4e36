import type { Store } from '@sanad/contracts';
import { Problem } from '@sanad/http';
import { type Grant, type Role, ROLES } from './roles';

/** A carrier's word is trusted most, so no role speaks as one unless it is told to. */
const USUAL_SOURCES: Partial<Record<Role, string[]>> = {
  warehouse: ['warehouse'],
  supervisor: ['operator'],
  admin: ['operator'],
};

export function grantOf(
  { role, locations, sources }: { role: Role; locations?: string[]; sources?: string[] },
  store: Store,
): Grant {
  if (role === 'warehouse' && !locations?.length)
    throw Problem.invalidField('locations', 'must be given for a warehouse');
  if (role !== 'warehouse' && locations)
    throw Problem.invalidField('locations', 'can limit only the role warehouse');
  const known = store.locations?.map(({ id }) => id) ?? [];
  const unknown = locations?.find((id) => !known.includes(id));
  if (unknown !== undefined)
    throw Problem.invalidField(
      'locations',
      `has ${unknown}, and the store's are: ${known.join(', ') || 'none yet'}`,
    );
  if (sources?.length && !ROLES[role].some((permission) => permission === 'shipments.report'))
    throw Problem.invalidField('sources', `must be left out, since the role ${role} reports no pickups`);
  return { role, locations: locations ?? null, sources: sources ?? USUAL_SOURCES[role] ?? [] };
}
