import type { Permission } from '@sanad/access';
import type { Store } from '@sanad/contracts';
import {
  followingDefaults,
  orThrow,
  type Revised,
  reviseSettings,
  type SettingsChanges,
  type Versioned,
} from '@sanad/http';
import { Refusal, refuse } from '@sanad/refusals';
import { type Grant, type Role, ROLES } from './roles';

/** A carrier's report is trusted most, so no role speaks as one unless it is told to. */
const USUAL_SOURCES: Partial<Record<Role, string[]>> = {
  warehouse: ['warehouse'],
  supervisor: ['operator'],
  admin: ['operator'],
};

/** Each list says as whom a key may use one permission, so only a role with that permission can have it. */
const LISTS = [
  ['sources', 'shipments.report', 'reports no pickups'],
  ['providers', 'payments.provide', 'cannot act as a payment provider'],
  ['systems', 'orders.acknowledge', 'acknowledges nothing'],
] as const;

const has = (role: Role, permission: Permission): boolean =>
  ROLES[role].some((stored) => stored === permission);

const defaultsFor = (role: Role): Grant => ({
  role: 'viewer',
  locations: null,
  sources: USUAL_SOURCES[role] ?? [],
  providers: [],
  systems: [],
});

/** A location that was granted before may stay although the store has lost it. */
function checkGrant(grant: Grant, store: Store, grantedBefore: string[] | null = null): Refusal | undefined {
  const { role, locations } = grant;
  if (role === 'warehouse' && !locations?.length)
    return refuse('warehouse_needs_locations', { field: 'locations' });
  if (role !== 'warehouse' && locations)
    return refuse('locations_only_for_warehouse', { field: 'locations' });
  const known = store.locations?.map(({ id }) => id) ?? [];
  const unknown = locations?.find((id) => !known.includes(id) && !grantedBefore?.includes(id));
  if (unknown !== undefined)
    return refuse('grant_location_unknown', {
      field: 'locations',
      location: unknown,
      known: known.join(', ') || 'none yet',
    });
  for (const [list, permission, why] of LISTS)
    if (grant[list].length > 0 && !has(role, permission))
      return refuse('grant_not_for_role', { field: list, role, why });
}

export function grantOf(given: SettingsChanges<Grant> & { role: Role }, store: Store): Grant {
  const defaults = defaultsFor(given.role);
  const current = { version: 0, ...defaults };
  const { settings } = reviseSettings({ subject: 'The role', current, defaults, changes: given });
  orThrow(checkGrant(settings, store));
  return settings;
}

/** A new role drops the limits that it cannot have, and keeps the others that somebody has set. */
export function reviseGrant(
  user: Versioned<Grant> & { name: string },
  given: SettingsChanges<Grant>,
  store: Store,
): Revised<Grant> {
  const role = given.role === undefined ? user.role : (given.role ?? 'viewer');
  const changes = followingDefaults(given, user, defaultsFor(user.role));
  if (role !== 'warehouse') changes.locations ??= null;
  for (const [list, permission] of LISTS) if (!has(role, permission)) changes[list] ??= null;
  const revised = reviseSettings<Grant>({
    subject: `${user.name}'s role`,
    current: user,
    defaults: defaultsFor(role),
    changes,
  });
  orThrow(checkGrant(revised.settings, store, user.locations));
  return revised;
}
