import type { MigrationInterface, QueryRunner } from 'typeorm';

/** The flags that an order could carry when this migration was released. */
const FLAGS = {
  total_mismatch: "The order's parts do not add up to Salla's total, which is taken as true",
  amount_rounded: 'Salla gave an amount with more decimals than its currency has, and it was rounded',
  unknown_status: 'Salla gave a status that Sanad does not know; the states follow the last known one',
  missing_in_salla:
    'Salla says that it has no such order. It may have been deleted; nothing has been cancelled',
};

export class AddReconciling1799280000100 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE orders ADD stock_asked text;
      -- Deriving an order fills that in, and gives its findings their sides.
      UPDATE orders SET due_at = now() WHERE troubles IS NOT NULL OR snapshot ->> 'activity' = 'open';

      ALTER TABLE payment_operations ADD unchecked_since timestamptz;
      CREATE INDEX operations_unchecked ON payment_operations (unchecked_since) WHERE unchecked_since IS NOT NULL;

      ALTER TABLE systems ADD orders_since timestamptz;
      CREATE TABLE bookings (
        store_id text COLLATE "C" NOT NULL,
        order_id text COLLATE "C" NOT NULL,
        system text COLLATE "C" NOT NULL,
        version int NOT NULL,
        booked_at timestamptz NOT NULL DEFAULT now(),
        PRIMARY KEY (store_id, order_id, system)
      )`);
    await runner.query(
      `INSERT INTO standing_findings (store_id, kind, subject, severity, detail, raised_at)
       SELECT store_id, flag, 'order:' || id, 'warning', $1::json ->> flag, updated_at
       FROM orders, json_array_elements_text(snapshot -> 'flags') AS flag`,
      [JSON.stringify(FLAGS)],
    );
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DELETE FROM standing_findings WHERE kind = ANY ($1)', [Object.keys(FLAGS)]);
    await runner.query(`
      DROP TABLE bookings;
      ALTER TABLE systems DROP orders_since;
      ALTER TABLE payment_operations DROP unchecked_since;
      ALTER TABLE orders DROP stock_asked`);
  }
}
