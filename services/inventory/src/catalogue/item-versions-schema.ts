import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ExpandItemVersions1799798400400 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`ALTER TABLE items ADD version int NOT NULL DEFAULT 1`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`ALTER TABLE items DROP version`);
  }
}
