import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ExpandTestStores1799798400500 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE stores ADD test_store boolean NOT NULL DEFAULT false');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE stores DROP test_store');
  }
}
