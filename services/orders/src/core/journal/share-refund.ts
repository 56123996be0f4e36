import type { Order } from '@sanad/contracts';
import { fractionOf, shareOut, sumOf } from '@sanad/money';
import { timesQuantity } from '../line-price';
import { minorOf } from './amounts';
import type { Breakdown, LineShares, Shares } from './entry';
import { ofKind, type Tally, totalOf } from './tally';

export type Priced = Pick<
  Order,
  'channel' | 'total' | 'shipping_cost' | 'cod_fee' | 'tax' | 'tax_percent' | 'discounts' | 'lines'
> &
  Partial<Pick<Order, 'options'>>;

/** The goods are what is left of the amount, so the parts always add up to it. */
const PARTS = ['discount', 'shipping', 'fees', 'tax'] as const;
type Parts = Record<(typeof PARTS)[number], number>;

const BASIS_POINTS = 10_000;

const atLeastZero = (minor: number): number => Math.max(0, minor);

const eachPart = (value: (part: keyof Parts) => number): Parts =>
  Object.fromEntries(PARTS.map((part) => [part, value(part)])) as Parts;

const sharesOf = (minor: number, parts: Parts, overpayment = 0): Shares => ({
  goods: minor - overpayment + parts.discount - parts.shipping - parts.fees - parts.tax,
  ...parts,
  overpayment,
});

const partsOf = (order: Priced): Parts => ({
  discount: atLeastZero(sumOf(order.discounts.map(({ amount }) => minorOf(amount)))),
  shipping: atLeastZero(minorOf(order.shipping_cost)),
  fees: atLeastZero(minorOf(order.cod_fee)),
  tax: atLeastZero(minorOf(order.tax)),
});

/** An option is a charge of its own, so no line carries any of it. */
function withoutOptions(order: Priced): Parts & { total: number } {
  const [whole, options] = [partsOf(order), order.options ?? []];
  const discount = sumOf(options.map((option) => minorOf(option.discount)));
  const tax = sumOf(options.map((option) => minorOf(option.tax)));
  const gross = options.map((option) =>
    option.unit_price
      ? timesQuantity(minorOf(option.unit_price), option) - minorOf(option.discount) + minorOf(option.tax)
      : minorOf(option.total),
  );
  return {
    ...whole,
    discount: atLeastZero(whole.discount - discount),
    tax: atLeastZero(whole.tax - tax),
    total: atLeastZero(minorOf(order.total) - sumOf(gross)),
  };
}

/** Salla's line totals are unreliable, so its lines are weighed by price, and the order's own sums are shared out. */
export function lineShares(order: Priced): LineShares[] {
  const { lines } = order;
  const whole = withoutOptions(order);
  const taxOn = (minor: number, percent: string | null): number =>
    fractionOf(minor, Math.round(Number(percent ?? order.tax_percent ?? 0) * 100), BASIS_POINTS);
  const prices = lines.map((line) => timesQuantity(atLeastZero(minorOf(line.unit_price)), line));
  const own = lines.map(({ discount }) => atLeastZero(minorOf(discount)));
  const discounts = sumOf(own) === whole.discount ? own : shareOut(whole.discount, prices);
  const nets = prices.map((price, at) => atLeastZero(price - (discounts[at] ?? 0)));
  const taxes = lines.map((line, at) =>
    order.channel === null ? taxOn(nets[at] ?? 0, line.tax_percent) : minorOf(line.tax),
  );
  const weights = lines.map((line, at) =>
    order.channel === null ? (nets[at] ?? 0) + (taxes[at] ?? 0) : minorOf(line.total),
  );
  const taxOnCharges = shareOut(taxOn(whole.shipping + whole.fees, null), weights);
  const amounts = shareOut(whole.total, weights);
  const byPart = {
    discount: discounts,
    shipping: shareOut(whole.shipping, weights),
    fees: shareOut(whole.fees, weights),
    tax: shareOut(
      whole.tax,
      taxes.map((tax, at) => tax + (taxOnCharges[at] ?? 0)),
    ),
  };
  return lines.map(({ id, quantity }, at) => {
    const minor = amounts[at] ?? 0;
    return {
      id,
      quantity: quantity ?? 0,
      minor,
      ...sharesOf(
        minor,
        eachPart((part) => byPart[part][at] ?? 0),
      ),
    };
  });
}

const breakdownsIn = ({ counted, refunding }: Tally): Breakdown[] =>
  [...ofKind(counted, 'refund'), ...refunding].flatMap(({ breakdown }) => breakdown ?? []);

/** What is left of each line once the refunds by line, paid or under way, have had their part. */
export function linesLeft(order: Priced, money: Tally): LineShares[] {
  const taken = breakdownsIn(money).flatMap(({ lines }) => lines);
  return lineShares(order).map((line) => {
    const its = taken.filter(({ id }) => id === line.id);
    const left = (field: keyof Parts | 'minor' | 'quantity'): number =>
      atLeastZero(line[field] - sumOf(its.map((one) => one[field])));
    return {
      id: line.id,
      quantity: left('quantity'),
      minor: left('minor'),
      ...sharesOf(left('minor'), eachPart(left)),
    };
  });
}

/** A share of what is left, rounded up, so that the last unit takes exactly the rest. */
export function shareUnits(left: LineShares, quantity: number): LineShares {
  const share = (minor: number): number =>
    Number((BigInt(minor) * BigInt(quantity) + BigInt(left.quantity - 1)) / BigInt(left.quantity));
  const minor = share(left.minor);
  return {
    id: left.id,
    quantity,
    minor,
    ...sharesOf(
      minor,
      eachPart((part) => share(left[part])),
    ),
  };
}

/** What the earlier refunds have left of the order, of each of its parts, and of what was paid beyond its total. */
function leftOf(order: Priced, money: Tally): Parts & { total: number; overpaid: number } {
  const taken = breakdownsIn(money).map(({ shares }) => shares);
  const before = (part: keyof Shares): number => sumOf(taken.map((shares) => shares[part]));
  const refunded = totalOf([...ofKind(money.counted, 'refund'), ...money.refunding]) - before('overpayment');
  const [total, whole] = [atLeastZero(minorOf(order.total)), partsOf(order)];
  return {
    ...eachPart((part) => atLeastZero(whole[part] - before(part))),
    total: atLeastZero(total - refunded),
    overpaid: atLeastZero(money.captured - total - before('overpayment')),
  };
}

/** Takes its part of what is left of the order. What was paid beyond the total goes back first, and bears no tax. */
export function shareAmount(order: Priced, money: Tally, minor: number): Breakdown {
  const left = leftOf(order, money);
  const share = Math.min(left.total, atLeastZero(minor - left.overpaid));
  const parts = eachPart((part) => share && fractionOf(left[part], share, left.total));
  return { shares: sharesOf(minor, parts, minor - share), lines: [] };
}

/** A refund by amount may have taken from these lines' parts. None goes past what is left, and the last refund takes all of that. */
export function shareLines(order: Priced, money: Tally, lines: LineShares[]): Breakdown {
  const [minor, left] = [totalOf(lines), leftOf(order, money)];
  const parts = eachPart((part) =>
    minor === left.total ? left[part] : Math.min(left[part], sumOf(lines.map((line) => line[part]))),
  );
  return { shares: sharesOf(minor, parts), lines };
}

/** Divides a refund's breakdown among its parts, which add up to it. The first part names the units. */
export function splitBreakdown({ shares, lines }: Breakdown, amounts: number[]): Breakdown[] {
  const divide = (whole: Parts, weights: number[]): Parts[] => {
    const divided = PARTS.map((part) => shareOut(whole[part], weights));
    return weights.map((_weight, at) => eachPart((part) => divided[PARTS.indexOf(part)]?.[at] ?? 0));
  };
  const [parts, overpayments] = [divide(shares, amounts), shareOut(shares.overpayment, amounts)];
  // Each line takes from what the lines before it have left, so that every part's lines add up to it.
  let room = amounts;
  const linesByPart = lines.map((line) => {
    const taken = shareOut(line.minor, room);
    room = room.map((minor, at) => minor - (taken[at] ?? 0));
    return divide(line, taken).map((lineParts, at): LineShares => {
      const minor = taken[at] ?? 0;
      return { id: line.id, quantity: at === 0 ? line.quantity : 0, minor, ...sharesOf(minor, lineParts) };
    });
  });
  return parts.map((ofPart, at) => ({
    shares: sharesOf(amounts[at] ?? 0, ofPart, overpayments[at]),
    lines: linesByPart.flatMap((byPart) => byPart[at] ?? []),
  }));
}
