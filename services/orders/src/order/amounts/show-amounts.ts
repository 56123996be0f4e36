import type { Charge, Order, OrderLine } from '@sanad/contracts';
import { minorOf, toMoney } from '@sanad/money';
import { grossOf, type Part, percentOf, type Priced } from './parts';
import { splitAmounts } from './split-amounts';

export const NO_AMOUNTS = { net: null, vat: null, gross: null, vat_rate: null };

/** A part in another currency cannot be added to the rest. */
function isInOneCurrency(order: Priced, currency: string): boolean {
  const prices = [...order.lines, ...(order.options ?? [])].map(({ unit_price }) => unit_price);
  return [order.tax, order.shipping_cost, order.cod_fee, ...prices].every(
    (money) => !money || money.currency === currency || minorOf(money) === 0,
  );
}

/** The order's lines and options with their net, VAT and gross, and its other charges. */
export function showAmounts(
  order: Priced & Pick<Order, 'complete'>,
): Pick<Order, 'lines' | 'options' | 'charges'> {
  const currency = order.total?.currency ?? '';
  const isReadable = order.complete && minorOf(order.total) >= 0 && isInOneCurrency(order, currency);
  const split = isReadable ? splitAmounts(order) : null;
  const known = split?.isVatKnown ? split : null;
  const show = (part: Part): Omit<Charge, 'kind'> => ({
    net: toMoney({ minor: part.net, currency }),
    vat: toMoney({ minor: part.vat, currency }),
    gross: toMoney({ minor: grossOf(part), currency }),
    vat_rate: percentOf(part.rate),
  });
  const withAmounts = (lines: OrderLine[], parts: Part[] = []): OrderLine[] =>
    lines.map((line, at) => ({ ...line, ...(parts[at] ? show(parts[at]) : NO_AMOUNTS) }));
  const charges = known && { shipping: known.shipping, cod_fee: known.fee, rounding: known.rounding };
  return {
    lines: withAmounts(order.lines, known?.lines),
    options: order.options ? withAmounts(order.options, known?.options) : null,
    charges:
      charges &&
      Object.entries(charges).flatMap(([kind, part]) =>
        part.price || part.vat ? { kind, ...show(part) } : [],
      ),
  };
}
