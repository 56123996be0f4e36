import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Each keeps details from coming back, so they have no retention rule. */
export class ExpandErasures1799539200200 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE erasures (
        store_id text COLLATE "C" NOT NULL,
        -- customer:ID or order:ID
        subject text COLLATE "C" NOT NULL,
        erased_at timestamptz NOT NULL,
        actor text NOT NULL,
        reason text NOT NULL,
        PRIMARY KEY (store_id, subject)
      );
      ALTER TABLE store_copies ADD has_erasures boolean NOT NULL DEFAULT false`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE erasures; ALTER TABLE store_copies DROP has_erasures');
  }
}
