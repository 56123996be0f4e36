import type { Money } from '@sanad/contracts';
import { Problem } from '@sanad/http';
import { toMoney } from '@sanad/money';
import { checkLines, checkLocation, whyTooMany } from '../core/command-fields';
import type { Case, Return } from '../core/handling/handling';
import { allShippedIn } from '../core/handling/position';
import { newReturn, receivedIn, refundFor, returnableIn, returnStateOf } from '../core/handling/returns';
import { minus, most, plus, together, type Units } from '../core/handling/units';
import { currencyOf } from '../core/journal/amounts';
import { linesLeft, shareUnits } from '../core/journal/share-refund';
import { tally, totalOf } from '../core/journal/tally';
import { checkRule, conflict, type Decision } from '../core/order-commands';
import type { InspectReturn, OpenReturn, ReceiveReturn } from './return-requests';

/** Each step, and the states that allow it. More may arrive until it is settled. */
const STEPS = {
  approve: ['requested'],
  reject: ['requested'],
  withdraw: ['requested', 'approved'],
  receive: ['approved', 'received', 'inspected'],
  inspect: ['received', 'inspected'],
  settle: ['inspected'],
};

export type ReturnStep = keyof typeof STEPS;

export const stepsFor = (one: Return): ReturnStep[] =>
  (Object.keys(STEPS) as ReturnStep[]).filter((step) => STEPS[step].includes(returnStateOf(one)));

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

/** `lines` are the totals so far, so a repeat changes nothing. */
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
  const arrived = minus(lines, one.received);
  Object.assign(one, { location, received: plus(one.received, arrived) });
  if (one.undelivered && !inspect) one.restocked = plus(one.restocked, arrived);
  closeIfUnpaid(its, one);
}

export function inspect(its: Case, one: Return, { lines }: Pick<InspectReturn, 'lines'>): void {
  checkLines(lines, one.lines);
  const totals = (verdict: 'restock' | 'write_off'): Units =>
    lines.map((line) => ({ id: line.id, quantity: line[verdict] ?? 0 }));
  const [restocked, written_off] = [
    most(one.restocked, totals('restock')),
    most(one.written_off, totals('write_off')),
  ];
  const tooMany = whyTooMany(plus(restocked, written_off), one.received, 'has been received');
  if (tooMany) throw refusal(one, 'exceeds_received', tooMany);
  Object.assign(one, { restocked, written_off });
  closeIfUnpaid(its, one);
}

/** An undelivered parcel that nobody paid for leaves nothing to decide. */
function closeIfUnpaid({ order, account }: Case, one: Return): void {
  const isUnpaid = order.payment_method === 'cod' && tally(account, currencyOf(order)).captured === 0;
  const isAllIn = minus(one.lines, plus(one.restocked, one.written_off)).length === 0;
  if (one.undelivered && isUnpaid && isAllIn) Object.assign(one, { ended: 'completed', resolution: 'none' });
}

/** By line if that comes to what is due, so that the books show which goods. Null if nothing is. */
export function refundToAsk(its: Case, one: Return): { amount: Money } | { lines: Units } | null {
  const { order, account } = its;
  const currency = currencyOf(order);
  const { due } = refundFor(its, one);
  const left = linesLeft(order, tally(account, currency));
  const shares = one.received.flatMap(({ id, quantity }) => {
    const line = left.find((other) => other.id === id && other.quantity >= quantity);
    return line ? shareUnits(line, quantity) : [];
  });
  if (due === 0) return null;
  const isExact = shares.length === one.received.length && totalOf(shares) === due;
  return isExact ? { lines: one.received } : { amount: toMoney({ minor: due, currency }) };
}
