import type { MigrationInterface, QueryRunner } from 'typeorm';

export class AddStatements1799020800300 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE cod_statements (
        id uuid PRIMARY KEY,
        store_id text COLLATE "C" NOT NULL,
        -- Of its waybills and amounts, in no order.
        digest text NOT NULL,
        name text,
        actor text NOT NULL,
        imported_at timestamptz NOT NULL DEFAULT now(),
        UNIQUE (store_id, digest)
      );

      CREATE TABLE cod_lines (
        statement_id uuid NOT NULL REFERENCES cod_statements,
        seq int NOT NULL,
        "row" int NOT NULL,
        waybill text NOT NULL,
        key text COLLATE "C" NOT NULL,
        amount text NOT NULL,
        currency text,
        -- Null until it has been matched.
        outcome text,
        order_id text COLLATE "C",
        expected text,
        PRIMARY KEY (statement_id, seq)
      );
      CREATE INDEX cod_lines_unmatched ON cod_lines (statement_id, seq) WHERE outcome IS NULL`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE cod_lines, cod_statements');
  }
}
