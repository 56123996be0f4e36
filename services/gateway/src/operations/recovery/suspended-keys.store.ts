import type { Instant } from '@sanad/contracts';
import { claimNewRestore, dismissRestores } from '@sanad/service';
import type { DataSource } from 'typeorm';

/** A restore brings back whatever was revoked, signed out or used up since the backup. */
export function suspendKeysIfRestored(database: DataSource): Promise<void> {
  return database.transaction(async (manager) => {
    const restore = await claimNewRestore(manager);
    if (!restore) return;
    await manager.query(
      'UPDATE keys SET suspended_at = $1 WHERE suspended_at IS NULL AND revoked_at IS NULL',
      [restore.until],
    );
    await manager.query('DELETE FROM sessions; DELETE FROM invitations');
  });
}

export function resumeKeysSuspendedAfter(database: DataSource, after: Instant): Promise<void> {
  return database.transaction(async (manager) => {
    await dismissRestores(manager, after);
    await manager.query('UPDATE keys SET suspended_at = NULL WHERE suspended_at > $1', [after]);
  });
}

export async function resumeKeysOf(database: DataSource, storeId: string): Promise<void> {
  await database.query('UPDATE keys SET suspended_at = NULL WHERE store_id = $1', [storeId]);
}

/** The last restore is one that the operator declared, and keys still wait. */
export async function hasKeysSuspendedByDeclaration(database: DataSource): Promise<boolean> {
  const keys = await database.query<unknown[]>(
    `SELECT FROM keys WHERE suspended_at IS NOT NULL
       AND (SELECT state FROM restores ORDER BY lost_until DESC LIMIT 1) = 'declared' LIMIT 1`,
  );
  return keys.length > 0;
}

export async function resumeKeysExceptOf(database: DataSource, storeIds: string[]): Promise<void> {
  await database.query(
    'UPDATE keys SET suspended_at = NULL WHERE suspended_at IS NOT NULL AND store_id <> ALL ($1)',
    [storeIds],
  );
}
