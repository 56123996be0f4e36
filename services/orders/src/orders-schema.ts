import type { MigrationInterface, QueryRunner } from 'typeorm';

export class CreateOrders1798675200100 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE orders (
        store_id text COLLATE "C" NOT NULL,
        id text COLLATE "C" NOT NULL,
        version int NOT NULL CHECK (version > 0),
        reference text COLLATE "C",
        placed_at timestamptz,
        listed_at timestamptz NOT NULL,
        updated_at timestamptz NOT NULL,
        status text COLLATE "C" NOT NULL,
        commercial text NOT NULL,
        payment text NOT NULL,
        fulfillment text NOT NULL,
        shipping text NOT NULL,
        return text NOT NULL,
        snapshot json NOT NULL,
        contact json NOT NULL,
        PRIMARY KEY (store_id, id)
      ) WITH (toast_tuple_target = 8160);
      CREATE INDEX orders_newest ON orders (store_id, listed_at, id);
      CREATE INDEX orders_by_status ON orders (store_id, status, listed_at, id);
      CREATE INDEX orders_by_reference ON orders (store_id, reference);

      CREATE TABLE order_audit (
        store_id text COLLATE "C" NOT NULL,
        order_id text COLLATE "C" NOT NULL,
        seq bigint GENERATED ALWAYS AS IDENTITY,
        recorded_at timestamptz NOT NULL,
        actor text NOT NULL,
        action text NOT NULL,
        source text NOT NULL,
        stamp timestamptz,
        version int NOT NULL,
        changes json NOT NULL,
        correlation_id text NOT NULL,
        causation_id text NOT NULL,
        PRIMARY KEY (store_id, order_id, seq)
      );

      CREATE TABLE salla_facts (
        store_id text COLLATE "C" NOT NULL,
        order_id text COLLATE "C" NOT NULL,
        facts bytea NOT NULL,
        PRIMARY KEY (store_id, order_id)
      ) WITH (toast_tuple_target = 8160);

      CREATE TABLE store_copies (
        id text COLLATE "C" PRIMARY KEY,
        version bigint NOT NULL,
        timezone text NOT NULL,
        connected_at timestamptz NOT NULL
      )`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE orders, order_audit, salla_facts, store_copies');
  }
}
