import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ExpandRestoredStores1799539200100 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE store_copies ADD is_restored boolean NOT NULL DEFAULT false');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE store_copies DROP is_restored');
  }
}
