import type { MigrationInterface, QueryRunner } from 'typeorm';

export class AddConnections1798761600100 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE stores
        ADD locations json,
        ADD state text NOT NULL DEFAULT 'no_token',
        ADD reason text,
        ADD installed boolean NOT NULL DEFAULT false,
        ADD token_generation int NOT NULL DEFAULT 0,
        ADD token_health text NOT NULL DEFAULT 'working',
        ADD authorized_at timestamptz,
        ADD uninstall_reported_at timestamptz,
        ADD missing_scopes json NOT NULL DEFAULT '{}',
        ADD refresh_due_at timestamptz,
        ADD upkeep_at timestamptz;
      UPDATE stores SET state = 'checking', upkeep_at = now(), refresh_due_at = now() + interval '1 day'
      WHERE sealed_tokens IS NOT NULL;

      -- Every token that any store has had, by digest. Setting sent_at is the one ticket to use a refresh token.
      CREATE TABLE known_tokens (
        digest text PRIMARY KEY,
        sent_at timestamptz,
        outcome text CHECK (outcome IN ('granted', 'refused', 'unknown'))
      );

      CREATE TABLE budgets (
        store_id text PRIMARY KEY,
        budget json NOT NULL
      ) WITH (fillfactor = 50)`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE known_tokens, budgets;
      ALTER TABLE stores
        DROP locations, DROP state, DROP reason, DROP installed, DROP token_generation, DROP token_health,
        DROP authorized_at, DROP uninstall_reported_at, DROP missing_scopes, DROP refresh_due_at, DROP upkeep_at`);
  }
}
