import type { MigrationInterface, QueryRunner } from 'typeorm';

export class AddMissingUnits1799798400802 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(
      'ALTER TABLE balances ADD missing bigint NOT NULL DEFAULT 0, ADD missing_at timestamptz',
    );
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE balances DROP missing, DROP missing_at');
  }
}
