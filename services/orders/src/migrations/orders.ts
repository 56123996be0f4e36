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

export class AddReviews1798761600100 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- Every order that is there already gets one review, which gives it its activity.
      ALTER TABLE salla_facts
        ADD found_at timestamptz,
        ADD missing_at timestamptz,
        ADD listed boolean NOT NULL DEFAULT false,
        ADD review_at timestamptz DEFAULT now(),
        ADD listable boolean NOT NULL DEFAULT true;
      CREATE INDEX salla_facts_due ON salla_facts (review_at) WHERE review_at IS NOT NULL;

      ALTER TABLE store_copies ADD readable boolean NOT NULL DEFAULT false;

      CREATE TABLE status_maps (
        store_id text COLLATE "C" PRIMARY KEY,
        map json NOT NULL,
        -- The last order id that follows this map. Null once all do.
        applied_through text COLLATE "C"
      )`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE status_maps;
      ALTER TABLE store_copies DROP readable;
      ALTER TABLE salla_facts DROP found_at, DROP missing_at, DROP listed, DROP review_at, DROP listable`);
  }
}

export class AddStockTold1798848000100 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE orders ADD stock_told text;
      ALTER TABLE salla_facts ADD shipped_at timestamptz, ADD called_off_at timestamptz;
      -- A review tells inventory of each order that holds stock.
      UPDATE salla_facts SET review_at = now() FROM orders
      WHERE (orders.store_id, orders.id) = (salla_facts.store_id, order_id) AND snapshot ->> 'activity' = 'open'`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(
      'ALTER TABLE orders DROP stock_told; ALTER TABLE salla_facts DROP shipped_at, DROP called_off_at',
    );
  }
}

/** Each leaves out the state that most orders end in, which the newest orders supply quickly enough. */
export class IndexStates1799280000200 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE INDEX orders_by_commercial ON orders (store_id, commercial, listed_at, id) WHERE commercial <> 'closed';
      CREATE INDEX orders_by_payment ON orders (store_id, payment, listed_at, id) WHERE payment <> 'captured';
      CREATE INDEX orders_by_fulfillment ON orders (store_id, fulfillment, listed_at, id) WHERE fulfillment <> 'fulfilled';
      CREATE INDEX orders_by_shipping ON orders (store_id, shipping, listed_at, id) WHERE shipping <> 'delivered';
      CREATE INDEX orders_by_return ON orders (store_id, "return", listed_at, id) WHERE "return" <> 'none'`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(
      'DROP INDEX orders_by_commercial, orders_by_payment, orders_by_fulfillment, orders_by_shipping, orders_by_return',
    );
  }
}
