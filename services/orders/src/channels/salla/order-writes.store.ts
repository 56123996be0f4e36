import type { UnitOfWork } from '@sanad/messaging';
import type { RemoteWrites } from '@sanad/remote-write';
import type { OrderRef } from '../../order/orders.store';

/** A write's row is locked before its order's, here as in each step of the write. */
export async function lockRefundWrite<Intent, Evidence>(
  writes: RemoteWrites<Intent, Evidence>,
  { manager }: UnitOfWork,
  ref: OrderRef,
  refundId: string,
) {
  const condition = `AND subject = $3 AND intent ->> 'refund_id' = $4 FOR UPDATE`;
  return (await writes.select(manager, ref.store_id, condition, ref.order_id, refundId))[0];
}

export async function lockUnfinishedChange<Intent, Evidence>(
  writes: RemoteWrites<Intent, Evidence>,
  { manager }: UnitOfWork,
  ref: OrderRef,
  requestId: string,
) {
  const condition = `AND subject = $3 AND due_at IS NOT NULL AND intent ->> 'request_id' = $4 FOR UPDATE`;
  return (await writes.select(manager, ref.store_id, condition, ref.order_id, requestId))[0];
}
