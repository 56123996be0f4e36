import { databaseUrl, openDatabase } from '@sanad/database';
import { CreateIdempotency1798675200002 } from '@sanad/http';
import { ExpandFailedTasks1799798400600 } from '@sanad/jobs';
import { ExpandErasedStores1799539200002 } from '@sanad/messaging';
import { ExpandRestoreDetection1799798400501, restoreHooks, type RestoreWatch } from '@sanad/service';
import type { DataSource, MigrationInterface, QueryRunner } from 'typeorm';
import { ExpandSuspendedKeys1799798400505 } from '../recovery/recovery-schema';
import { CreateSessions1798848000000 } from '../sessions/sessions-schema';
import { ExpandOwnKeys1799798400400 } from './own-keys-schema';

const CONNECTIONS = 3;

/** Neither table has a retention rule: they say who each name in the audit trails was, and who let them in. */
export class CreateAccess1798761600100 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE users (
        store_id text NOT NULL,
        id uuid NOT NULL,
        name text NOT NULL,
        role text NOT NULL,
        locations text[],
        sources text[] NOT NULL,
        created_at timestamptz NOT NULL DEFAULT now(),
        created_by text NOT NULL,
        role_set_at timestamptz,
        role_set_by text,
        removed_at timestamptz,
        removed_by text,
        PRIMARY KEY (store_id, id)
      );
      CREATE TABLE keys (
        store_id text NOT NULL,
        id uuid NOT NULL,
        secret_hash text NOT NULL UNIQUE,
        hint text NOT NULL,
        user_id uuid,
        -- A program's. A user's key has the user's.
        name text,
        role text,
        locations text[],
        sources text[],
        created_at timestamptz NOT NULL DEFAULT now(),
        created_by text NOT NULL,
        revoked_at timestamptz,
        revoked_by text,
        PRIMARY KEY (store_id, id),
        FOREIGN KEY (store_id, user_id) REFERENCES users,
        CHECK (num_nonnulls(name, role, sources) = CASE WHEN user_id IS NULL THEN 3 ELSE 0 END)
      )`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE keys, users');
  }
}

export function openGatewayDatabase(serverUrl: string, watch: RestoreWatch = {}): Promise<DataSource> {
  const migrations = [
    CreateIdempotency1798675200002,
    CreateAccess1798761600100,
    CreateSessions1798848000000,
    ExpandErasedStores1799539200002,
    ExpandOwnKeys1799798400400,
    ExpandRestoreDetection1799798400501,
    ExpandSuspendedKeys1799798400505,
    ExpandFailedTasks1799798400600,
  ];
  return openDatabase(
    databaseUrl(serverUrl, 'gateway'),
    { entities: [], migrations },
    CONNECTIONS,
    restoreHooks(watch, { hasOutbox: false }),
  );
}
