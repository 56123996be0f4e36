import { findings } from '@sanad/contracts';
import type { Cause, UnitOfWork } from '@sanad/messaging';
import type { OrderRef } from '../order/orders.store';

/** An acknowledgement gives its order no new version, so reconciliation learns of it from this event. */
export function noteAcknowledged(work: UnitOfWork, { store_id, order_id }: OrderRef, cause: Cause): void {
  work.publish(findings, { type: 'order.acknowledged', store_id, order_id, finding: null }, cause);
}
