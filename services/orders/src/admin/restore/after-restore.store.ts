import type { LostTime } from '@sanad/contracts';
import { firstCause, type UnitOfWork } from '@sanad/messaging';
import { requestRepublish } from '@sanad/service';

/** The stores service publishes the same change, but an order could be released or refunded before that event arrives. */
export async function holdBack(work: UnitOfWork, { until }: LostTime): Promise<void> {
  await work.manager.query(
    `UPDATE store_copies SET is_restored = true,
       fulfillment_since = CASE WHEN fulfillment_since IS NOT NULL THEN $1::timestamptz END`,
    [until],
  );
  await requestRepublish(work, firstCause(), 'SELECT DISTINCT store_id FROM orders');
}

/** Each order that may have shipped is recomputed, which lifts its hold. The delay lets every instance learn of the dismissal. */
export async function liftRestoreHolds({ manager }: UnitOfWork): Promise<void> {
  await manager.query(
    `UPDATE orders SET due_at = least(due_at, now() + interval '3 seconds') FROM standing_findings AS finding
     WHERE kind = 'may_have_shipped' AND (orders.store_id, orders.id) = (finding.store_id, substr(subject, length('order:') + 1))`,
  );
}
