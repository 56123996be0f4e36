import type { Instant } from '@sanad/contracts';
import type { Restore } from '@sanad/messaging';
import type { ClientBase } from 'pg';
import type { EntityManager } from 'typeorm';

export interface DatabaseIdentity {
  /** Changes when a dump is loaded, into another server or into the same one. */
  server: string;
  /** Changes when a base backup is recovered, or a standby is promoted. */
  timeline: string;
}

export interface ServerFacts extends DatabaseIdentity {
  started_at: Date;
  /** The last commit that recovery replayed. PostgreSQL forgets it at its next start. */
  replayed_until: Date | null;
}

// The control file's timeline changes only at the next checkpoint, so the WAL file's name gives it.
const IDENTITY = `
  concat_ws('/', (SELECT system_identifier FROM pg_control_system()),
    (SELECT oid FROM pg_database WHERE datname = current_database()), 'migrations'::regclass::oid) AS server,
  left(pg_walfile_name(pg_current_wal_lsn()), 8) AS timeline`;

/** Recovering one backup twice gives the same timeline twice, so what is stored counts too. */
const FINGERPRINT = `
  SELECT concat_ws(' ', actual.*, (SELECT server || timeline FROM database_identity),
    (SELECT extract(epoch FROM max(lost_until)) FROM restores)) AS fingerprint
  FROM (SELECT ${IDENTITY}) AS actual`;

type Row = { lost_from: Date; lost_until: Date; state: Restore['state'] };

const toRestore = ({ lost_from, lost_until, state }: Row): Restore => ({
  from: lost_from.toISOString(),
  until: lost_until.toISOString(),
  state,
});

export async function readServerFacts(manager: EntityManager): Promise<ServerFacts> {
  const [facts] = await manager.query<[ServerFacts]>(
    `SELECT ${IDENTITY}, pg_postmaster_start_time() AS started_at, pg_last_xact_replay_timestamp() AS replayed_until`,
  );
  return facts;
}

export const readFingerprint = async (manager: EntityManager): Promise<string> =>
  (await manager.query<[{ fingerprint: string }]>(FINGERPRINT))[0].fingerprint;

export const fingerprintSeenBy = async (client: ClientBase): Promise<string | undefined> =>
  (await client.query<{ fingerprint: string }>(FINGERPRINT)).rows[0]?.fingerprint;

/** Stores the new one, and gives the old one. */
export async function replaceIdentity(
  manager: EntityManager,
  { server, timeline }: DatabaseIdentity,
  now: Date,
): Promise<(DatabaseIdentity & { noted_at: Date }) | undefined> {
  const [[before]] = await manager.query<[(DatabaseIdentity & { noted_at: Date })[], number]>(
    'DELETE FROM database_identity RETURNING *',
  );
  await manager.query('INSERT INTO database_identity VALUES ($1, $2, $3)', [server, timeline, now]);
  return before;
}

/** Null if it has published nothing. */
export async function lastPublishedAt(manager: EntityManager): Promise<Date | null> {
  const [{ time }] = await manager.query<[{ time: string }]>(
    'SELECT greatest(sent_until, (SELECT max(time COLLATE "C") FROM outbox)) AS time FROM outbox_progress',
  );
  return Number.isNaN(Date.parse(time)) ? null : new Date(time);
}

export const readRestores = async (manager: EntityManager): Promise<Restore[]> =>
  (await manager.query<Row[]>('SELECT * FROM restores ORDER BY lost_until')).map(toRestore);

export async function insertRestore(manager: EntityManager, { from, until, state }: Restore): Promise<void> {
  await manager.query('INSERT INTO restores VALUES ($1, $2, $3, false) ON CONFLICT DO NOTHING', [
    from,
    until,
    state,
  ]);
}

/**
 * The restores that have not been handled yet, merged into one. An instance that starts meanwhile waits for this
 * transaction.
 */
export async function claimNewRestore(manager: EntityManager): Promise<Restore | null> {
  const rows = await manager.query<Row[]>(
    `WITH claimed AS (UPDATE restores SET is_handled = true WHERE NOT is_handled RETURNING *)
     SELECT min(lost_from) AS lost_from, max(lost_until) AS lost_until,
       CASE WHEN bool_or(state = 'declared') THEN 'declared' ELSE 'suspected' END AS state
     FROM claimed HAVING count(*) > 0`,
  );
  return rows.map(toRestore)[0] ?? null;
}

export async function markLastProven(manager: EntityManager): Promise<void> {
  await manager.query(
    `UPDATE restores SET state = 'proven' WHERE state = 'suspected' AND lost_until = (SELECT max(lost_until) FROM restores)`,
  );
}

/** Dismisses the suspected restores that were noticed after a time. */
export async function dismissRestores(manager: EntityManager, after: Instant): Promise<void> {
  await manager.query(
    `UPDATE restores SET state = 'dismissed' WHERE state = 'suspected' AND lost_until > $1`,
    [after],
  );
}
