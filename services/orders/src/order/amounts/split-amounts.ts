import { type OrderLine, salesChannelOf } from '@sanad/contracts';
import { minorOf, shareOut, sumOf } from '@sanad/money';
import { timesQuantity } from '../line-price';
import { findDiscount, netsAfter, type PricedItem } from './discounts';
import { BASIS_POINTS, type Part, type Priced, rateOf, vatOn, withoutVat } from './parts';

/** An order's total and tax, divided exactly among its lines, options and charges. */
export interface Split {
  lines: Part[];
  options: Part[];
  shipping: Part;
  fee: Part;
  rounding: Part;
  /** False if the tax or its rate is unknown. The parts then serve only to weigh the lines. */
  isVatKnown: boolean;
}

/** Saudi Arabia's rate, and the one before July 2020. */
const SAUDI_RATES = [1_500, 500];

const atLeastZero = (minor: number): number => Math.max(0, minor);

const unitsIn = (lines: OrderLine[]): number[] => lines.map(({ quantity }) => Math.max(1, quantity ?? 1));

/** The rate of shipping, of fees, and of any line that states none. Null if nothing shows it. */
function orderRateOf({ tax_percent, lines, total, tax }: Priced, tolerance: number): number | null {
  const ofLines = lines.flatMap((line) => rateOf(line.tax_percent) ?? []);
  const stated = rateOf(tax_percent) ?? (ofLines.length > 0 ? Math.max(...ofLines) : null);
  if (stated !== null || minorOf(tax) === 0) return stated ?? 0;
  const net = atLeastZero(minorOf(total) - minorOf(tax));
  return SAUDI_RATES.find((rate) => Math.abs(vatOn(net, rate) - minorOf(tax)) <= tolerance) ?? null;
}

/** A unit's price is rounded, so the subtotal gives the sum of the prices more exactly. It may or may not include the options. */
function pricedItems(order: Priced, all: OrderLine[], orderRate: number): PricedItem[] {
  const items = all.map((line, at) => {
    const rate = rateOf(line.tax_percent) ?? orderRate;
    const price = line.unit_price
      ? timesQuantity(atLeastZero(minorOf(line.unit_price)), line)
      : withoutVat(atLeastZero(minorOf(line.total)), rate);
    return {
      price,
      rate,
      ownDiscount: atLeastZero(minorOf(line.discount)),
      isOption: at >= order.lines.length,
    };
  });
  const units = unitsIn(all).map((quantity, at) => (items[at]?.price ? quantity : 0));
  const gap = [items, items.slice(0, order.lines.length)]
    .map((counted) => minorOf(order.subtotal) - sumOf(counted.map(({ price }) => price)))
    .find((difference) => Math.abs(difference) <= sumOf(units) / 2);
  if (!gap) return items;
  const corrections = shareOut(Math.abs(gap), units);
  return items.map((item, at) => ({ ...item, price: item.price + Math.sign(gap) * (corrections[at] ?? 0) }));
}

type Untaxed = Omit<Part, 'vat'>;

/**
 * Each way in which Salla may have taxed the order, the likeliest first. A coupon may be for the lines of one rate,
 * a line with no tax may still show the store's rate, and shipping or the fee may be untaxed.
 */
function* taxingsOf(
  items: PricedItem[],
  all: OrderLine[],
  goodsDiscount: number,
  [shipping, fee]: [Untaxed, Untaxed],
): Generator<Untaxed[]> {
  const byOwnTax = items.map((item, at) =>
    all[at]?.tax && !minorOf(all[at].tax) ? { ...item, rate: 0 } : item,
  );
  const rate = shipping.rate || Math.max(0, ...items.map((item) => item.rate));
  const chargeRates = [
    [shipping.rate, fee.rate],
    [rate, rate],
    [0, 0],
    [0, rate],
    [rate, 0],
  ] as const;
  const couponTargets = [() => true, (item) => item.rate > 0, (item) => item.rate === 0] satisfies ((
    item: PricedItem,
  ) => boolean)[];
  for (const rated of [items, byOwnTax])
    for (const isTarget of couponTargets) {
      const nets = netsAfter(rated, goodsDiscount, isTarget);
      const goods = rated.map((item, at) => ({ price: item.price, rate: item.rate, net: nets[at] ?? 0 }));
      for (const [onShipping, onFee] of chargeRates)
        yield [...goods, { ...shipping, rate: onShipping }, { ...fee, rate: onFee }];
    }
}

/** Divides the tax by the first taxing that explains it. If none does, each part bears its own rate, and the rest is left over. */
function withVat(taxings: Iterable<Untaxed[]>, tax: number, tolerance: number): Part[] {
  const shared = (parts: Untaxed[], base: 'net' | 'price'): Part[] | null => {
    const weights = parts.map((part) => part[base] * part.rate);
    const expected = sumOf(weights) / BASIS_POINTS;
    if (Math.abs(expected - tax) > tolerance || (expected === 0 && tax > 0)) return null;
    const shares = shareOut(tax, weights);
    return parts.map((part, at) => ({ ...part, vat: shares[at] ?? 0 }));
  };
  let likeliest: Untaxed[] | undefined;
  for (const parts of taxings) {
    likeliest ??= parts;
    const taxed = shared(parts, 'net');
    if (taxed) return taxed;
    // An export can show the store's rate, and no tax.
    if (tax === 0) return parts.map((part) => ({ ...part, rate: 0, vat: 0 }));
  }
  // Some discounts come off after tax.
  const parts = likeliest ?? [];
  return shared(parts, 'price') ?? parts.map((part) => ({ ...part, vat: vatOn(part.net, part.rate) }));
}

/** Salla's line totals are unreliable, so the parts come from its prices, and are fitted to the order's total and tax. */
function sallaParts(order: Priced, all: OrderLine[], rate: number, tolerance: number): Part[] {
  const items = pricedItems(order, all, rate);
  const [shipping = 0, fee = 0] = [order.shipping_cost, order.cod_fee].map((money) =>
    atLeastZero(minorOf(money)),
  );
  const prices = sumOf(items.map(({ price }) => price)) + shipping + fee;
  const given = prices - (minorOf(order.total) - minorOf(order.tax));
  const discount = findDiscount(order, items, { price: shipping, rate }, { given, tolerance });
  const taxings = taxingsOf(items, all, discount.goods, [
    { price: shipping, net: shipping - discount.shipping, rate },
    { price: fee, net: fee, rate },
  ]);
  return withVat(taxings, atLeastZero(minorOf(order.tax)), tolerance);
}

/** Sanad priced another channel's lines itself, so they are exact. */
function directParts(order: Priced, rate: number): Part[] {
  const lines = order.lines.map((line) => {
    const [vat, net] = [minorOf(line.tax), minorOf(line.total) - minorOf(line.tax)];
    return { price: net + minorOf(line.discount), net, vat, rate: rateOf(line.tax_percent) ?? rate };
  });
  const charges = [order.shipping_cost, order.cod_fee].map(minorOf);
  const vats = shareOut(atLeastZero(minorOf(order.tax) - sumOf(lines.map(({ vat }) => vat))), charges);
  return [...lines, ...charges.map((net, at) => ({ price: net, net, vat: vats[at] ?? 0, rate }))];
}

export function splitAmounts(order: Priced): Split {
  const all = [...order.lines, ...(order.options ?? [])];
  // Each unit's price and tax may be rounded, and so may each charge and discount.
  const tolerance = sumOf(unitsIn(all)) / 2 + 3;
  const [total, tax] = [minorOf(order.total), minorOf(order.tax)];
  const knownRate = orderRateOf(order, tolerance);
  const rate = knownRate ?? Math.round(atLeastZero(tax * BASIS_POINTS) / Math.max(1, total - tax));
  const parts = salesChannelOf(order).ownsOrder
    ? sallaParts(order, all, rate, tolerance)
    : directParts(order, rate);
  const [shipping, fee] = parts.slice(all.length) as [Part, Part];
  const net = total - tax - sumOf(parts.map((part) => part.net));
  const vat = tax - sumOf(parts.map((part) => part.vat));
  const rates = parts.flatMap((part) => (part.price > 0 ? part.rate : []));
  return {
    lines: parts.slice(0, order.lines.length),
    options: parts.slice(order.lines.length, all.length),
    shipping,
    fee,
    rounding: { price: net, net, vat, rate: Math.max(0, ...rates) },
    // Tax on an order whose every rate is zero has no rate that Sanad knows.
    isVatKnown: order.tax !== null && knownRate !== null && (tax === 0 || (tax > 0 && rates.some(Boolean))),
  };
}
