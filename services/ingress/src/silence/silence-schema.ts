import type { RetentionRule } from '@sanad/database';
import type { MigrationInterface, QueryRunner } from 'typeorm';

export class CreateWebhookHours1798761600100 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE webhook_hours (
        store_id text NOT NULL,
        -- Counted from the epoch.
        hour int NOT NULL,
        webhooks int NOT NULL,
        -- The hour's last word was that the app is gone, so no more are expected.
        uninstalled boolean NOT NULL,
        PRIMARY KEY (store_id, hour)
      )`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE webhook_hours');
  }
}

export const WEBHOOK_HOURS_RETENTION: RetentionRule = {
  table: 'webhook_hours',
  expired: `hour < extract(epoch FROM now() - interval '10 days') / 3600`,
};
