import type { MigrationInterface, QueryRunner } from 'typeorm';

export class AddSallaPayments1799020800100 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE salla_payments (
        store_id text COLLATE "C" NOT NULL,
        kind text COLLATE "C" NOT NULL,
        id text COLLATE "C" NOT NULL,
        -- Empty for a transaction that has no order.
        order_id text COLLATE "C" NOT NULL,
        status text,
        rank int NOT NULL,
        payment json NOT NULL,
        PRIMARY KEY (store_id, kind, id)
      );
      CREATE INDEX salla_payments_of_order ON salla_payments (store_id, order_id);

      CREATE TABLE payment_sweeps (
        store_id text COLLATE "C" PRIMARY KEY,
        due_at timestamptz NOT NULL DEFAULT now(),
        -- News came while it was under way, so another follows at once.
        again boolean NOT NULL DEFAULT false,
        list int NOT NULL DEFAULT 0,
        page int NOT NULL DEFAULT 1,
        -- As the list's first page gave it.
        total int NOT NULL DEFAULT 0,
        -- By list: the rows that Salla counted and that a whole walk did not find.
        unfound json NOT NULL DEFAULT '{}'
      )`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE salla_payments, payment_sweeps');
  }
}
