import type { Instant, LostTime } from '@sanad/contracts';
import type { UnitOfWork } from '@sanad/messaging';
import type { MigrationInterface, QueryRunner } from 'typeorm';

// A restore brings back a webhook that was removed since the backup, and its endpoint may no longer be trusted.

export class ExpandSuspendedWebhooks1799798400504 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE webhooks ADD suspended_at timestamptz');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE webhooks DROP suspended_at');
  }
}

export async function suspendWebhooks({ manager }: UnitOfWork, { until }: LostTime): Promise<void> {
  await manager.query('UPDATE webhooks SET suspended_at = $1 WHERE suspended_at IS NULL', [until]);
}

export async function resumeWebhooksSuspendedAfter({ manager }: UnitOfWork, after: Instant): Promise<void> {
  await manager.query('UPDATE webhooks SET suspended_at = NULL WHERE suspended_at > $1', [after]);
}

export async function resumeWebhooksOf({ manager }: UnitOfWork, storeId: string): Promise<void> {
  await manager.query('UPDATE webhooks SET suspended_at = NULL WHERE store_id = $1', [storeId]);
}
