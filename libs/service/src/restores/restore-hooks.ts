import type { LostTime } from '@sanad/contracts';
import { type DatabaseHooks, DatabaseReplaced } from '@sanad/database';
import type { EntityManager } from 'typeorm';
import { detectRestores } from './detect-restores';
import {
  fingerprintSeenBy,
  insertRestore,
  lastPublishedAt,
  readFingerprint,
  readRestores,
  readServerFacts,
  replaceIdentity,
} from './restores.store';

const UNDEFINED_TABLE = '42P01';

export interface RestoreWatch {
  /** Set if the operator has said that the database came from a backup. */
  lostTime?: LostTime;
  /** The database has changed under the running service, which can no longer use it and must start again. */
  onReplaced?: () => void;
}

/**
 * Records a restore as the database is opened, and from then on refuses any connection to another copy of it. No
 * connection outlives its server, so no statement can reach a restored database before the service has paused.
 */
export function restoreHooks(watch: RestoreWatch, { hasOutbox }: { hasOutbox: boolean }): DatabaseHooks {
  let fingerprint: string;
  const recordRestores = async (manager: EntityManager): Promise<void> => {
    const [server, now] = [await readServerFacts(manager), new Date()];
    const restores = detectRestores({
      before: await replaceIdentity(manager, server, now),
      server,
      lastKnown: (await readRestores(manager)).at(-1),
      declared: watch.lostTime,
      lastPublishedAt: hasOutbox ? await lastPublishedAt(manager) : null,
      now,
    });
    for (const restore of restores) await insertRestore(manager, restore);
    fingerprint = await readFingerprint(manager);
  };
  return {
    afterMigrating: (database) => database.transaction(recordRestores),
    onConnect: async (client) => {
      // A database that lacks the tables is older than this service, or is still being loaded.
      const seen = await fingerprintSeenBy(client).catch((error: unknown) => {
        if ((error as { code?: string }).code !== UNDEFINED_TABLE) throw error;
      });
      if (seen === fingerprint) return;
      watch.onReplaced?.();
      throw new DatabaseReplaced();
    },
  };
}
