import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ExpandEarlierBundles1799798400202 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE earlier_bundles (
        store_id text COLLATE "C" NOT NULL,
        item text COLLATE "C" NOT NULL,
        replaced_at timestamptz NOT NULL,
        components json NOT NULL,
        PRIMARY KEY (store_id, item, replaced_at)
      )`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE earlier_bundles');
  }
}
