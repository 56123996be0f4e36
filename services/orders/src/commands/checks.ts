import { salesChannelOf } from '@sanad/contracts';
import { type Refusal, refuse } from '@sanad/refusals';
import type { OrderContext } from '../fulfillment/handling/order-context';
import { parcelsAsPacked } from '../fulfillment/handling/unit-positions';
import { fulfillmentsOf, isCancelled, pendingRequestOf } from '../order/handling';

// Checks that several commands share. List those that can be overridden last, so that an override never hides another.

/** Every event of an order lists its holds, requests, reships and returns, so each list has a limit. */
const MAX_LIST_LENGTH = 50;

export const checkRoom = (
  { handling }: OrderContext,
  list: 'holds' | 'requests' | 'reships' | 'returns',
): Refusal | undefined =>
  handling[list].length >= MAX_LIST_LENGTH
    ? refuse('order_list_full', { limit: MAX_LIST_LENGTH, list })
    : undefined;

export function checkNotCancelled({ order }: OrderContext): Refusal | undefined {
  if (isCancelled(order)) return refuse('order_cancelled');
  if (order.stop_reason === 'cancelling') return refuse('order_being_cancelled');
}

/** For a cancel or an address change, which the warehouse and the order's channel must both accept. */
export function checkTakesRequest(context: OrderContext): Refusal | undefined {
  const { order, store, handling } = context;
  const cancelled = checkNotCancelled(context);
  if (cancelled) return cancelled;
  if (!order.complete) return refuse('order_details_incomplete');
  if (salesChannelOf(order).ownsOrder && !store.readable) return refuse('order_needs_salla_token');
  if (pendingRequestOf(handling)) return refuse('order_has_pending_request');
  return checkRoom(context, 'requests');
}

/** Sanad can stop only a parcel that one of its own warehouses has packed. */
export function checkNoOutsideLabel({ order, handling, parcels }: OrderContext): Refusal | undefined {
  const packed = fulfillmentsOf(handling).flatMap(({ packages }) => packages);
  const isOurs = (id: string): boolean => packed.some(({ label }) => !label || label.shipment_id === id);
  const hasOutsideLabel =
    parcels.length === 0
      ? order.states.shipping === 'label_created' && packed.length === 0
      : parcelsAsPacked(parcels, handling).own.some(
          ({ id, direction, status }) =>
            direction === 'outbound' && status === 'label_created' && !isOurs(id),
        );
  return hasOutsideLabel ? refuse('order_has_outside_label') : undefined;
}
