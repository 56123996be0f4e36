import type { LostTime } from '@sanad/contracts';
import { epochAfter, type Restore } from '@sanad/messaging';
import type { DatabaseIdentity, ServerFacts } from './restores.store';

export interface RestoreEvidence {
  /** Undefined for a new database, and for one from before identities were stored. */
  before: (DatabaseIdentity & { noted_at: Date }) | undefined;
  server: ServerFacts;
  lastKnown: Restore | undefined;
  /** From SANAD_LOST_TIME or `sanad restore`. */
  declared: LostTime | undefined;
  lastPublishedAt: Date | null;
  now: Date;
}

/** The restores that the database does not know of yet, oldest first. */
export function detectRestores(evidence: RestoreEvidence): Restore[] {
  const { before, server, lastKnown, declared, lastPublishedAt, now } = evidence;
  const isNew = declared !== undefined && epochAfter(declared) > epochAfter(lastKnown);
  const restores: Restore[] = isNew ? [{ ...declared, state: 'declared' }] : [];
  if (!before || (before.server === server.server && before.timeline === server.timeline)) return restores;
  // A lost time that ended before this server started is left over from an earlier restore.
  if (isNew && new Date(declared.until) >= server.started_at) return restores;

  // What another server has replayed says nothing of the dump that was loaded into it.
  const replayedUntil = before.server === server.server ? server.replayed_until : null;
  const lastSignOfLife = Math.max(
    ...[before.noted_at, lastPublishedAt, replayedUntil].map((time) => time?.getTime() ?? 0),
  );
  const from = new Date(Math.min(lastSignOfLife, now.getTime()));
  return [...restores, { from: from.toISOString(), until: now.toISOString(), state: 'suspected' }];
}
