import type { MigrationInterface, QueryRunner } from 'typeorm';

export class AddHandling1799107200000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE store_copies ADD fulfillment_since timestamptz, ADD status_since timestamptz;

      -- created_at is null for those that were there before it.
      ALTER TABLE orders ADD handling json, ADD due_at timestamptz, ADD created_at timestamptz;
      CREATE INDEX orders_due ON orders (due_at) WHERE due_at IS NOT NULL;
      -- Or each order would get a new version for gaining the field.
      UPDATE orders SET snapshot = (left(snapshot::text, -1) || ',"handling":null}')::json;

      -- These two only find what an order's handling holds.
      CREATE TABLE fulfillments (
        id uuid PRIMARY KEY,
        store_id text COLLATE "C" NOT NULL,
        order_id text COLLATE "C" NOT NULL,
        location text COLLATE "C" NOT NULL,
        state text NOT NULL,
        is_reship boolean NOT NULL,
        -- Its warehouse has a command to answer.
        offered boolean NOT NULL,
        -- Its parcels that wait for a label.
        unlabelled int NOT NULL,
        wants_reallocation boolean NOT NULL
      );
      CREATE INDEX fulfillments_of_store ON fulfillments (store_id, id);
      CREATE INDEX fulfillments_offered ON fulfillments (store_id, location, id) WHERE offered;
      CREATE INDEX fulfillments_waiting ON fulfillments (store_id, location, id) WHERE state IN ('queued', 'sent') OR unlabelled > 0;
      CREATE INDEX fulfillments_short ON fulfillments (id) WHERE wants_reallocation;

      CREATE TABLE returns (
        id uuid PRIMARY KEY,
        store_id text COLLATE "C" NOT NULL,
        order_id text COLLATE "C" NOT NULL,
        location text COLLATE "C",
        state text NOT NULL
      );
      CREATE INDEX returns_of_store ON returns (store_id, id)`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE fulfillments, returns;
      ALTER TABLE orders DROP handling, DROP due_at, DROP created_at;
      ALTER TABLE store_copies DROP fulfillment_since, DROP status_since`);
  }
}
