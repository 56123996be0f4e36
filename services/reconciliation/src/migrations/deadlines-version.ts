import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ExpandDeadlinesVersion1799798400400 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`ALTER TABLE stores ADD deadlines_version int NOT NULL DEFAULT 0`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`ALTER TABLE stores DROP deadlines_version`);
  }
}
