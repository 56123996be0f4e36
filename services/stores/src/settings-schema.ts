import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ExpandSettingsVersion1799798400400 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`ALTER TABLE stores ADD settings_version int NOT NULL DEFAULT 1`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`ALTER TABLE stores DROP settings_version`);
  }
}
