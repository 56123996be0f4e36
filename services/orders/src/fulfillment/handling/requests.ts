import { salesChannelOf } from '@sanad/contracts';
import { isDeepStrictEqual } from 'node:util';
import { type Fulfillment, isAtWarehouse, packedBy } from '../../order/fulfillment';
import {
  type AddressChange,
  type Cancel,
  type ChangeRequest,
  fulfillmentsOf,
  pendingRequestOf,
} from '../../order/handling';
import { covers, formatUnits, hasUnits, minus, plus, quantityIn, sumUnits } from '../../order/units';
import { placeHold } from './holds';
import type { OrderContext } from './order-context';
import { hasLeft, unitPositionsIn } from './unit-positions';

export function rejectRequest(
  { now }: Pick<OrderContext, 'now'>,
  request: ChangeRequest,
  detail: string,
): void {
  const applied = request.applied > 0 ? `. Its first ${request.applied} lines had been changed in Salla` : '';
  Object.assign(request, { state: 'rejected', detail: detail + applied, ended_at: now });
}

/** `at` is when its owner took it. */
export function acceptRequest(
  { handling, contact, now }: OrderContext,
  request: ChangeRequest,
  at = now,
): void {
  Object.assign(request, { state: 'accepted', detail: null, ended_at: now });
  if (request.kind !== 'address_change') return;
  handling.address = { from: contact.shipping_address, to: request.address, at };
  if (handling.fulfillments.some(({ id, stop, stopped }) => request.out.includes(id) && stop && stopped))
    request.state = 'fulfillment_recreated';
}

/** Whoever asked expects something else of the rest, so that waits for a person. */
function comeTooLate(context: OrderContext, request: ChangeRequest): void {
  const { wanted, gone } = unitPositionsIn(context);
  rejectRequest(
    context,
    request,
    `It came too late: ${hasUnits(gone) ? formatUnits(gone) : 'part of it'} had left`,
  );
  if (!covers(gone, wanted))
    placeHold(
      context,
      'too_late',
      `Part had left before the ${request.kind.replace('_', ' ')} reached the warehouse`,
    );
}

function advanceCancel(context: OrderContext, request: Cancel): void {
  const { order, handling } = context;
  // Even if some has left, the answer is waited for, so that the outcome can say how much.
  if (fulfillmentsOf(handling).some(isAtWarehouse)) return;
  const { gone } = unitPositionsIn(context);
  const { lines } = request;
  if (lines ? lines.some(({ id, to }) => quantityIn(gone, id) > to) : hasLeft(context))
    return comeTooLate(context, request);
  request.step = 'owner';
  // Salla is not asked to edit an order that is on its way.
  if (!salesChannelOf(order).ownsOrder || !lines || !hasUnits(gone)) return;
  handling.dropped = plus(
    handling.dropped,
    lines.map(({ id, from, to }) => ({ id, quantity: from - to })),
  );
  acceptRequest(context, request);
}

export const hasAgreedTo = (fulfillment: Fulfillment, { address }: AddressChange): boolean =>
  fulfillment.agreed === fulfillment.revision && isDeepStrictEqual(fulfillment.ship_to, address);

function advanceAddressChange(context: OrderContext, request: AddressChange): void {
  const hasAgreed = (fulfillment: Fulfillment): boolean => hasAgreedTo(fulfillment, request);
  const own = fulfillmentsOf(context.handling);
  if (
    own.some(
      (fulfillment) => isAtWarehouse(fulfillment) && (fulfillment.stop !== null || !hasAgreed(fulfillment)),
    )
  )
    return;
  const astray = minus(unitPositionsIn(context).gone, sumUnits(own.filter(hasAgreed).map(packedBy)));
  if (hasUnits(astray)) return comeTooLate(context, request);
  request.step = 'owner';
  if (!salesChannelOf(context.order).ownsOrder) acceptRequest(context, request);
}

/** The warehouse goes first, since only its part cannot be undone. Call once the fulfillments have been recalled. */
export function advanceRequest(context: OrderContext): void {
  const request = pendingRequestOf(context.handling);
  if (request?.step !== 'warehouse') return;
  if (request.kind === 'cancel') advanceCancel(context, request);
  else advanceAddressChange(context, request);
}
