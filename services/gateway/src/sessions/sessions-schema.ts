import type { RetentionRule } from '@sanad/database';
import type { MigrationInterface, QueryRunner } from 'typeorm';

export const SESSION_RETENTION: RetentionRule = { table: 'sessions', expired: 'expires_at < now()' };

export class CreateSessions1798848000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE sessions (
        digest text PRIMARY KEY,
        -- The key that it stands for. Null for the operator's.
        key_hash text REFERENCES keys (secret_hash),
        -- A sign-in link, which becomes a session when it is opened.
        is_link boolean NOT NULL,
        expires_at timestamptz NOT NULL
      )`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE sessions');
  }
}
