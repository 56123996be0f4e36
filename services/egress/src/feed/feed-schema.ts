import type { RetentionRule } from '@sanad/database';
import type { MigrationInterface, QueryRunner } from 'typeorm';

export const FEED_DAYS = 30;

export class CreateFeed1798675200100 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE feeds (store_id text COLLATE "C" PRIMARY KEY, last_position bigint NOT NULL);

      CREATE TABLE feed_events (
        store_id text COLLATE "C" NOT NULL,
        position bigint NOT NULL,
        event json NOT NULL,
        added_at timestamptz NOT NULL DEFAULT clock_timestamp(),
        PRIMARY KEY (store_id, position)
      ) WITH (toast_tuple_target = 8160);
      CREATE INDEX feed_events_age ON feed_events USING brin (added_at)`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE feeds, feed_events');
  }
}

export const FEED_RETENTION: RetentionRule = {
  table: 'feed_events',
  expired: `added_at < now() - interval '${FEED_DAYS} days'`,
};
