import type { Money } from '@sanad/contracts';
import { Problem } from '@sanad/http';
import { formatMoney, toMoney } from '@sanad/money';
import { checkRule, conflict, type RuleContext } from '../../commands/order-commands';
import type { Return } from '../../order/handling';
import { minorIn } from '../../order/money-fields';
import { checkLines, whyTooMany } from '../../order/request-fields';
import { hasUnits, minUnits, minus, plus, sumUnits, type Units } from '../../order/units';
import { currencyOf } from '../../payments/journal/amounts';
import { journalTotals, sumAmounts } from '../../payments/journal/journal-totals';
import { linesLeft, shareUnits } from '../../payments/journal/share-refund';
import { checkLocation } from '../handling/check-location';
import type { OrderContext } from '../handling/order-context';
import { refundFor } from '../handling/return-refunds';
import { newReturn, receivedIn, returnableIn, returnStateOf } from '../handling/returns';
import { allShippedIn } from '../handling/unit-positions';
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

export function stepsFor(goodsReturn: Return): ReturnStep[] {
  if (goodsReturn.is_closed_unpaid) return ['receive', 'inspect'];
  return (Object.keys(STEPS) as ReturnStep[]).filter((step) =>
    STEPS[step].includes(returnStateOf(goodsReturn)),
  );
}

function refusal(goodsReturn: Return, code: string, detail: string): Problem {
  return new Problem(409, code, detail, {
    current: { state: returnStateOf(goodsReturn) },
    allowed: stepsFor(goodsReturn),
  });
}

export function checkStep(goodsReturn: Return, step: ReturnStep): void {
  if (!stepsFor(goodsReturn).includes(step))
    throw refusal(
      goodsReturn,
      'not_allowed',
      `The return is ${returnStateOf(goodsReturn)}, and allows ${stepsFor(goodsReturn).join(' or ') || 'nothing'} now`,
    );
}

export function openReturn(
  command: RuleContext,
  { lines, undelivered = false }: Pick<OpenReturn, 'lines' | 'undelivered'>,
): Return {
  checkRule(command, 'open_return');
  const context = command.context;
  const returnable = returnableIn(context);
  if (lines) checkLines(lines, [...context.order.lines, ...returnable]);
  const tooMany = lines && whyTooMany(lines, returnable, 'has left and is in no other return');
  if (tooMany) throw conflict(command, 'exceeds_shipped', tooMany);
  const goodsReturn = newReturn(command.stamp(), sumUnits([lines ?? returnable]), undelivered);
  context.handling.returns.push(goodsReturn);
  return goodsReturn;
}

/** Replaces the quantity of each line that `totals` names. */
const withTotals = (units: Units, totals: Units): Units =>
  plus(
    units.filter(({ id }) => !totals.some((total) => total.id === id)),
    totals,
  );

/** `lines` are the totals so far, so a repeat changes nothing, and a lower total corrects an earlier one. */
export function receive(
  context: OrderContext,
  goodsReturn: Return,
  { location, lines = goodsReturn.lines, inspect }: Pick<ReceiveReturn, 'location' | 'lines' | 'inspect'>,
): void {
  checkLocation(context, location);
  if (goodsReturn.location !== null && goodsReturn.location !== location)
    throw Problem.invalidField(
      'location',
      `is not ${goodsReturn.location}, where this return was first received`,
    );
  checkLines(lines, goodsReturn.lines);
  const away = minus(
    allShippedIn(context),
    receivedIn(context.handling.returns.filter((other) => other !== goodsReturn)),
  );
  const tooMany =
    whyTooMany(lines, goodsReturn.lines, 'the return has') ?? whyTooMany(lines, away, 'has left');
  if (tooMany) throw refusal(goodsReturn, 'exceeds_shipped', tooMany);
  const received = withTotals(goodsReturn.received, lines);
  const [restocked, written_off] = [
    minUnits(goodsReturn.restocked, received),
    minUnits(goodsReturn.written_off, received),
  ];
  const [unclear] = minus(plus(restocked, written_off), received);
  if (unclear)
    throw refusal(
      goodsReturn,
      'not_allowed',
      `Some of line ${unclear.id} was restocked and some written off. Correct the inspection first`,
    );
  const arrived = goodsReturn.undelivered && !inspect ? minus(received, goodsReturn.received) : [];
  Object.assign(goodsReturn, {
    location: hasUnits(received) ? location : null,
    received,
    restocked: plus(restocked, arrived),
    written_off,
  });
  closeIfUnpaid(context, goodsReturn);
}

/** Each figure replaces the earlier one. A figure that is left out keeps its value, as far as the other leaves room. */
export function inspect(
  context: OrderContext,
  goodsReturn: Return,
  { lines }: Pick<InspectReturn, 'lines'>,
): void {
  checkLines(lines, goodsReturn.lines);
  const given = (verdict: 'restock' | 'write_off'): Units =>
    lines.flatMap((line) => (line[verdict] === undefined ? [] : { id: line.id, quantity: line[verdict] }));
  const [toRestock, toWriteOff] = [given('restock'), given('write_off')];
  const tooMany = whyTooMany(plus(toRestock, toWriteOff), goodsReturn.received, 'has been received');
  if (tooMany) throw refusal(goodsReturn, 'exceeds_received', tooMany);
  goodsReturn.restocked = withTotals(
    minUnits(goodsReturn.restocked, minus(goodsReturn.received, toWriteOff)),
    toRestock,
  );
  goodsReturn.written_off = withTotals(
    minUnits(goodsReturn.written_off, minus(goodsReturn.received, toRestock)),
    toWriteOff,
  );
  closeIfUnpaid(context, goodsReturn);
}

/** An undelivered parcel that nobody paid for leaves nothing to decide. A correction can open it again. */
function closeIfUnpaid({ order, journal }: OrderContext, goodsReturn: Return): void {
  const isUnpaid = order.payment_method === 'cod' && journalTotals(journal, currencyOf(order)).captured === 0;
  const isAllIn = minus(goodsReturn.lines, plus(goodsReturn.restocked, goodsReturn.written_off)).length === 0;
  if (goodsReturn.undelivered && isUnpaid && isAllIn)
    Object.assign(goodsReturn, { ended: 'completed', resolution: 'none', is_closed_unpaid: true });
  else if (goodsReturn.is_closed_unpaid)
    Object.assign(goodsReturn, { ended: null, resolution: null, is_closed_unpaid: false });
}

/** How much of the order's earlier refunds was for this return. Where that is not clear, the caller must say. */
export function alreadyRefunded(
  context: OrderContext,
  goodsReturn: Return,
  stated: Money | undefined,
): number {
  const { order, journal } = context;
  const currency = currencyOf(order);
  if (!order.complete)
    throw refusal(
      goodsReturn,
      'order_incomplete',
      "The order's details are incomplete. Refresh it from Salla",
    );
  if (journalTotals(journal, currency).unquantified.length > 0)
    throw refusal(
      goodsReturn,
      'refunds_in_doubt',
      "An earlier refund's amount is not known. Record what Salla's dashboard shows first",
    );
  const { due, unclear } = refundFor(context, goodsReturn);
  const show = (minor: number): string => formatMoney(minor, currency);
  if (!stated && unclear > 0)
    throw refusal(
      goodsReturn,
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
  context: OrderContext,
  goodsReturn: Return,
  deducted: number,
): { amount: Money } | { lines: Units } | null {
  const { order, journal } = context;
  const currency = currencyOf(order);
  const refund = refundFor(context, goodsReturn);
  const due = Math.min(refund.due - deducted, refund.refundable);
  const left = linesLeft(order, journalTotals(journal, currency));
  const shares = goodsReturn.received.flatMap(({ id, quantity }) => {
    const line = left.find((other) => other.id === id && other.quantity >= quantity);
    return line ? shareUnits(line, quantity) : [];
  });
  if (due === 0) return null;
  const isExact = shares.length === goodsReturn.received.length && sumAmounts(shares) === due;
  return isExact ? { lines: goodsReturn.received } : { amount: toMoney({ minor: due, currency }) };
}
