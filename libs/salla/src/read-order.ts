import type {
  Instant,
  LinesScope,
  ObservedDiscount,
  ObservedFields,
  ObservedLine,
  Stage,
} from '@sanad/contracts';
import type { Payload } from './payload';
import { paymentMethodOf } from './payment-methods';
import { readBalance } from './read-balance';
import { fullestAddress, nameOf, phoneOf, readPerson } from './read-contact';
import { isIntangibleType } from './stock';

/** A stamp further ahead than this would outrank every honest update that follows it. */
const MAX_CLOCK_LEAD_MS = 5 * 60_000;

export const ORDER_READ = 'order.read';

const UNDER_WAY: (Stage | null)[] = ['in_progress', 'completed', 'shipped', 'delivering', 'delivered'];

export const isUnderWay = (stage: Stage | null): boolean => UNDER_WAY.includes(stage);

export function stampOf(time: Payload | undefined, receivedAt: Date): Instant | null {
  const instant = time?.timeIfReadable() ?? null;
  return instant !== null && Date.parse(instant) - receivedAt.getTime() <= MAX_CLOCK_LEAD_MS ? instant : null;
}

export function currencyOf(order: Payload): string | null {
  return order.at('currency').text() ?? totalOf(order).at('currency').text();
}

const totalOf = (order: Payload): Payload => order.at('amounts').at('total').or(order.at('total'));

const outboundIn = (shipments: Payload): Payload[] =>
  shipments.list().filter((parcel) => parcel.isObject && parcel.at('type').text() !== 'return');

export const parcelsIn = (shipments: Payload): Payload[] =>
  outboundIn(shipments).filter((parcel) => parcel.at('status').text() !== 'cancelled');

/** Reads the fields of an order in any of Salla's shapes: full, reduced, or nested in a status entry. */
export function readOrderFields(
  event: string,
  order: Payload,
  { stage, status }: Pick<ObservedFields, 'stage' | 'status'>,
  currency: string | null,
): ObservedFields {
  const amounts = order.at('amounts');
  const customer = order.at('customer');
  const shipping = order.at('shipping');
  const [outbound, parcels] = [outboundIn(order.at('shipments')), parcelsIn(order.at('shipments'))];
  const shipTo = parcels[0]?.at('ship_to') ?? order.at('ship_to');
  const address = fullestAddress(shipping.at('address'), shipTo);
  const features = order.at('features');
  const total = totalOf(order).amount(currency);
  const method = {
    payment_method: order.at('payment_method').at('slug').or(order.at('payment_method')).text(),
    accepts_only_cash: acceptsOnlyCash(order.at('accepted_payment_methods')),
    cod_fee: amounts.at('cash_on_delivery').amount(currency),
  };
  const { balance, unpaid, refunds, conflicting_figures } = readBalance(
    order.at('payment_actions'),
    currency,
    {
      total,
      isCash: paymentMethodOf({ ...method, stage }) === 'cod',
      isRefundEvent: event === 'order.refunded',
    },
  );
  return {
    reference: order.at('reference_id').text(),
    placed_at: order.at('date').time(),
    placed_at_per_entry: null,
    stage,
    status,
    // A reduced order has no draft flag, but one that is being worked on is a draft no longer.
    draft:
      anyOf(order.at('draft'), order.at('is_price_quote'), features.at('order_type_price_quote')) ??
      (isUnderWay(stage) ? false : null),
    physical: isPhysical(features),
    payment_method: method.payment_method,
    branch_id: branchOf(order, parcels),
    total,
    subtotal: amounts.at('sub_total').amount(currency),
    shipping_cost: amounts.at('shipping_cost').amount(currency),
    cod_fee: method.cod_fee,
    tax: taxOf(amounts).amount(currency),
    tax_percent: amounts.at('tax').at('percent').percent(),
    discounts: readDiscounts(amounts, currency),
    balance,
    unpaid,
    has_label:
      outbound.length > 0
        ? parcels.some((parcel) => isWaybill(parcel.at('shipping_number')))
        : isWaybill(shipping.at('shipment').at('id')) ||
          (event === ORDER_READ && order.at('shipments').isList ? false : null),
    return_label: null,
    customer_id: customer.at('id').id(),
    customer_name: nameOf(customer),
    customer_phone: phoneOf(customer),
    customer_email: customer.at('email').text(),
    receiver: readPerson(order.at('receiver').or(shipping.at('receiver')).or(shipTo)),
    address,
    national_address: address?.short_address ? address : null,
    options: readOptions(order.at('options'), currency),
    exchange_rate: readExchangeRate(order.at('exchange_rate'), currency),
    accepts_only_cash: method.accepts_only_cash,
    refunds,
    conflicting_figures,
  };
}

export function readLines(items: Payload[], currency: string | null): ObservedLine[] {
  const seen = new Set<string>();
  return items.map((item) => {
    const id = item.at('id').requiredId();
    if (seen.has(id)) item.at('id').refuse("repeats an earlier line's id");
    seen.add(id);
    return readLine(item, id, currency);
  });
}

function readLine(item: Payload, id: string, currency: string | null): ObservedLine {
  const amounts = item.at('amounts');
  const fraction = item.at('quantity').fraction();
  const type = item.at('product_type').or(item.at('product').at('type')).text();
  return {
    id,
    product_id: item.at('product').at('id').or(item.at('product_id')).id(),
    variant_id: item.at('product_sku_id').id(),
    sku: item.at('sku').text(),
    name: item.at('name').text(),
    // Not null, which a merge would fill with the whole quantity that an older payload gave.
    quantity: fraction === null ? item.at('quantity').count() : 0,
    unit_price: amounts.at('price_without_tax').amount(currency),
    discount: amounts.at('total_discount').amount(currency),
    tax: taxOf(amounts).amount(currency),
    tax_percent: amounts.at('tax').at('percent').percent(),
    total: amounts.at('total').amount(currency),
    fractional_quantity: fraction,
    requires_shipping: type === null ? null : !isIntangibleType(type),
  };
}

function taxOf(amounts: Payload): Payload {
  const tax = amounts.at('tax');
  return tax.at('amount').isObject ? tax.at('amount') : tax;
}

/** An empty list is how Salla says that a coupon was taken off, so it is not the same as no list. */
function readDiscounts(amounts: Payload, currency: string | null): ObservedDiscount[] | null {
  const discounts = amounts.at('discounts');
  if (discounts.isEmpty && !discounts.isList) {
    const amount = amounts.at('total_discount').amount(currency);
    return amount?.minor ? [{ code: null, type: null, amount, shipping_amount: null }] : null;
  }
  return discounts.list().flatMap((discount) => {
    const onShipping = discount.at('discounted_shipping').amount(currency);
    const shipping_amount = onShipping?.minor ? onShipping : null;
    const amount =
      discount.at('discount').amount(currency) ?? (shipping_amount && { ...shipping_amount, minor: 0 });
    if (amount === null) return [];
    return { code: discount.at('code').text(), type: discount.at('type').text(), amount, shipping_amount };
  });
}

function anyOf(...flags: Payload[]): boolean | null {
  const given = flags.map((flag) => flag.flag()).filter((flag) => flag !== null);
  return given.length === 0 ? null : given.includes(true);
}

/** A real order of goods was seen with all three flags false, so only a digital order counts as having none. */
function isPhysical(features: Payload): boolean | null {
  if (anyOf(features.at('shippable'), features.at('pickable'))) return true;
  return features.at('digitalable').flag() && features.at('shippable').flag() === false ? false : null;
}

/** Options with no price, such as a gift message, are not charges. An empty list says that there are none. */
function readOptions(options: Payload, currency: string | null): ObservedLine[] | null {
  if (options.isEmpty && !options.isList) return null;
  return options
    .list()
    .map((option, at) => readLine(option, option.at('id').id() ?? `option-${at + 1}`, currency))
    .filter(({ unit_price, total }) => Boolean(unit_price?.minor ?? total?.minor))
    .map((option) => ({
      ...option,
      product_id: null,
      variant_id: null,
      quantity: option.quantity ?? 1,
      requires_shipping: false,
    }));
}

function acceptsOnlyCash(methods: Payload): boolean | null {
  const slugs = methods.list().map((method) => method.at('slug').or(method).text());
  return slugs.length === 0 ? null : slugs.every((slug) => slug === 'cod');
}

function readExchangeRate(exchange: Payload, currency: string | null): string | null {
  const rate = exchange.at('rate').text() ?? '';
  return currency !== 'SAR' && /^\d{1,9}(\.\d{1,20})?$/.test(rate) && Number(rate) > 0 ? rate : null;
}

const isWaybill = (number: Payload): boolean => (number.text() ?? '0') !== '0';

function branchOf(order: Payload, parcels: Payload[]): string | null {
  const branches = order.at('shipment_branch');
  const places = [
    ...parcels.map((parcel) => parcel.at('ship_from').at('branch_id')),
    ...(branches.isList ? branches.list() : [branches]).map((branch) => branch.at('id')),
    order.at('shipping').at('branch_id'),
    order.at('pickup_branch').at('id'),
  ];
  return places.map((place) => place.id()).find((id) => id !== null) ?? null;
}

export function scopeOf(list: Payload, items: Payload[], { subtotal }: ObservedFields): LinesScope {
  // An empty list may only mean a light payload, so it is believed only when the subtotal agrees.
  const whole =
    items.length > 0 ? items.every((item) => !item.isEmpty) : list.isList && subtotal?.minor === 0;
  return whole ? 'all' : 'some';
}
