import { queryFirst, queryOne } from '@sanad/database';
import type { EntityManager } from 'typeorm';

export type StoredSession = { key_hash: string | null } | undefined;

export const takeLink = (manager: EntityManager, digest: string): Promise<[StoredSession[], number]> =>
  manager.query(
    'DELETE FROM sessions WHERE digest = $1 AND is_link AND expires_at > now() RETURNING key_hash',
    [digest],
  );

export const findSession = (manager: EntityManager, digest: string): Promise<StoredSession | undefined> =>
  queryFirst(
    manager,
    'SELECT key_hash FROM sessions WHERE digest = $1 AND NOT is_link AND expires_at > now()',
    [digest],
  );

export const deleteSession = (manager: EntityManager, digest: string): Promise<unknown> =>
  manager.query('DELETE FROM sessions WHERE digest = $1', [digest]);

export const insertSession = (
  manager: EntityManager,
  digest: string,
  keyHash: string | null,
  isLink: boolean,
  seconds: number,
): Promise<{ expires_at: Date }> =>
  queryOne(
    manager,
    `INSERT INTO sessions VALUES ($1, $2, $3, now() + $4 * interval '1 second') RETURNING expires_at`,
    [digest, keyHash, isLink, seconds],
  );
