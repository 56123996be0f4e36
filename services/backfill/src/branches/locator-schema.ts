import type { MigrationInterface, QueryRunner } from 'typeorm';

export class AddLocator1798848000100 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE store_copies ADD locate_after timestamptz NOT NULL DEFAULT now();

      -- Orders whose branch is wanted. A row goes once it has been found or given up on.
      CREATE TABLE unlocated (
        store_id text COLLATE "C" NOT NULL,
        order_id text COLLATE "C" NOT NULL,
        placed_at timestamptz NOT NULL,
        tries int NOT NULL DEFAULT 0,
        due_at timestamptz NOT NULL DEFAULT now(),
        PRIMARY KEY (store_id, order_id)
      );

      -- Questions of a relocation's. One is dropped if its asker stops coming back for the answer.
      CREATE TABLE branch_probes (
        id uuid PRIMARY KEY,
        store_id text COLLATE "C" NOT NULL,
        order_id text COLLATE "C" NOT NULL,
        reference text NOT NULL,
        branches text[] NOT NULL,
        turn int NOT NULL,
        wanted_until timestamptz NOT NULL,
        answer json
      );
      CREATE INDEX branch_probes_of_order ON branch_probes (store_id, order_id);
      CREATE INDEX branch_probes_waiting ON branch_probes (store_id, wanted_until) WHERE answer IS NULL`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE unlocated, branch_probes; ALTER TABLE store_copies DROP locate_after');
  }
}
