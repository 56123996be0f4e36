import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ExpandSettingsVersions1799798400400 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE store_copies ADD policy_version int NOT NULL DEFAULT 0;
      ALTER TABLE carriers ADD version int NOT NULL DEFAULT 1`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`ALTER TABLE store_copies DROP policy_version; ALTER TABLE carriers DROP version`);
  }
}
