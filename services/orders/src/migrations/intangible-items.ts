import type { MigrationInterface, QueryRunner } from 'typeorm';

export class AddIntangibleItems1799798400800 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE intangible_items (
        store_id text NOT NULL,
        item text NOT NULL,
        sku text,
        name text,
        PRIMARY KEY (store_id, item)
      );
      ALTER TABLE store_copies ADD items_revision uuid NOT NULL DEFAULT gen_random_uuid()`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE intangible_items; ALTER TABLE store_copies DROP items_revision');
  }
}
