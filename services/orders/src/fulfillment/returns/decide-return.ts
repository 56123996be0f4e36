import type { Money } from '@sanad/contracts';
import { formatMoney, toMoney } from '@sanad/money';
import { Refusal, refuse } from '@sanad/refusals';
import type { RuleContext } from '../../commands/command-definition';
import { commandRefusal } from '../../commands/command-rules';
import { inactiveLocationRefusal } from '../../order/active-location';
import type { Return } from '../../order/handling';
import { parseMinor } from '../../order/money-fields';
import { unknownLineRefusal } from '../../order/request-fields';
import { firstExcess, hasUnits, minUnits, minus, plus, sumUnits, type Units } from '../../order/units';
import { currencyOf } from '../../payments/journal/amounts';
import { journalTotals, sumAmounts } from '../../payments/journal/journal-totals';
import { linesLeft, shareUnits } from '../../payments/journal/share-refund';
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

/** A conflict with the return's state also gives that state, and the steps that it allows. */
const stateOf = (goodsReturn: Return) => ({
  current: { state: returnStateOf(goodsReturn) },
  allowed: stepsFor(goodsReturn),
});

export function checkStep(goodsReturn: Return, step: ReturnStep): Refusal | undefined {
  const extras = stateOf(goodsReturn);
  const steps = extras.allowed.join(' or ') || 'nothing';
  if (!extras.allowed.includes(step))
    return refuse('return_step_not_allowed', { ...extras.current, steps }, extras);
}

export function openReturn(
  command: RuleContext,
  { lines, undelivered = false }: Pick<OpenReturn, 'lines' | 'undelivered'>,
): Return | Refusal {
  const { context } = command;
  const returnable = returnableIn(context);
  const refusal =
    commandRefusal(command, 'open_return') ??
    unknownLineRefusal(lines ?? [], [...context.order.lines, ...returnable]);
  if (refusal) return refusal;
  const excess = firstExcess(lines ?? [], returnable, context.order.lines);
  if (excess) return refuse('return_exceeds_shipped', excess);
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
): Refusal | undefined {
  const inactive = inactiveLocationRefusal(context.store.locations, location);
  if (inactive) return inactive;
  if (goodsReturn.location !== null && goodsReturn.location !== location)
    return refuse('return_received_elsewhere', { field: 'location', location: goodsReturn.location });
  const unknownLine = unknownLineRefusal(lines, goodsReturn.lines);
  if (unknownLine) return unknownLine;
  const away = minus(
    allShippedIn(context),
    receivedIn(context.handling.returns.filter((other) => other !== goodsReturn)),
  );
  const overReturn = firstExcess(lines, goodsReturn.lines, context.order.lines);
  if (overReturn) return refuse('receipt_exceeds_return', overReturn, stateOf(goodsReturn));
  const overShipped = firstExcess(lines, away, context.order.lines);
  if (overShipped) return refuse('return_exceeds_shipped', overShipped, stateOf(goodsReturn));
  const received = withTotals(goodsReturn.received, lines);
  const [restocked, written_off] = [
    minUnits(goodsReturn.restocked, received),
    minUnits(goodsReturn.written_off, received),
  ];
  const unclear = firstExcess(plus(restocked, written_off), received, context.order.lines);
  if (unclear)
    return refuse('return_inspection_conflicts', { product: unclear.product }, stateOf(goodsReturn));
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
): Refusal | undefined {
  const unknownLine = unknownLineRefusal(lines, goodsReturn.lines);
  if (unknownLine) return unknownLine;
  const given = (verdict: 'restock' | 'write_off'): Units =>
    lines.flatMap((line) => (line[verdict] === undefined ? [] : { id: line.id, quantity: line[verdict] }));
  const [toRestock, toWriteOff] = [given('restock'), given('write_off')];
  const excess = firstExcess(plus(toRestock, toWriteOff), goodsReturn.received, context.order.lines);
  if (excess) return refuse('inspection_exceeds_received', excess, stateOf(goodsReturn));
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
): number | Refusal {
  const { order, journal } = context;
  const currency = currencyOf(order);
  if (!order.complete) return refuse('return_order_incomplete', {}, stateOf(goodsReturn));
  if (journalTotals(journal, currency).unquantified.length > 0)
    return refuse('return_refunds_in_doubt', {}, stateOf(goodsReturn));
  const refund = refundFor(context, goodsReturn);
  const [due, unclear] = [formatMoney(refund.due, currency), formatMoney(refund.unclear, currency)];
  if (!stated && refund.unclear > 0)
    return refuse('return_earlier_refund_unclear', { due, unclear }, stateOf(goodsReturn));
  const minor = stated ? parseMinor(currency, stated, 'already_refunded') : 0;
  if (minor instanceof Refusal) return minor;
  if (minor > refund.unclear)
    return refuse('already_refunded_too_high', { field: 'already_refunded', unclear });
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
