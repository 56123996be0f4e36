import type { MigrationInterface, QueryRunner } from 'typeorm';

export class AddPlacements1799020800200 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE placements (
        store_id text COLLATE "C" NOT NULL,
        order_id text COLLATE "C" NOT NULL,
        workflow int NOT NULL,
        -- 'inventory' or 'provider' while it is undecided and counts against the store's cap.
        waits_on text,
        queued_for text COLLATE "C",
        due_at timestamptz,
        since timestamptz NOT NULL,
        placement json NOT NULL,
        PRIMARY KEY (store_id, order_id)
      ) WITH (toast_tuple_target = 8160);
      CREATE INDEX placements_waiting ON placements (store_id) WHERE waits_on IS NOT NULL;
      CREATE INDEX placements_queued ON placements (store_id, queued_for, since, order_id) WHERE queued_for IS NOT NULL;
      CREATE INDEX placements_due ON placements (due_at) WHERE due_at IS NOT NULL;

      -- Inventory and each payment provider, as a store's orders find them.
      CREATE TABLE peers (
        store_id text COLLATE "C" NOT NULL,
        peer text COLLATE "C" NOT NULL,
        -- The first request since its last answer.
        unanswered_since timestamptz,
        -- When a queued order was last let through.
        drained_at timestamptz NOT NULL DEFAULT now(),
        PRIMARY KEY (store_id, peer)
      )`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE placements, peers');
  }
}
