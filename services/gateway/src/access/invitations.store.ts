import type { EntityManager } from 'typeorm';

export const INVITATION_DAYS = 3;

export interface StoredInvitation {
  store_id: string;
  user_id: string;
  token_hash: string;
  inviter_id: string;
  invited_by: string;
  issuers: string[];
}

/** Replaces the user's earlier one. Gives the time that it expires. */
export async function saveInvitation(manager: EntityManager, invitation: StoredInvitation): Promise<Date> {
  const { store_id, user_id, token_hash, inviter_id, invited_by, issuers } = invitation;
  const [{ expires_at }] = await manager.query<[{ expires_at: Date }]>(
    `INSERT INTO invitations (store_id, user_id, token_hash, inviter_id, invited_by, issuers, expires_at)
     VALUES ($1, $2, $3, $4, $5, $6, now() + $7 * interval '1 day')
     ON CONFLICT (store_id, user_id) DO UPDATE
       SET token_hash = $3, inviter_id = $4, invited_by = $5, issuers = $6, expires_at = excluded.expires_at
     RETURNING expires_at`,
    [store_id, user_id, token_hash, inviter_id, invited_by, issuers, INVITATION_DAYS],
  );
  return expires_at;
}

export async function findInvitation(
  manager: EntityManager,
  tokenHash: string,
): Promise<StoredInvitation | undefined> {
  const query = 'SELECT * FROM invitations WHERE token_hash = $1 AND expires_at > now()';
  return (await manager.query<StoredInvitation[]>(query, [tokenHash]))[0];
}

export async function deleteInvitationTo(
  manager: EntityManager,
  store: string,
  userId: string,
): Promise<void> {
  await manager.query('DELETE FROM invitations WHERE store_id = $1 AND user_id = $2', [store, userId]);
}

/** Somebody who loses their access must not keep a link that would give it back. */
export async function deleteInvitationsFrom(
  manager: EntityManager,
  store: string,
  holderId: string,
): Promise<void> {
  await manager.query(
    'DELETE FROM invitations WHERE store_id = $1 AND (inviter_id = $2 OR $2 = ANY (issuers))',
    [store, holderId],
  );
}
