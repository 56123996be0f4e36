import { backfillCommands, type ReadReason } from '@sanad/contracts';
import type { Cause, UnitOfWork } from '@sanad/messaging';
import type { OrderRef } from './orders.store';

/** Backfill keeps at most one pending read for an order, however often it is asked. */
export function requestOrderRead(
  work: UnitOfWork,
  { store_id, order_id }: OrderRef,
  reason: ReadReason,
  cause: Cause,
): void {
  work.publish(backfillCommands, { type: 'order.read', store_id, order_id, reason, placed_at: null }, cause);
}
