import type { MigrationInterface, QueryRunner } from 'typeorm';

/** A relocation itself is a row of `remote_writes`. */
export class AddRelocations1798848000200 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE orders ADD allocation json;
      -- Or each order would get a new version for gaining the field.
      UPDATE orders SET snapshot = (left(snapshot::text, -1) || ',"allocation":null}')::json;

      CREATE UNIQUE INDEX relocations_by_key ON remote_writes (store_id, (intent ->> 'operation_key')) WHERE kind = 'relocation';
      CREATE INDEX relocations_of_order ON remote_writes (store_id, subject) WHERE kind = 'relocation';

      CREATE INDEX relocations_unread ON remote_writes (sent_at) WHERE state = 'confirmed' AND evidence ->> 'quantities_show' IS NULL;

      CREATE TABLE relocation_ledger (
        relocation_id uuid NOT NULL REFERENCES remote_writes,
        seq bigint GENERATED ALWAYS AS IDENTITY,
        recorded_at timestamptz NOT NULL DEFAULT clock_timestamp(),
        kind text NOT NULL,
        actor text NOT NULL,
        content json NOT NULL,
        PRIMARY KEY (relocation_id, seq)
      );
      CREATE FUNCTION refuse_rewriting() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN RAISE EXCEPTION '% is append-only', TG_TABLE_NAME; END $$;
      CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON relocation_ledger EXECUTE FUNCTION refuse_rewriting();

      CREATE TABLE relocation_policies (store_id text COLLATE "C" PRIMARY KEY, terms json NOT NULL);

      CREATE TABLE systems (
        store_id text COLLATE "C" NOT NULL,
        id text COLLATE "C" NOT NULL,
        registered_at timestamptz NOT NULL DEFAULT now(),
        PRIMARY KEY (store_id, id)
      );

      -- One for each system that was registered when the move became known.
      CREATE TABLE acknowledgements (
        relocation_id uuid NOT NULL REFERENCES remote_writes,
        system text COLLATE "C" NOT NULL,
        acknowledged_at timestamptz,
        reference text,
        PRIMARY KEY (relocation_id, system)
      )`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE relocation_ledger, relocation_policies, systems, acknowledgements;
      DROP FUNCTION refuse_rewriting;
      DROP INDEX relocations_by_key, relocations_of_order, relocations_unread;
      ALTER TABLE orders DROP allocation`);
  }
}
