import type { RetentionRule } from '@sanad/database';
import type { MigrationInterface, QueryRunner } from 'typeorm';

export class AddAutomation1798848000100 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE stores
        ADD automation_since json NOT NULL DEFAULT '{"fulfillment": null, "status": null, "pickup": null, "stock": null}',
        ADD writes_paused boolean NOT NULL DEFAULT false;

      -- A row is the one ticket to send a write. Its outcome is null until the call has ended.
      CREATE TABLE attempts (
        id uuid PRIMARY KEY,
        store_id text COLLATE "C" NOT NULL,
        ends_by timestamptz NOT NULL,
        outcome json
      )`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE attempts; ALTER TABLE stores DROP automation_since, DROP writes_paused');
  }
}

/** An attempt that is forgotten reads as not sent, so one that may have been sent is kept longer than any outage. */
export const ATTEMPT_RETENTION: RetentionRule = {
  table: 'attempts',
  expired: `ends_by < now() - CASE outcome ->> 'outcome' WHEN 'not_sent' THEN interval '1 day' ELSE interval '400 days' END`,
};
