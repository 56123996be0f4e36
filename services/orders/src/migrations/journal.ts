import type { MigrationInterface, QueryRunner } from 'typeorm';

export class AddJournal1799020800000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE journal (
        store_id text COLLATE "C" NOT NULL,
        order_id text COLLATE "C" NOT NULL,
        seq int NOT NULL,
        id uuid NOT NULL,
        kind text NOT NULL,
        occurred_at timestamptz NOT NULL,
        entry json NOT NULL,
        PRIMARY KEY (store_id, order_id, seq)
      );
      CREATE INDEX journal_refunds ON journal (store_id, occurred_at, id) WHERE kind = 'refund';
      CREATE UNIQUE INDEX journal_refund_ids ON journal (id) WHERE kind = 'refund';
      CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON journal EXECUTE FUNCTION refuse_rewriting();

      CREATE TABLE payment_operations (
        store_id text COLLATE "C" NOT NULL,
        order_id text COLLATE "C" NOT NULL,
        seq int NOT NULL,
        id uuid NOT NULL UNIQUE,
        kind text NOT NULL,
        provider text COLLATE "C",
        state text NOT NULL,
        sent_at timestamptz,
        queries int NOT NULL,
        offered boolean NOT NULL,
        operation json NOT NULL,
        PRIMARY KEY (store_id, order_id, seq)
      );
      CREATE INDEX operations_open ON payment_operations (sent_at) WHERE state IN ('pending', 'unknown') AND provider IS NOT NULL;
      CREATE INDEX operations_offered ON payment_operations (store_id, provider, id) WHERE offered;
      CREATE INDEX operations_refunds ON payment_operations (store_id, id) WHERE kind = 'refund';

      CREATE TABLE policies (
        store_id text COLLATE "C" NOT NULL,
        name text NOT NULL,
        version int NOT NULL,
        terms json NOT NULL,
        PRIMARY KEY (store_id, name)
      );

      CREATE TABLE outside_references (
        store_id text COLLATE "C" NOT NULL,
        order_id text COLLATE "C" NOT NULL,
        subject_type text COLLATE "C" NOT NULL,
        subject_id text COLLATE "C" NOT NULL,
        system text COLLATE "C" NOT NULL,
        type text COLLATE "C" NOT NULL,
        id text COLLATE "C" NOT NULL,
        -- The id as it is searched for.
        key text COLLATE "C" NOT NULL,
        seq bigint GENERATED ALWAYS AS IDENTITY,
        actor text NOT NULL,
        PRIMARY KEY (store_id, order_id, subject_type, subject_id, system, type, id)
      );
      CREATE INDEX outside_references_by_key ON outside_references (store_id, key);
      CREATE INDEX parcels_by_id ON parcels (store_id, id);

      ALTER TABLE store_copies ADD stock_owner text, ADD locations json;

      ALTER TABLE order_audit ADD reason text;
      ALTER TABLE orders ADD troubles text, ADD cod text, ADD collected_at timestamptz;
      CREATE INDEX orders_with_cash_out ON orders (store_id, cod, listed_at, id) WHERE cod IN ('due', 'collected');
      UPDATE orders SET snapshot =
        (left(snapshot::text, -1) || ',"channel":null,"stop_reason":null,"payments":null,"invoices":null}')::json;
      -- A review gives each order its journal.
      UPDATE salla_facts SET review_at = now()`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE journal, payment_operations, policies, outside_references;
      DROP INDEX parcels_by_id;
      ALTER TABLE store_copies DROP stock_owner, DROP locations;
      ALTER TABLE order_audit DROP reason;
      ALTER TABLE orders DROP troubles, DROP cod, DROP collected_at`);
  }
}
