import type { Money } from '@sanad/contracts';
import { Problem } from '@sanad/http';
import { inWords, toMoney } from '@sanad/money';
import { checkLines, checkLocation, whyTooMany } from '../core/command-fields';
import type { Case, Return } from '../core/handling/handling';
import { allShippedIn } from '../core/handling/position';
import { newReturn, receivedIn, returnableIn, returnStateOf } from '../core/handling/returns';
import { refundFor } from '../core/handling/return-refunds';
import { any, least, minus, plus, together, type Units } from '../core/handling/units';
import { currencyOf } from '../core/journal/amounts';
import { linesLeft, shareUnits } from '../core/journal/share-refund';
import { tally, totalOf } from '../core/journal/tally';
import { minorIn } from '../core/money-fields';
import { checkRule, conflict, type Decision } from '../core/order-commands';
import type { InspectReturn, OpenReturn, ReceiveReturn } from './return-requests';

/** Each step, and the states that allow it. More may arrive, and quantities can be corrected, until it is settled. */
const STEPS = {
  approve: ['requested'],
  reject: ['requested'],
  withdraw: ['requested', 'approved'],
  receive: ['approved', 'received', 'inspected'],
  inspect: ['received', 'inspected'],
  settle: ['inspected'],
};

export type ReturnStep = keyof typeof STEPS;

export function stepsFor(one: Return): ReturnStep[] {
  if (one.is_closed_unpaid) return ['receive', 'inspect'];
  return (Object.keys(STEPS) as ReturnStep[]).filter((step) => STEPS[step].includes(returnStateOf(one)));
}

function refusal(one: Return, code: string, detail: string): Problem {
  return new Problem(409, code, detail, { current: { state: returnStateOf(one) }, allowed: stepsFor(one) });
}

export function checkStep(one: Return, step: ReturnStep): void {
  if (!stepsFor(one).includes(step))
    throw refusal(
      one,
      'not_allowed',
      `The return is ${returnStateOf(one)}, and allows ${stepsFor(one).join(' or ') || 'nothing'} now`,
    );
}

export function openReturn(
  turn: Decision,
  { lines, undelivered = false }: Pick<OpenReturn, 'lines' | 'undelivered'>,
): Return {
  checkRule(turn, 'open_return');
  const { its } = turn;
  const returnable = returnableIn(its);
  if (lines) checkLines(lines, [...its.order.lines, ...returnable]);
  const tooMany = lines && whyTooMany(lines, returnable, 'has left and is in no other return');
  if (tooMany) throw conflict(turn, 'exceeds_shipped', tooMany);
  const one = newReturn(turn.sign(), together([lines ?? returnable]), undelivered);
  its.handling.returns.push(one);
  return one;
}

/** Replaces the quantity of each line that `totals` names. */
const withTotals = (units: Units, totals: Units): Units =>
  plus(
    units.filter(({ id }) => !totals.some((total) => total.id === id)),
    totals,
  );

/** `lines` are the totals so far, so a repeat changes nothing, and a lower total corrects an earlier one. */
export function receive(
  its: Case,
  one: Return,
  { location, lines = one.lines, inspect }: Pick<ReceiveReturn, 'location' | 'lines' | 'inspect'>,
): void {
  checkLocation(its, location);
  if (one.location !== null && one.location !== location)
    throw Problem.invalidField('location', `is not ${one.location}, where this return was first received`);
  checkLines(lines, one.lines);
  const away = minus(allShippedIn(its), receivedIn(its.handling.returns.filter((other) => other !== one)));
  const tooMany = whyTooMany(lines, one.lines, 'the return has') ?? whyTooMany(lines, away, 'has left');
  if (tooMany) throw refusal(one, 'exceeds_shipped', tooMany);
  const received = withTotals(one.received, lines);
  const [restocked, written_off] = [least(one.restocked, received), least(one.written_off, received)];
  const [unclear] = minus(plus(restocked, written_off), received);
  if (unclear)
    throw refusal(
      one,
      'not_allowed',
      `Some of line ${unclear.id} was restocked and some written off. Correct the inspection first`,
    );
  const arrived = one.undelivered && !inspect ? minus(received, one.received) : [];
  Object.assign(one, {
    location: any(received) ? location : null,
    received,
    restocked: plus(restocked, arrived),
    written_off,
  });
  closeIfUnpaid(its, one);
}

/** Each figure replaces the earlier one. A figure that is left out keeps its value, as far as the other leaves room. */
export function inspect(its: Case, one: Return, { lines }: Pick<InspectReturn, 'lines'>): void {
  checkLines(lines, one.lines);
  const given = (verdict: 'restock' | 'write_off'): Units =>
    lines.flatMap((line) => (line[verdict] === undefined ? [] : { id: line.id, quantity: line[verdict] }));
  const [toRestock, toWriteOff] = [given('restock'), given('write_off')];
  const tooMany = whyTooMany(plus(toRestock, toWriteOff), one.received, 'has been received');
  if (tooMany) throw refusal(one, 'exceeds_received', tooMany);
  one.restocked = withTotals(least(one.restocked, minus(one.received, toWriteOff)), toRestock);
  one.written_off = withTotals(least(one.written_off, minus(one.received, toRestock)), toWriteOff);
  closeIfUnpaid(its, one);
}

/** An undelivered parcel that nobody paid for leaves nothing to decide. A correction can open it again. */
function closeIfUnpaid({ order, account }: Case, one: Return): void {
  const isUnpaid = order.payment_method === 'cod' && tally(account, currencyOf(order)).captured === 0;
  const isAllIn = minus(one.lines, plus(one.restocked, one.written_off)).length === 0;
  if (one.undelivered && isUnpaid && isAllIn)
    Object.assign(one, { ended: 'completed', resolution: 'none', is_closed_unpaid: true });
  else if (one.is_closed_unpaid)
    Object.assign(one, { ended: null, resolution: null, is_closed_unpaid: false });
}

/** How much of the order's earlier refunds was for this return. Where that is not clear, the caller must say. */
export function alreadyRefunded(its: Case, one: Return, stated: Money | undefined): number {
  const { order, account } = its;
  const currency = currencyOf(order);
  if (!order.complete)
    throw refusal(one, 'order_incomplete', "The order's details are incomplete. Refresh it from Salla");
  if (tally(account, currency).unquantified.length > 0)
    throw refusal(
      one,
      'refunds_in_doubt',
      "An earlier refund's amount is not known. Record what Salla's dashboard shows first",
    );
  const { due, unclear } = refundFor(its, one);
  const show = (minor: number): string => inWords(minor, currency);
  if (!stated && unclear > 0)
    throw refusal(
      one,
      'earlier_refund_unclear',
      `${show(due)} is due for this return, and ${show(unclear)} of earlier refunds may have been for the same units. Give \`already_refunded\`: how much was, or zero`,
    );
  const minor = stated ? minorIn(currency, stated, 'already_refunded') : 0;
  if (minor > unclear)
    throw Problem.invalidField(
      'already_refunded',
      `is more than the ${show(unclear)} of earlier refunds that may have been for this return`,
    );
  return minor;
}

/** By line if that comes to what is due, so that the books show which goods. Null if nothing is. */
export function refundToAsk(
  its: Case,
  one: Return,
  deducted: number,
): { amount: Money } | { lines: Units } | null {
  const { order, account } = its;
  const currency = currencyOf(order);
  const refund = refundFor(its, one);
  const due = Math.min(refund.due - deducted, refund.refundable);
  const left = linesLeft(order, tally(account, currency));
  const shares = one.received.flatMap(({ id, quantity }) => {
    const line = left.find((other) => other.id === id && other.quantity >= quantity);
    return line ? shareUnits(line, quantity) : [];
  });
  if (due === 0) return null;
  const isExact = shares.length === one.received.length && totalOf(shares) === due;
  return isExact ? { lines: one.received } : { amount: toMoney({ minor: due, currency }) };
}
