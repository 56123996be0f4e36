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
  revoked_at: Date | null;
  revoked_by: string | null;
}

/** Each with the name and grant of its user, if it has one. */
export const KEYS = `
  SELECT keys.id, keys.store_id, user_id, coalesce(users.name, keys.name) AS name, coalesce(users.role, keys.role) AS role,
    coalesce(users.locations, keys.locations) AS locations, coalesce(users.sources, keys.sources) AS sources,
    hint, keys.created_at, keys.created_by, revoked_at, revoked_by
  FROM keys LEFT JOIN users ON (users.store_id, users.id) = (keys.store_id, user_id)`;

export async function findKey(manager: EntityManager, store: string, id: string): Promise<Key> {
  const [key] = await manager.query<Key[]>(`${KEYS} WHERE keys.store_id = $1 AND keys.id = $2`, [store, id]);
  if (!key) throw Problem.notFound(`key ${id}`);
  return key;
}

export async function findUser(manager: EntityManager, store: string, id: string): Promise<User> {
  const [user] = await manager.query<User[]>('SELECT * FROM users WHERE store_id = $1 AND id = $2', [
    store,
    id,
  ]);
  if (!user) throw Problem.notFound(`user ${id}`);
  return user;
}

export async function demandPresent(manager: EntityManager, store: string, id: string): Promise<void> {
  const { name, removed_at } = await findUser(manager, store, id);
  if (removed_at) throw new Problem(409, 'user_removed', `${name} has been removed`);
}

/** A name in an audit trail must be one holder's. Programs' keys may share one, so that a key can be replaced without a gap. */
export async function demandFreeName(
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
  if (taken) throw new Problem(409, 'name_taken', `The store has a ${taken.kind} called ${name}`);
}
