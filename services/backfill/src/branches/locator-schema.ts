import type { MigrationInterface, QueryRunner } from 'typeorm';

export class AddLocator1798848000100 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE store_copies ADD locate_after timestamptz NOT NULL DEFAULT now();

      -- Orders whose branch is wanted. A row goes once it has been found or given up on.
      CREATE TABLE unlocated (
        store_id text COLLATE "C" NOT NULL,
        order_id text COLLATE "C" NOT NULL,
        placed_at timestamptz NOT NULL,
        tries int NOT NULL DEFAULT 0,
        due_at timestamptz NOT NULL DEFAULT now(),
        PRIMARY KEY (store_id, order_id)
      )`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE unlocated; ALTER TABLE store_copies DROP locate_after');
  }
}
