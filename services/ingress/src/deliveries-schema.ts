import type { RetentionRule } from '@sanad/database';
import type { MigrationInterface, QueryRunner } from 'typeorm';

export class CreateDeliveries1798675200100 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE deliveries (
        id uuid PRIMARY KEY,
        digest text COLLATE "C" NOT NULL UNIQUE,
        received_at timestamptz NOT NULL,
        store_id text,
        event text,
        outcome text NOT NULL CHECK (outcome IN ('translated', 'ignored', 'parked')),
        cause text CHECK ((cause IS NOT NULL) = (outcome = 'parked')),
        attempts int NOT NULL DEFAULT 1,
        sealed_body bytea NOT NULL
      ) WITH (toast_tuple_target = 8160);
      -- Ciphertext does not compress, so do not try.
      ALTER TABLE deliveries ALTER sealed_body SET STORAGE EXTERNAL;
      CREATE INDEX deliveries_parked ON deliveries (id) WHERE outcome = 'parked';
      CREATE INDEX deliveries_age ON deliveries (received_at)`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE deliveries');
  }
}

export const DELIVERY_RETENTION: RetentionRule = {
  table: 'deliveries',
  expired: `received_at < now() - interval '30 days' AND outcome <> 'parked'`,
};
