import type { Instant } from '@sanad/contracts';
import { Problem } from '@sanad/http';
import { isDeepStrictEqual } from 'node:util';
import { checkLocation } from '../fulfillment/handling/check-location';
import { isReleasable, placeHold, releaseHold } from '../fulfillment/handling/holds';
import { acceptRequest, rejectRequest } from '../fulfillment/handling/requests';
import { isUnderWay } from '../fulfillment/handling/reships';
import { noteRestoreChecked } from '../fulfillment/handling/restore-hold';
import { hasLeft, unitPositionsIn } from '../fulfillment/handling/unit-positions';
import { isAtWarehouse } from '../order/fulfillment';
import { type AddressChange, type ChangeRequest, fulfillmentsOf } from '../order/handling';
import { checkLines, wholeAddress, whyTooMany } from '../order/request-fields';
import { covers, minus, quantityIn, sumUnits } from '../order/units';
import type { CancelOrder, Fulfill, Release, ReshipOrder, ReviewRequest } from './command-requests';
import { decideReship } from './decide-reship';
import { checkRule, conflict, type RuleContext } from './order-commands';

// Each changes only the order's handling. What follows from that is derived with the order.

type Terms<Body> = Omit<Body, 'reason' | 'actor' | 'expected_version'>;

const STARTED = {
  state: 'pending',
  step: 'warehouse',
  detail: null,
  ended_at: null,
  recorded: 0,
  applied: 0,
} as const;

export function hold(command: RuleContext): void {
  checkRule(command, 'hold');
  const { reason, actor } = command.stamp();
  placeHold(command.context, 'manual', reason, actor);
}

export function release(command: RuleContext, { hold_id }: Terms<Release>): void {
  checkRule(command, 'release');
  const holds = command.context.handling.holds.filter(
    (hold) => isReleasable(hold) && (hold_id?.toLowerCase() ?? hold.id) === hold.id,
  );
  if (holds.length === 0)
    throw Problem.invalidField('hold_id', 'is not one of the holds that can be released');
  for (const hold of holds) releaseHold(command.context, hold);
}

export function fulfill(command: RuleContext, { location }: Terms<Fulfill>): void {
  checkRule(command, 'fulfill');
  const { order, handling } = command.context;
  checkLocation(command.context, location);
  if (location && (order.branch_id ?? location) !== location)
    throw Problem.invalidField(
      'location',
      `is not ${order.branch_id ?? ''}, where the order is. Relocate it`,
    );
  Object.assign(handling, { chosen: true, location: location ?? null });
  noteRestoreChecked(command.context);
}

export function cancel(command: RuleContext, { lines, override }: Terms<CancelOrder>): void {
  const { context } = command;
  const { ordered, gone } = unitPositionsIn(context);
  if (lines) checkLines(lines, context.order.lines);
  // A line with a fractional quantity has no units to name, so no list of lines covers it.
  const hasFraction = context.order.lines.some((line) => line.fractional_quantity);
  const isWhole = !lines || (!hasLeft(context) && !hasFraction && covers(lines, ordered));
  checkRule(command, isWhole ? 'cancel' : 'cancel_lines', override);
  const tooMany = lines && whyTooMany(lines, minus(ordered, gone), 'is still to leave');
  if (tooMany) throw conflict(command, 'exceeds_line', tooMany);
  const cuts = sumUnits([lines ?? []]).map(({ id, quantity }) => {
    const from = quantityIn(ordered, id);
    return { id, from, to: from - quantity };
  });
  context.handling.requests.push({
    ...command.stamp(),
    ...STARTED,
    kind: 'cancel',
    lines: isWhole ? null : cuts,
  });
}

export function changeAddress(
  command: RuleContext,
  { address, salla, override }: Pick<AddressChange, 'address' | 'salla'> & Pick<CancelOrder, 'override'>,
): void {
  checkRule(command, 'change_address', override);
  const { handling, contact } = command.context;
  if (isDeepStrictEqual(address, contact.shipping_address))
    throw Problem.invalidField('address', "is the order's already");
  const out = fulfillmentsOf(handling)
    .filter(isAtWarehouse)
    .map(({ id }) => id);
  handling.requests.push({ ...command.stamp(), ...STARTED, kind: 'address_change', address, salla, out });
}

export function reship(
  command: RuleContext,
  { lines, address, coordinates, ...terms }: Terms<ReshipOrder>,
): void {
  const { context } = command;
  if (lines) checkLines(lines, context.order.lines);
  decideReship(command, {
    ...terms,
    units: sumUnits([lines ?? unitPositionsIn(context).gone]),
    address: address && wholeAddress(address, 'address'),
    coordinates: coordinates && { lat: coordinates.lat, lng: coordinates.lng },
  });
}

export function withdrawReship(command: RuleContext, id: string): void {
  const { handling } = command.context;
  const reship = handling.reships.find((other) => other.id === id);
  if (!reship) throw Problem.notFound(`reship ${id}`);
  if (!isUnderWay(command.context, reship))
    throw conflict(command, 'not_allowed', 'Nothing of that reship is still to leave');
  reship.withdrawn = true;
}

function pendingRequest(
  command: RuleContext,
  id: string,
  steps: ChangeRequest['step'][],
  otherwise: string,
): ChangeRequest {
  const request = command.context.handling.requests.find((request) => request.id === id);
  if (!request) throw Problem.notFound(`request ${id}`);
  if (request.state !== 'pending') throw conflict(command, 'not_allowed', `That request is ${request.state}`);
  if (!steps.includes(request.step)) throw conflict(command, 'not_allowed', otherwise);
  return request;
}

export function withdrawRequest(command: RuleContext, id: string): void {
  const request = pendingRequest(command, id, ['warehouse', 'owner'], 'That request has been sent to Salla');
  rejectRequest(command.context, request, `It was withdrawn: ${command.stamp().reason}`);
}

/** A person says whether Salla applied a request. `sentAt` is when its write left. */
export function reviewRequest(
  command: RuleContext,
  id: string,
  { applied, reason }: ReviewRequest,
  sentAt?: Instant,
): void {
  const request = pendingRequest(command, id, ['person'], 'The outcome of that request may yet be learnt');
  if (!applied) return rejectRequest(command.context, request, `Salla did not apply it: ${reason}`);
  // Taken on trust, it would let an order that Salla still shows as open go to the warehouse again.
  if (request.kind === 'cancel')
    throw Problem.invalidField(
      'applied',
      'cannot be true for a cancel, which ends by itself once Salla shows it',
    );
  acceptRequest(command.context, request, sentAt);
}
