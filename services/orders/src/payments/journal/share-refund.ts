import { fractionOf, minorOf, shareOut, shareRoundedUp, sumOf } from '@sanad/money';
import { grossOf, type Part, type Priced } from '../../order/amounts/parts';
import { splitAmounts } from '../../order/amounts/split-amounts';
import type { Breakdown, LineShares, Shares } from './entry';
import { type JournalTotals, ofKind, sumAmounts } from './journal-totals';

/** The goods are what is left of the amount, so the parts always add up to it. */
const PARTS = ['discount', 'shipping', 'fees', 'tax'] as const;
type Parts = Record<(typeof PARTS)[number], number>;

const atLeastZero = (minor: number): number => Math.max(0, minor);

const eachPart = (value: (part: keyof Parts) => number): Parts =>
  Object.fromEntries(PARTS.map((part) => [part, value(part)])) as Parts;

const sharesOf = (minor: number, parts: Parts, overpayment = 0): Shares => ({
  goods: minor - overpayment + parts.discount - parts.shipping - parts.fees - parts.tax,
  ...parts,
  overpayment,
});

function lineOf(id: string, value: (field: keyof Parts | 'minor' | 'quantity') => number): LineShares {
  const minor = value('minor');
  return { id, quantity: value('quantity'), minor, ...sharesOf(minor, eachPart(value)) };
}

const discountOf = ({ price, net }: Part): number => price - net;

/** A discount on shipping has lowered the shipping, so `discount` is only that on goods and options. */
function partsOf(order: Priced): Parts {
  const { lines, options, shipping, fee } = splitAmounts(order);
  const discount = sumOf([...lines, ...options].map(discountOf));
  return { discount, shipping: shipping.net, fees: fee.net, tax: atLeastZero(minorOf(order.tax)) };
}

/** Each line with its share of shipping and fees. An option is a charge of its own, so no line carries any of it. */
export function lineShares(order: Priced): LineShares[] {
  const { lines, options, shipping, fee } = splitAmounts(order);
  const weights = lines.map(grossOf);
  const shared = (minor: number): number[] => shareOut(atLeastZero(minor), weights);
  const amounts = shared(minorOf(order.total) - sumOf(options.map(grossOf)));
  const [shippings, fees] = [shared(shipping.net), shared(fee.net)];
  const taxOnCharges = minorOf(order.tax) - sumOf([...lines, ...options].map(({ vat }) => vat));
  const taxes =
    taxOnCharges >= 0
      ? shared(taxOnCharges).map((tax, at) => tax + (lines[at]?.vat ?? 0))
      : shareOut(
          atLeastZero(sumOf(lines.map(({ vat }) => vat)) + taxOnCharges),
          lines.map(({ vat }) => vat),
        );
  return order.lines.map(({ id, quantity }, at) => {
    const [minor = 0, line] = [amounts[at], lines[at] as Part];
    const parts = {
      discount: discountOf(line),
      shipping: shippings[at] ?? 0,
      fees: fees[at] ?? 0,
      tax: taxes[at] ?? 0,
    };
    return { id, quantity: quantity ?? 0, minor, ...sharesOf(minor, parts) };
  });
}

const breakdownsIn = ({ counted, refunding }: JournalTotals): Breakdown[] =>
  [...ofKind(counted, 'refund'), ...refunding].flatMap(({ breakdown }) => breakdown ?? []);

/** What the refunds by line have taken of each line. `removed` is the part of that for units that an edit has taken off the order since. */
function refundedLines(order: Priced, money: JournalTotals): { kept: LineShares; removed: LineShares }[] {
  const taken = breakdownsIn(money).flatMap(({ lines }) => lines);
  return [...new Set(taken.map(({ id }) => id))].map((id) => {
    const refunds = taken.filter((line) => line.id === id);
    const all = lineOf(id, (field) => sumOf(refunds.map((line) => line[field])));
    const ordered = order.lines.find((line) => line.id === id)?.quantity;
    const orderedThen = Math.max(0, ...refunds.map((line) => line.ordered ?? 0));
    const units =
      ordered === undefined
        ? all.quantity
        : Math.min(all.quantity, atLeastZero(orderedThen - (ordered ?? 0)));
    const removed = lineOf(id, (field) => units && fractionOf(all[field], units, all.quantity));
    return { kept: lineOf(id, (field) => all[field] - removed[field]), removed };
  });
}

/** What is left of each line once the refunds by line, paid or under way, have had their part. */
export function linesLeft(order: Priced, money: JournalTotals): LineShares[] {
  const taken = refundedLines(order, money).map(({ kept }) => kept);
  return lineShares(order).map((line) => {
    const refunded = taken.find(({ id }) => id === line.id);
    return lineOf(line.id, (field) => atLeastZero(line[field] - (refunded?.[field] ?? 0)));
  });
}

/** A share of what is left, rounded up, so that the last unit takes exactly the rest. */
export const shareUnits = (left: LineShares, quantity: number): LineShares =>
  lineOf(left.id, (field) => shareRoundedUp(left[field], quantity, left.quantity));

/** As `shareUnits`, without any shipping or fees. */
export function shareGoods(order: Priced, left: LineShares, quantity: number): LineShares {
  const at = order.lines.findIndex(({ id }) => id === left.id);
  const [line, ordered] = [splitAmounts(order).lines[at] as Part, order.lines[at]?.quantity ?? 0];
  const refunded = ordered - left.quantity;
  const share = (minor: number): number =>
    shareRoundedUp(minor, refunded + quantity, ordered) - shareRoundedUp(minor, refunded, ordered);
  const minor = Math.min(left.minor, share(grossOf(line)));
  const parts = { discount: share(discountOf(line)), shipping: 0, fees: 0, tax: share(line.vat) };
  return { id: left.id, quantity, minor, ...sharesOf(minor, parts) };
}

/**
 * What the earlier refunds have left of the order, of each of its parts, and of what was paid beyond its total.
 * An edit that lowers the total after a refund has taken the same money off the order, so that refund counts as the
 * return of an overpayment from then on.
 */
function leftOf(order: Priced, money: JournalTotals): Parts & { total: number; overpaid: number } {
  const breakdowns = breakdownsIn(money);
  const sum = (all: Shares[], part: keyof Shares): number => sumOf(all.map((shares) => shares[part]));
  const taken = breakdowns.map(({ shares }) => shares);
  const [total, whole] = [atLeastZero(minorOf(order.total)), partsOf(order)];
  const refunded =
    sumAmounts([...ofKind(money.counted, 'refund'), ...money.refunding]) - sum(taken, 'overpayment');
  const overpaid = atLeastZero(money.captured - total - sum(taken, 'overpayment'));

  const byAmount = breakdowns.flatMap(({ shares, lines }) => (lines.length === 0 ? shares : []));
  const editable = [...byAmount, ...refundedLines(order, money).map(({ removed }) => removed)];
  const worth = sumOf(
    editable.map(({ goods, discount, shipping, fees, tax }) => goods - discount + shipping + fees + tax),
  );
  const edited = Math.min(overpaid, atLeastZero(worth));
  const before = (part: keyof Parts): number =>
    sum(taken, part) - (edited && fractionOf(sum(editable, part), edited, worth));
  return {
    ...eachPart((part) => atLeastZero(whole[part] - before(part))),
    total: atLeastZero(total - refunded + edited),
    overpaid: overpaid - edited,
  };
}

/** Takes its part of what is left of the order. What was paid beyond the total goes back first, and bears no tax. */
export function shareAmount(order: Priced, money: JournalTotals, minor: number): Breakdown {
  const left = leftOf(order, money);
  const share = Math.min(left.total, atLeastZero(minor - left.overpaid));
  const parts = eachPart((part) => share && fractionOf(left[part], share, left.total));
  return { shares: sharesOf(minor, parts, minor - share), lines: [] };
}

/** A refund by amount may have taken from these lines' parts. None goes past what is left, and the last refund takes all of that. */
export function shareLines(order: Priced, money: JournalTotals, lines: LineShares[]): Breakdown {
  const [minor, left] = [sumAmounts(lines), leftOf(order, money)];
  const parts = eachPart((part) =>
    minor === left.total ? left[part] : Math.min(left[part], sumOf(lines.map((line) => line[part]))),
  );
  const orderedOf = (id: string): number | undefined =>
    order.lines.find((line) => line.id === id)?.quantity ?? undefined;
  return {
    shares: sharesOf(minor, parts),
    lines: lines.map((line) => ({ ...line, ordered: orderedOf(line.id) })),
  };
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
      return { ...line, quantity: at === 0 ? line.quantity : 0, minor, ...sharesOf(minor, lineParts) };
    });
  });
  return parts.map((ofPart, at) => ({
    shares: sharesOf(amounts[at] ?? 0, ofPart, overpayments[at]),
    lines: linesByPart.flatMap((byPart) => byPart[at] ?? []),
  }));
}
