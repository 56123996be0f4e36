import type { MigrationInterface, QueryRunner } from 'typeorm';

export class CreateStores1798675200100 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE stores (
        id text COLLATE "C" PRIMARY KEY,
        version int NOT NULL,
        name text NOT NULL,
        timezone text NOT NULL,
        stock_owner text NOT NULL CHECK (stock_owner IN ('salla', 'ledger')),
        connected_at timestamptz NOT NULL,
        sealed_tokens bytea
      )`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE stores');
  }
}
