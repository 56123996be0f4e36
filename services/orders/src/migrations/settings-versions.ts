import type { MigrationInterface, QueryRunner } from 'typeorm';

/** `relocation_policies` stays, unused, for the release before this one to read while the two run side by side. */
export class ExpandSettingsVersions1799798400400 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      INSERT INTO policies SELECT store_id, 'relocation', 1, terms FROM relocation_policies;
      ALTER TABLE status_maps ADD version int NOT NULL DEFAULT 1;
      ALTER TABLE systems ADD version int NOT NULL DEFAULT 1`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DELETE FROM policies WHERE name = 'relocation';
      ALTER TABLE status_maps DROP version;
      ALTER TABLE systems DROP version`);
  }
}
