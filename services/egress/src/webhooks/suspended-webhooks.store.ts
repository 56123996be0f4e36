import type { Instant, LostTime } from '@sanad/contracts';
import type { UnitOfWork } from '@sanad/messaging';

export async function suspendWebhooks({ manager }: UnitOfWork, { until }: LostTime): Promise<void> {
  await manager.query('UPDATE webhooks SET suspended_at = $1 WHERE suspended_at IS NULL', [until]);
}

export async function resumeWebhooksSuspendedAfter({ manager }: UnitOfWork, after: Instant): Promise<void> {
  await manager.query('UPDATE webhooks SET suspended_at = NULL WHERE suspended_at > $1', [after]);
}

export async function resumeWebhooksOf({ manager }: UnitOfWork, storeId: string): Promise<void> {
  await manager.query('UPDATE webhooks SET suspended_at = NULL WHERE store_id = $1', [storeId]);
}
