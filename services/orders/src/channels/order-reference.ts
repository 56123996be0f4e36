import type { OrderRef } from '../order/orders.store';
import type { Reference } from '../order/references.store';

/** A reference that another system gives for a whole order. */
export const orderReference = (
  { store_id, order_id }: OrderRef,
  system: string,
  type: string,
  id: string,
): Reference => ({
  store_id,
  order_id,
  subject_type: 'order',
  subject_id: order_id,
  system,
  type,
  id,
  actor: system,
});
