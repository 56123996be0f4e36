import { minorOf, shareOut, sumOf } from '@sanad/money';
import { BASIS_POINTS, type Priced, withoutVat } from './parts';

/** A line or an option, before any discount. */
export interface PricedItem {
  price: number;
  rate: number;
  /** The discount that Salla shows on the item itself. */
  ownDiscount: number;
  isOption: boolean;
}

/** Without VAT. */
export interface Discount {
  goods: number;
  shipping: number;
}

/**
 * Each interpretation of Salla's discount figures, the likeliest first. A discount may appear on the order, on its lines
 * or on both. A shipping discount may be part of the listed amount, be additional, or be taken off `shipping_cost`
 * already. A listed discount may also be missing from the total.
 */
function readingsOf({ discounts }: Priced, onLines: number): Discount[] {
  const listed = sumOf(discounts.map(({ amount }) => Math.abs(minorOf(amount))));
  const onShipping = sumOf(discounts.map(({ shipping_amount }) => Math.abs(minorOf(shipping_amount))));
  const stated = listed === 0 ? onLines : listed === onShipping ? 0 : listed;
  const onGoods = [stated, listed, listed - onShipping, onLines, listed + onLines, 0].filter(
    (goods) => goods >= 0,
  );
  return [onShipping, 0].flatMap((shipping) => onGoods.map((goods) => ({ goods, shipping })));
}

function goodsWithoutVat(goods: number, items: PricedItem[], onLines: number): number {
  const weights = items.map((item) => (goods === onLines ? item.ownDiscount : item.price));
  const withVat = sumOf(items.map(({ rate }, at) => (weights[at] ?? 0) * (1 + rate / BASIS_POINTS)));
  return withVat === 0 ? goods : Math.round((goods * sumOf(weights)) / withVat);
}

/**
 * Chooses the reading that explains `given`, which is how much lower the order's total is than its prices.
 * If none does, Salla's figures are taken as stated, and the caller shows the difference.
 */
export function findDiscount(
  order: Priced,
  items: PricedItem[],
  shipping: Pick<PricedItem, 'price' | 'rate'>,
  { given, tolerance }: { given: number; tolerance: number },
): Discount {
  const onLines = sumOf(items.map(({ ownDiscount }) => ownDiscount));
  const readings = readingsOf(order, onLines);
  const errorOf = (reading: Discount): number => Math.abs(reading.goods + reading.shipping - given);
  const bestOf = (candidates: Discount[]): Discount | undefined =>
    candidates
      .filter((reading) => reading.shipping <= shipping.price && errorOf(reading) <= tolerance)
      .sort((a, b) => errorOf(a) - errorOf(b))[0];
  const includingVat = (): Discount | undefined => {
    const best = bestOf(
      readings.map((reading) => ({
        goods: goodsWithoutVat(reading.goods, items, onLines),
        shipping: withoutVat(reading.shipping, shipping.rate),
      })),
    );
    // Taking the VAT out has rounded it, and the total gives it exactly.
    return best && best.goods > 0 ? { ...best, goods: Math.max(0, given - best.shipping) } : best;
  };
  const found = bestOf(readings) ?? includingVat() ?? readings[0] ?? { goods: 0, shipping: 0 };
  // A coupon that is worth more than the goods pays for shipping.
  const goods = Math.min(found.goods, sumOf(items.map(({ price }) => price)));
  return { goods, shipping: Math.min(shipping.price, found.shipping + found.goods - goods) };
}

/** Each item's net. Its own discount comes off first. The rest goes by price, to the `preferred` lines as far as they have room. */
export function netsAfter(
  items: PricedItem[],
  discount: number,
  preferred: (item: PricedItem) => boolean,
): number[] {
  let [nets, left] = [items.map(({ price }) => price), discount];
  const takeFrom = (refundableOf: (item: PricedItem, net: number) => number): void => {
    if (left === 0) return;
    const rooms = items.map((item, at) => refundableOf(item, nets[at] ?? 0));
    const taken = shareOut(Math.min(left, sumOf(rooms)), rooms);
    [nets, left] = [nets.map((net, at) => net - (taken[at] ?? 0)), left - sumOf(taken)];
  };
  takeFrom((item, net) => Math.min(item.ownDiscount, net));
  takeFrom((item, net) => (!item.isOption && preferred(item) ? net : 0));
  takeFrom((_item, net) => net);
  return nets;
}
