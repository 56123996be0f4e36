import type { RetentionRule } from '@sanad/database';
import { REMOTE_WRITE_RETENTION } from '@sanad/remote-write';
import type { MigrationInterface, QueryRunner } from 'typeorm';

export class CreateParcels1799193600000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE parcels (
        store_id text COLLATE "C" NOT NULL,
        id text COLLATE "C" NOT NULL,
        order_id text COLLATE "C" NOT NULL,
        held json NOT NULL,
        -- Its receiver and address, only while Salla is being asked for its label.
        sealed_contact bytea,
        -- Salla has changed a shipment of its order.
        is_due boolean NOT NULL DEFAULT false,
        created_at timestamptz NOT NULL DEFAULT now(),
        PRIMARY KEY (store_id, id)
      );
      CREATE INDEX parcels_of_order ON parcels (store_id, order_id);
      CREATE INDEX parcels_due ON parcels (store_id) WHERE is_due;

      -- A store has a row only while its label requests fail, and until those that waited have gone.
      CREATE TABLE label_queues (
        store_id text COLLATE "C" PRIMARY KEY,
        -- In a row. Zero while it drains.
        failures int NOT NULL,
        next_at timestamptz NOT NULL,
        probe_id uuid
      )`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE parcels, label_queues');
  }
}

export const LABEL_RETENTION: RetentionRule[] = [
  { table: 'parcels', expired: `created_at < now() - interval '400 days'` },
  {
    table: 'remote_writes',
    expired: `kind IN ('label', 'label_void') AND ${REMOTE_WRITE_RETENTION.expired}`,
  },
];
