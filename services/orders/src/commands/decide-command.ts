import type { Instant } from '@sanad/contracts';
import { Problem } from '@sanad/http';
import { isDeepStrictEqual } from 'node:util';
import { checkLines, checkLocation, wholeAddress, whyTooMany } from '../core/command-fields';
import { noteRestoreChecked } from '../core/handling/restore-hold';
import { decideReship } from '../core/decide-reship';
import { isOut } from '../core/handling/fulfillment';
import { type AddressChange, fulfillmentsOf, type Request } from '../core/handling/handling';
import { isReleasable, placeHold, releaseHold } from '../core/handling/holds';
import { hasLeft, positionIn } from '../core/handling/position';
import { acceptRequest, rejectRequest } from '../core/handling/requests';
import { isUnderWay } from '../core/handling/reships';
import { covers, minus, quantityIn, together } from '../core/handling/units';
import { checkRule, conflict, type Decision } from '../core/order-commands';
import type { CancelOrder, Fulfill, Release, ReshipOrder, ReviewRequest } from './command-requests';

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

export function hold(turn: Decision): void {
  checkRule(turn, 'hold');
  const { reason, actor } = turn.sign();
  placeHold(turn.its, 'manual', reason, actor);
}

export function release(turn: Decision, { hold_id }: Terms<Release>): void {
  checkRule(turn, 'release');
  const holds = turn.its.handling.holds.filter(
    (one) => isReleasable(one) && (hold_id?.toLowerCase() ?? one.id) === one.id,
  );
  if (holds.length === 0)
    throw Problem.invalidField('hold_id', 'is not one of the holds that can be released');
  for (const one of holds) releaseHold(turn.its, one);
}

export function fulfill(turn: Decision, { location }: Terms<Fulfill>): void {
  checkRule(turn, 'fulfill');
  const { order, handling } = turn.its;
  checkLocation(turn.its, location);
  if (location && (order.branch_id ?? location) !== location)
    throw Problem.invalidField(
      'location',
      `is not ${order.branch_id ?? ''}, where the order is. Relocate it`,
    );
  Object.assign(handling, { chosen: true, location: location ?? null });
  noteRestoreChecked(turn.its);
}

export function cancel(turn: Decision, { lines, override }: Terms<CancelOrder>): void {
  const { its } = turn;
  const { ordered, gone } = positionIn(its);
  if (lines) checkLines(lines, its.order.lines);
  // A line with a fractional quantity has no units to name, so no list of lines covers it.
  const hasFraction = its.order.lines.some((line) => line.fractional_quantity);
  const isWhole = !lines || (!hasLeft(its) && !hasFraction && covers(lines, ordered));
  checkRule(turn, isWhole ? 'cancel' : 'cancel_lines', override);
  const tooMany = lines && whyTooMany(lines, minus(ordered, gone), 'is still to leave');
  if (tooMany) throw conflict(turn, 'exceeds_line', tooMany);
  const cuts = together([lines ?? []]).map(({ id, quantity }) => {
    const from = quantityIn(ordered, id);
    return { id, from, to: from - quantity };
  });
  its.handling.requests.push({ ...turn.sign(), ...STARTED, kind: 'cancel', lines: isWhole ? null : cuts });
}

export function changeAddress(
  turn: Decision,
  { address, salla, override }: Pick<AddressChange, 'address' | 'salla'> & Pick<CancelOrder, 'override'>,
): void {
  checkRule(turn, 'change_address', override);
  const { handling, contact } = turn.its;
  if (isDeepStrictEqual(address, contact.shipping_address))
    throw Problem.invalidField('address', "is the order's already");
  const out = fulfillmentsOf(handling)
    .filter(isOut)
    .map(({ id }) => id);
  handling.requests.push({ ...turn.sign(), ...STARTED, kind: 'address_change', address, salla, out });
}

export function reship(turn: Decision, { lines, address, coordinates, ...terms }: Terms<ReshipOrder>): void {
  const { its } = turn;
  if (lines) checkLines(lines, its.order.lines);
  decideReship(turn, {
    ...terms,
    units: together([lines ?? positionIn(its).gone]),
    address: address && wholeAddress(address, 'address'),
    coordinates: coordinates && { lat: coordinates.lat, lng: coordinates.lng },
  });
}

export function withdrawReship(turn: Decision, id: string): void {
  const { handling } = turn.its;
  const one = handling.reships.find((other) => other.id === id);
  if (!one) throw Problem.notFound(`reship ${id}`);
  if (!isUnderWay(turn.its, one))
    throw conflict(turn, 'not_allowed', 'Nothing of that reship is still to leave');
  one.withdrawn = true;
}

function pendingRequest(turn: Decision, id: string, steps: Request['step'][], otherwise: string): Request {
  const request = turn.its.handling.requests.find((one) => one.id === id);
  if (!request) throw Problem.notFound(`request ${id}`);
  if (request.state !== 'pending') throw conflict(turn, 'not_allowed', `That request is ${request.state}`);
  if (!steps.includes(request.step)) throw conflict(turn, 'not_allowed', otherwise);
  return request;
}

export function withdrawRequest(turn: Decision, id: string): void {
  const request = pendingRequest(turn, id, ['warehouse', 'owner'], 'That request has been sent to Salla');
  rejectRequest(turn.its, request, `It was withdrawn: ${turn.sign().reason}`);
}

/** A person says whether Salla applied a request. `sentAt` is when its write left. */
export function reviewRequest(
  turn: Decision,
  id: string,
  { applied, reason }: ReviewRequest,
  sentAt?: Instant,
): void {
  const request = pendingRequest(turn, id, ['person'], 'The outcome of that request may yet be learnt');
  if (!applied) return rejectRequest(turn.its, request, `Salla did not apply it: ${reason}`);
  // Taken on trust, it would let an order that Salla still shows as open go to the warehouse again.
  if (request.kind === 'cancel')
    throw Problem.invalidField(
      'applied',
      'cannot be true for a cancel, which ends by itself once Salla shows it',
    );
  acceptRequest(turn.its, request, sentAt);
}
