import type { MigrationInterface, QueryRunner } from 'typeorm';

export class AddOrderAmounts1799884800000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE orders ADD times json, ADD matched_items json;

      -- The orders whose stored form lacks fields that this release gives.
      CREATE TABLE orders_to_upgrade (
        store_id text COLLATE "C" NOT NULL,
        order_id text COLLATE "C" NOT NULL,
        PRIMARY KEY (store_id, order_id)
      );
      INSERT INTO orders_to_upgrade SELECT store_id, id FROM orders`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE orders_to_upgrade; ALTER TABLE orders DROP times, DROP matched_items');
  }
}
