import type { RetentionRule } from '@sanad/database';
import type { MigrationInterface, QueryRunner } from 'typeorm';
import { FEED_DAYS } from '../feed/feed-schema';

/** A store has few webhooks, and a person removes them. */
export class CreateWebhooks1799452800000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE webhooks (
        id uuid PRIMARY KEY,
        store_id text COLLATE "C" NOT NULL,
        -- Null for the store's events.
        location text,
        feed text COLLATE "C" NOT NULL,
        url text NOT NULL,
        types text[] NOT NULL,
        sealed_secret bytea NOT NULL,
        sealed_previous bytea,
        previous_until timestamptz,
        paused_by text,
        -- Its place in the feed. Each event up to here that it wants has a delivery.
        queued_through bigint NOT NULL,
        -- Rises with each replay, so that a try which was under way settles nothing.
        replays int NOT NULL DEFAULT 0,
        -- Rounds in a row in which the endpoint was down or asked for a rest.
        outages int NOT NULL DEFAULT 0,
        due_at timestamptz,
        -- False while it rests or has as many pending as it may: a new event is then no reason to look.
        listens boolean NOT NULL DEFAULT true,
        created_at timestamptz NOT NULL DEFAULT now(),
        created_by text NOT NULL
      );
      CREATE INDEX webhooks_of_store ON webhooks (store_id, id);

      CREATE TABLE deliveries (
        webhook_id uuid NOT NULL REFERENCES webhooks ON DELETE CASCADE,
        position bigint NOT NULL,
        event_id text NOT NULL,
        type text NOT NULL,
        key text NOT NULL,
        state text NOT NULL DEFAULT 'pending',
        failures int NOT NULL DEFAULT 0,
        attempts jsonb NOT NULL DEFAULT '[]',
        note text,
        queued_at timestamptz NOT NULL DEFAULT now(),
        due_at timestamptz NOT NULL DEFAULT now(),
        PRIMARY KEY (webhook_id, position)
      );
      CREATE INDEX deliveries_pending ON deliveries (webhook_id, key, position) WHERE state = 'pending';
      CREATE INDEX deliveries_age ON deliveries (queued_at)`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE deliveries, webhooks');
  }
}

export const DELIVERY_RETENTION: RetentionRule = {
  table: 'deliveries',
  expired: `state <> 'pending' AND queued_at < now() - interval '${FEED_DAYS} days'`,
};
