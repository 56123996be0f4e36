import { stringify } from 'json-custom-numbers';
import { type SimulatedLine, type SimulatedOrder, STATUSES, totalsOf, vatOn } from './order';
import { type Parcel, parcelsOf } from './parcels';
import { exchangeRate, money, moneyOf, paymentActions } from './payment-fields';
import type { Readings } from './readings';

export const RIYADH_MS = 3 * 3_600_000;

/** Ids are bare numbers, however long. */
export const toJson = (value: object): string =>
  stringify(value, undefined, undefined, (_key, part) =>
    typeof part === 'bigint' ? String(part) : undefined,
  );

export const zonelessTime = (millis: number): string =>
  new Date(millis + RIYADH_MS).toISOString().slice(0, 19).replace('T', ' ');

export function envelopeTime(millis: number): string {
  const [weekday = '', day, month, year, time] = new Date(millis + RIYADH_MS).toUTCString().split(' ');
  return [weekday.slice(0, 3), month, Number(day), year, time, 'GMT+0300'].join(' ');
}

export const dateObject = (millis: number) => ({
  date: `${zonelessTime(millis)}.000000`,
  timezone_type: 3,
  timezone: 'Asia/Riyadh',
});

export const tax = (order: SimulatedOrder, minor: number) => ({
  percent: '15.00',
  amount: moneyOf(order, minor),
});

function common(order: SimulatedOrder) {
  return {
    id: order.id,
    reference_id: order.reference,
    date: dateObject(order.placedAt),
    status: { ...STATUSES[order.status], slug: order.status, customized: order.custom },
    payment_method:
      order.status === 'payment_pending' || order.showsWaiting ? 'waiting' : order.paymentMethod,
    is_pending_payment: order.status === 'payment_pending',
    features: { shippable: true, digitalable: false },
  };
}

const totalOf = (order: SimulatedOrder) =>
  order.garbled ? { amount: 'N/A', currency: 'SAR' } : moneyOf(order, totalsOf(order).total);

/** As in Salla, a row of the list has no `updated_at`, and its items have no id or price. */
export function listRow(order: SimulatedOrder): object {
  const items = order.lines.map(({ product, quantity }) => ({ name: product.name, quantity }));
  return { ...common(order), total: totalOf(order), items };
}

/** As live stores give them: the tax is for one unit, and the total is for all, with tax. */
const amountsOf = (order: SimulatedOrder, price: number, quantity: number) => ({
  price_without_tax: moneyOf(order, price),
  total_discount: money(0),
  tax: tax(order, vatOn(price)),
  total: moneyOf(order, price * quantity + vatOn(price * quantity)),
});

const paymentParts = (order: SimulatedOrder, readings: Readings) => ({
  payment_actions: paymentActions(order, readings),
  accepted_payment_methods: order.showsWaiting ? ['cod'] : undefined,
  options: order.options?.map(({ id, name, halalas }) => ({
    id,
    name,
    quantity: 1,
    amounts: amountsOf(order, halalas, 1),
  })),
});

/** As in Salla, an order's details have no items, address or branch. */
export function lightDetails(order: SimulatedOrder, readings: Readings) {
  const totals = totalsOf(order);
  return {
    ...common(order),
    updated_at: dateObject(order.updatedAt),
    currency: order.currency?.code ?? 'SAR',
    exchange_rate: exchangeRate(order, readings),
    ...(readings.detailsHavePayments && paymentParts(order, readings)),
    is_price_quote: false,
    amounts: {
      sub_total: moneyOf(order, totals.subtotal),
      shipping_cost: moneyOf(order, totals.shipping),
      cash_on_delivery: money(0),
      tax: tax(order, totals.tax),
      discounts: order.discount > 0 ? [{ code: 'EID', discount: (order.discount / 100).toFixed(2) }] : [],
      total: totalOf(order),
    },
    receiver: { name: 'مستلم تجريبي', phone: '966500000002' },
    customer: {
      id: 700100,
      first_name: order.customerName,
      last_name: 'تجريبي',
      mobile: 500000001,
      mobile_code: '+966',
    },
  };
}

/** As in Salla, an item has no product id. */
export function item(order: SimulatedOrder, { id, product, quantity }: SimulatedLine) {
  const amounts = amountsOf(order, product.halalas, quantity);
  return {
    id,
    name: product.name,
    sku: product.sku,
    quantity,
    currency: order.currency?.code ?? 'SAR',
    amounts,
  };
}

function actualTimes(
  { actual_picked_up_at, actual_delivered_at }: Parcel,
  { actualTimes: shown }: Readings,
): object {
  const show = (sent: string | null): unknown => {
    if (shown === 'never') return undefined;
    if (shown === 'as_null' || sent === null) return null;
    if (shown === 'as_sent') return sent;
    const hasOffset = sent.includes('T');
    return dateObject(Date.parse(hasOffset ? sent : `${sent} ${shown === 'read_as_utc' ? 'Z' : '+03:00'}`));
  };
  return { actual_picked_up_at: show(actual_picked_up_at), actual_delivered_at: show(actual_delivered_at) };
}

const labelOf = ({ id, order, type, status, number, courier }: Parcel, hasLink: boolean) => ({
  id,
  order_id: order.id,
  type,
  status,
  courier_id: courier.id,
  courier_name: courier.name,
  shipping_number: number,
  tracking_number: number,
  label:
    number === '0' ? [] : hasLink ? { format: 'pdf', url: `https://labels.invalid/${number}.pdf` } : null,
});

function sumsOf({ collects, contents }: Parcel, { sumToCollectIn }: Readings): object {
  const value = contents.reduce((sum, { line, quantity }) => sum + line.product.halalas * quantity, 0);
  return {
    payment_method: collects === null ? 'pre_paid' : 'cod',
    total: money(value),
    cash_on_delivery: money(0),
    ...(collects !== null && { [sumToCollectIn]: money(collects) }),
  };
}

export function shipment(parcel: Parcel, readings: Readings): object {
  const branch = { type: 'branch', branch_id: parcel.branch };
  const { geo_coordinates: at, ...address } = parcel.address;
  const customer = { type: 'address', ...address, latitude: at?.lat, longitude: at?.lng };
  const [ship_from, ship_to] = parcel.type === 'return' ? [customer, branch] : [branch, customer];
  return {
    ...labelOf(parcel, readings.labelLinkIn === 'shipment'),
    ...sumsOf(parcel, readings),
    source: parcel.source,
    reference: readings.showsExternalId ? { external_id: parcel.externalId } : undefined,
    created_at: dateObject(parcel.createdAt),
    packages: parcel.contents.map(({ line: { product }, quantity }) => ({
      name: product.name,
      sku: product.sku,
      quantity,
    })),
    ship_from,
    ship_to,
    ...actualTimes(parcel, readings),
  };
}

/** Newest first, and with the time's key misspelt. */
export const trackingOf = (parcel: Parcel, { labelLinkIn }: Readings): object => ({
  ...labelOf(parcel, labelLinkIn !== 'neither'),
  history: parcel.history.map(({ status, at }) => ({ status, create_at: dateObject(at) })).reverse(),
});

export const shipmentsOf = (order: SimulatedOrder, readings: Readings): object[] =>
  parcelsOf(order, readings).map((parcel) => shipment(parcel, readings));

/** Only a shipment has the parts that the National Address adds. */
function orderAddress({ address }: SimulatedOrder): object {
  const { country_code, city, block, street_number, address_line, postal_code, geo_coordinates } = address;
  return {
    country_code,
    city,
    block,
    street_number,
    shipping_address: address_line,
    postal_code,
    geo_coordinates,
  };
}

export function webhookOrder(order: SimulatedOrder, readings: Readings) {
  return {
    ...lightDetails(order, readings),
    ...paymentParts(order, readings),
    draft: false,
    shipping: { address: orderAddress(order) },
    shipment_branch: order.namesBranch ? [{ id: order.branch }] : undefined,
    shipments: shipmentsOf(order, readings),
    items: order.lines.map((line) => ({
      ...item(order, line),
      product: { id: line.product.id },
      product_type: line.product.type ?? 'product',
      product_sku_id: line.product.variant,
    })),
  };
}

/** A history entry that wraps the order. Its own id is not the order's. */
export function statusEntry(order: SimulatedOrder, readings: Readings): object {
  return {
    id: order.updatedAt / 1000,
    status: STATUSES[order.status].name,
    customized: order.custom,
    created_at: dateObject(order.updatedAt),
    order: { ...webhookOrder(order, readings), updated_at: undefined, draft: undefined },
  };
}
