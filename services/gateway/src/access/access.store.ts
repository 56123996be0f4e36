import { queryFirst } from '@sanad/database';
import { Problem } from '@sanad/http';
import type { EntityManager } from 'typeorm';
import type { Grant } from './roles';

interface Holder extends Grant {
  id: string;
  store_id: string;
  name: string;
  created_at: Date;
  created_by: string;
}

export interface User extends Holder {
  version: number;
  /** Null unless an invitation waits for them. */
  invited_until: Date | null;
  /** Null while the role is the one that they were added with. */
  role_set_at: Date | null;
  role_set_by: string | null;
  removed_at: Date | null;
  removed_by: string | null;
}

export interface Key extends Holder {
  /** Null for a program's. */
  user_id: string | null;
  /** The secret's last characters, to tell keys apart by. */
  hint: string;
  /** The ids of others who may be holding it. None of them is a second person to its holder. */
  issuers: string[];
  /** Null unless its holder got it by invitation. */
  invited_by: string | null;
  /** Who confirmed that it was the invited person who accepted. */
  verified_by: string | null;
  revoked_at: Date | null;
  revoked_by: string | null;
  /** Set from a restore until the operator has confirmed the store. It does not work meanwhile. */
  suspended_at: Date | null;
}

/** Each with the name and grant of its user, if it has one. */
export const KEYS = `
  SELECT keys.id, keys.store_id, user_id, coalesce(users.name, keys.name) AS name, coalesce(users.role, keys.role) AS role,
    coalesce(users.locations, keys.locations) AS locations, coalesce(users.sources, keys.sources) AS sources,
    coalesce(users.providers, keys.providers) AS providers, coalesce(users.systems, keys.systems) AS systems,
    issuers, invited_by, verified_by, hint, keys.created_at, keys.created_by, revoked_at, revoked_by, suspended_at
  FROM keys LEFT JOIN users ON (users.store_id, users.id) = (keys.store_id, user_id)`;

export const USERS = `
  SELECT id, store_id, version, name, role, locations, sources, providers, systems, created_at, created_by, role_set_at, role_set_by,
    (SELECT expires_at FROM invitations WHERE (store_id, user_id) = (users.store_id, id) AND expires_at > now()) AS invited_until,
    removed_at, removed_by
  FROM users`;

/** Every change to a store's users, keys and invitations takes it. */
export async function lockAccess(manager: EntityManager, store: string): Promise<void> {
  await manager.query('SELECT pg_advisory_xact_lock(hashtext($1))', [`access ${store}`]);
}

export async function findKey(manager: EntityManager, store: string, id: string): Promise<Key> {
  const [key] = await manager.query<Key[]>(`${KEYS} WHERE keys.store_id = $1 AND keys.id = $2`, [store, id]);
  if (!key) throw Problem.of('key_not_found', { id });
  return key;
}

export async function findUser(manager: EntityManager, store: string, id: string): Promise<User> {
  const [user] = await manager.query<User[]>(`${USERS} WHERE store_id = $1 AND id = $2`, [store, id]);
  if (!user) throw Problem.of('user_not_found', { id });
  return user;
}

export async function findActiveUser(manager: EntityManager, store: string, id: string): Promise<User> {
  const user = await findUser(manager, store, id);
  if (user.removed_at) throw Problem.of('user_removed', { name: user.name });
  return user;
}

/** A name in an audit trail must be one holder's. Programs' keys may share one, so that a key can be replaced without a gap. */
export async function requireFreeName(
  manager: EntityManager,
  store: string,
  name: string,
  wantedBy: 'user' | 'program',
): Promise<void> {
  const [taken] = await manager.query<{ kind: string }[]>(
    `SELECT 'user' AS kind FROM users WHERE store_id = $1 AND lower(name) = lower($2) AND removed_at IS NULL UNION ALL
     SELECT 'program' FROM keys WHERE store_id = $1 AND lower(name) = lower($2) AND revoked_at IS NULL AND $3 = 'user'`,
    [store, name, wantedBy],
  );
  if (taken) throw Problem.of('name_taken', { kind: taken.kind, name });
}

/** The ids of the users and programs that are admins, and have a key that works. */
export async function adminsOf(manager: EntityManager, store: string): Promise<string[]> {
  const keys = await manager.query<Key[]>(
    `${KEYS} WHERE keys.store_id = $1 AND revoked_at IS NULL AND coalesce(users.role, keys.role) = 'admin'`,
    [store],
  );
  return keys.map(({ id, user_id }) => user_id ?? id);
}

export async function hasInvitedKey(manager: EntityManager, store: string, userId: string): Promise<boolean> {
  const query =
    'SELECT FROM keys WHERE store_id = $1 AND user_id = $2 AND revoked_at IS NULL AND invited_by IS NOT NULL';
  return (await manager.query<unknown[]>(query, [store, userId])).length > 0;
}

/** A user's key has a `user_id`, and a program's has a name and a grant. */
type NewKey = Pick<Key, 'store_id' | 'id' | 'hint' | 'issuers' | 'created_by'> &
  Partial<Pick<Key, 'user_id' | 'name' | 'invited_by'> & Grant> & { secret_hash: string };

export async function insertKey(manager: EntityManager, key: NewKey): Promise<Key> {
  const { store_id, id, secret_hash, hint, user_id, name, issuers, created_by, invited_by } = key;
  const { role, locations, sources, providers = [], systems = [] } = key;
  await manager.query(
    `INSERT INTO keys (store_id, id, secret_hash, hint, user_id, name, issuers, created_by, invited_by, role, locations, sources, providers, systems)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14)`,
    [
      ...[store_id, id, secret_hash, hint, user_id, name, issuers, created_by, invited_by],
      ...[role, locations, sources, providers, systems],
    ],
  );
  return findKey(manager, store_id, id);
}

export async function verifyKey(manager: EntityManager, { store_id, id }: Key, actor: string): Promise<Key> {
  await manager.query(`UPDATE keys SET issuers = '{}', verified_by = $3 WHERE store_id = $1 AND id = $2`, [
    store_id,
    id,
    actor,
  ]);
  return findKey(manager, store_id, id);
}

export async function revokeKeysOf(
  manager: EntityManager,
  store: string,
  userId: string,
  actor: string,
): Promise<void> {
  await manager.query(
    'UPDATE keys SET revoked_at = now(), revoked_by = $3 WHERE store_id = $1 AND user_id = $2 AND revoked_at IS NULL',
    [store, userId, actor],
  );
}

export async function insertUser(
  manager: EntityManager,
  user: Pick<User, 'store_id' | 'id' | 'name' | 'created_by'> & Grant,
): Promise<User> {
  const { store_id, id, name, created_by, role, locations, sources, providers, systems } = user;
  await manager.query(
    `INSERT INTO users (store_id, id, name, created_by, role, locations, sources, providers, systems)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)`,
    [store_id, id, name, created_by, role, locations, sources, providers, systems],
  );
  return findUser(manager, store_id, id);
}

/** Once a person has set the grant, the user's keys no longer bind themselves to what they use. */
export async function saveGrant(manager: EntityManager, user: User, actor: string): Promise<User> {
  const { store_id, id, version, role, locations, sources, providers, systems } = user;
  await manager.query(
    `UPDATE users SET version = $3, role = $4, locations = $5, sources = $6, providers = $7, systems = $8,
       role_set_at = now(), role_set_by = $9, upgraded_at = NULL
     WHERE store_id = $1 AND id = $2`,
    [store_id, id, version, role, locations, sources, providers, systems, actor],
  );
  return findUser(manager, store_id, id);
}

export async function removeUser(
  manager: EntityManager,
  store: string,
  id: string,
  actor: string,
): Promise<User> {
  await manager.query(
    'UPDATE users SET removed_at = now(), removed_by = $3 WHERE store_id = $1 AND id = $2 AND removed_at IS NULL',
    [store, id, actor],
  );
  await revokeKeysOf(manager, store, id, actor);
  return findUser(manager, store, id);
}

export const listKeys = (
  manager: EntityManager,
  storeId: string,
  after: string | null,
  limit: number,
): Promise<Key[]> =>
  manager.query(
    `${KEYS} WHERE keys.store_id = $1 AND ($2::uuid IS NULL OR keys.id > $2) ORDER BY keys.id LIMIT $3`,
    [storeId, after, limit + 1],
  );

export const revokeKey = (
  manager: EntityManager,
  storeId: string,
  id: string,
  actor: string,
): Promise<unknown> =>
  manager.query('UPDATE keys SET revoked_at = now(), revoked_by = $3 WHERE store_id = $1 AND id = $2', [
    storeId,
    id,
    actor,
  ]);

export const listUsers = (
  manager: EntityManager,
  storeId: string,
  after: string | null,
  limit: number,
): Promise<User[]> =>
  manager.query(`${USERS} WHERE store_id = $1 AND ($2::uuid IS NULL OR id > $2) ORDER BY id LIMIT $3`, [
    storeId,
    after,
    limit + 1,
  ]);

export const findKeyByHash = (manager: EntityManager, digest: string): Promise<Key | undefined> =>
  queryFirst(manager, `${KEYS} WHERE secret_hash = $1 AND revoked_at IS NULL`, [digest]);
