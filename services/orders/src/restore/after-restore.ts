import type { LostTime } from '@sanad/contracts';
import { firstCause, type UnitOfWork } from '@sanad/messaging';
import { askToRepublish } from '@sanad/service';

/** The stores service will say the same, but an order could be released or refunded before it is heard. */
export async function holdBack(work: UnitOfWork, { until }: LostTime): Promise<void> {
  await work.manager.query(
    `UPDATE store_copies SET is_restored = true,
       fulfillment_since = CASE WHEN fulfillment_since IS NOT NULL THEN $1::timestamptz END`,
    [until],
  );
  await askToRepublish(work, firstCause(), 'SELECT DISTINCT store_id FROM orders');
}
