import type { Money, OrderLine } from '@sanad/contracts';
import { fractionOf, minorOf, sumOf, toMoney } from '@sanad/money';
import type { OrderContext } from '../../fulfillment/handling/order-context';
import { acceptRequest, rejectRequest } from '../../fulfillment/handling/requests';
import { type Cancel, pendingRequestOf } from '../../order/handling';
import { currencyOf } from '../../payments/journal/amounts';
import type { Terms } from './channel-order-from-placement';
import { actionsFor, type Placement, stop } from './placement';

/** Each cancelled unit takes its share of its line's discount and tax with it. Shipping and fees stay. */
function withUnitsCancelled(terms: Terms, cuts: NonNullable<Cancel['lines']>): Terms {
  const currency = currencyOf(terms);
  const money = (minor: number): Money => toMoney({ minor, currency });
  const lines = terms.lines.flatMap((line): OrderLine | [] => {
    const cut = cuts.find(({ id }) => id === line.id);
    if (!cut) return line;
    const kept = (part: Money | null): Money => money(fractionOf(minorOf(part), cut.to, cut.from));
    const parts = { discount: kept(line.discount), tax: kept(line.tax), total: kept(line.total) };
    return cut.to === 0 ? [] : { ...line, quantity: cut.to, ...parts };
  });
  const lost = (part: 'discount' | 'tax' | 'total'): number =>
    sumOf(terms.lines.map((line) => minorOf(line[part]))) - sumOf(lines.map((line) => minorOf(line[part])));
  const less = (whole: Money | null, minor: number): Money => money(minorOf(whole) - minor);
  return {
    ...terms,
    lines,
    total: less(terms.total, lost('total')),
    tax: less(terms.tax, lost('tax')),
    subtotal: less(terms.subtotal, lost('total') - lost('tax') + lost('discount')),
    discounts: terms.discounts.map((discount) => ({
      ...discount,
      amount: less(discount.amount, lost('discount')),
    })),
  };
}

/** Applies a pending cancel once the warehouse has stopped, and returns the order's new terms. Null if there is none. */
export function takeCancel(context: OrderContext, placement: Placement): Terms | null {
  const request = pendingRequestOf(context.handling);
  if (request?.kind !== 'cancel' || request.step !== 'owner') return null;
  const terms = context.order as Terms;
  const { phase } = placement;
  if (
    request.lines
      ? phase !== 'confirmed'
      : !phase.startsWith('cancel') && !actionsFor(placement).includes('cancel')
  ) {
    rejectRequest(context, request, `The order is ${context.order.status} now`);
    return terms;
  }
  acceptRequest(context, request);
  if (request.lines) placement.is_cut = true;
  else if (!phase.startsWith('cancel')) stop(placement, 'cancelled', 'cancelled', request.reason);
  return request.lines ? withUnitsCancelled(terms, request.lines) : terms;
}
