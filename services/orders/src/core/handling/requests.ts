import { isDeepStrictEqual } from 'node:util';
import { type Fulfillment, isOut, packedBy } from './fulfillment';
import {
  type AddressChange,
  type Cancel,
  type Case,
  fulfillmentsOf,
  pendingIn,
  type Request,
} from './handling';
import { placeHold } from './holds';
import { hasLeft, positionIn } from './position';
import { any, covers, minus, plus, quantityIn, together, unitsInWords } from './units';

export function rejectRequest({ now }: Pick<Case, 'now'>, request: Request, detail: string): void {
  const applied = request.applied > 0 ? `. Its first ${request.applied} lines had been changed in Salla` : '';
  Object.assign(request, { state: 'rejected', detail: detail + applied, ended_at: now });
}

/** `at` is when its owner took it. */
export function acceptRequest({ handling, contact, now }: Case, request: Request, at = now): void {
  Object.assign(request, { state: 'accepted', detail: null, ended_at: now });
  if (request.kind !== 'address_change') return;
  handling.address = { from: contact.shipping_address, to: request.address, at };
  if (handling.fulfillments.some(({ id, stop, stopped }) => request.out.includes(id) && stop && stopped))
    request.state = 'fulfillment_recreated';
}

/** Whoever asked expects something else of the rest, so that waits for a person. */
function comeTooLate(its: Case, request: Request): void {
  const { wanted, gone } = positionIn(its);
  rejectRequest(its, request, `It came too late: ${any(gone) ? unitsInWords(gone) : 'part of it'} had left`);
  if (!covers(gone, wanted))
    placeHold(
      its,
      'too_late',
      `Part had left before the ${request.kind.replace('_', ' ')} reached the warehouse`,
    );
}

function advanceCancel(its: Case, request: Cancel): void {
  const { order, handling } = its;
  // Even if some has left, the answer is waited for, so that the outcome can say how much.
  if (fulfillmentsOf(handling).some(isOut)) return;
  const { gone } = positionIn(its);
  const { lines } = request;
  if (lines ? lines.some(({ id, to }) => quantityIn(gone, id) > to) : hasLeft(its))
    return comeTooLate(its, request);
  request.step = 'owner';
  // Salla is not asked to edit an order that is on its way.
  if (order.channel !== null || !lines || !any(gone)) return;
  handling.dropped = plus(
    handling.dropped,
    lines.map(({ id, from, to }) => ({ id, quantity: from - to })),
  );
  acceptRequest(its, request);
}

export const hasAgreedTo = (one: Fulfillment, { address }: AddressChange): boolean =>
  one.agreed === one.revision && isDeepStrictEqual(one.ship_to, address);

function advanceAddressChange(its: Case, request: AddressChange): void {
  const hasAgreed = (one: Fulfillment): boolean => hasAgreedTo(one, request);
  const own = fulfillmentsOf(its.handling);
  if (own.some((one) => isOut(one) && (one.stop !== null || !hasAgreed(one)))) return;
  const astray = minus(positionIn(its).gone, together(own.filter(hasAgreed).map(packedBy)));
  if (any(astray)) return comeTooLate(its, request);
  request.step = 'owner';
  if (its.order.channel !== null) acceptRequest(its, request);
}

/** The warehouse goes first, since only its part cannot be undone. Call once the fulfillments have been recalled. */
export function advanceRequest(its: Case): void {
  const request = pendingIn(its.handling);
  if (request?.step !== 'warehouse') return;
  if (request.kind === 'cancel') advanceCancel(its, request);
  else advanceAddressChange(its, request);
}
