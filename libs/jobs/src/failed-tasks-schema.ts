import type { MigrationInterface, QueryRunner } from 'typeorm';

/** A row lasts until its task succeeds or is no longer due, so the table has no retention rule. */
export class ExpandFailedTasks1799798400600 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE failed_tasks (
        job text NOT NULL,
        store_id text NOT NULL,
        subject text NOT NULL,
        failures int NOT NULL,
        cause text NOT NULL,
        retry_at timestamptz NOT NULL,
        PRIMARY KEY (job, store_id, subject)
      )`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE failed_tasks');
  }
}
