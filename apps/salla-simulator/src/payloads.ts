import { stringify } from 'json-custom-numbers';
import {
  branchesOf,
  sharesOf,
  type SimulatedLine,
  type SimulatedOrder,
  STATUSES,
  totalsOf,
  vatOn,
} from './order';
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

const dateObject = (millis: number) => ({
  date: `${zonelessTime(millis)}.000000`,
  timezone_type: 3,
  timezone: 'Asia/Riyadh',
});

const money = (halalas: number) => ({ amount: halalas / 100, currency: 'SAR' });
const tax = (halalas: number) => ({ percent: '15.00', amount: money(halalas) });

function common(order: SimulatedOrder) {
  return {
    id: order.id,
    reference_id: order.reference,
    date: dateObject(order.placedAt),
    status: { ...STATUSES[order.status], slug: order.status, customized: order.custom },
    payment_method: order.status === 'payment_pending' ? 'waiting' : order.paymentMethod,
    is_pending_payment: order.status === 'payment_pending',
    features: { shippable: true, digitalable: false },
  };
}

const totalOf = (order: SimulatedOrder) =>
  order.garbled ? { amount: 'N/A', currency: 'SAR' } : money(totalsOf(order).total);

/** No stamp, and no item with an id or a price. */
export function listRow(order: SimulatedOrder): object {
  const items = order.lines.map(({ product, quantity }) => ({ name: product.name, quantity }));
  return { ...common(order), total: totalOf(order), items };
}

/** No items, address or branch. */
export function lightDetails(order: SimulatedOrder) {
  const totals = totalsOf(order);
  return {
    ...common(order),
    updated_at: dateObject(order.updatedAt),
    currency: 'SAR',
    is_price_quote: false,
    amounts: {
      sub_total: money(totals.subtotal),
      shipping_cost: money(totals.shipping),
      cash_on_delivery: money(0),
      tax: tax(totals.tax),
      discounts: [],
      total: totalOf(order),
    },
    receiver: { name: 'مستلم تجريبي', phone: '966500000002' },
    customer: { id: 700100, first_name: 'عميل', last_name: 'تجريبي', mobile: 500000001, mobile_code: '+966' },
  };
}

/** No product id. */
export function item({ id, product, quantity }: SimulatedLine) {
  const price = product.halalas * quantity;
  const amounts = {
    price_without_tax: money(product.halalas),
    total_discount: money(0),
    tax: tax(vatOn(price)),
    total: money(price),
  };
  return { id, name: product.name, sku: product.sku, quantity, currency: 'SAR', amounts };
}

/** One from each of its branches. */
export function shipmentsOf(order: SimulatedOrder, { branchShownBy }: Readings): object[] {
  const hasLeft = ['shipped', 'delivering', 'delivered'].includes(order.status);
  if (!hasLeft && branchShownBy !== 'shipments') return [];
  return branchesOf(order).map((branch_id, place) => ({
    id: order.reference + 7e8 + place * 1e7,
    order_id: order.id,
    type: 'shipment',
    status: hasLeft ? order.status : 'draft',
    shipping_number: hasLeft ? `WB${order.reference}` : '0',
    label: [],
    packages: sharesOf(order)
      .filter(({ branch }) => branch === branch_id)
      .map(({ line: { product }, quantity }) => ({ name: product.name, sku: product.sku, quantity })),
    ship_from: { type: 'branch', branch_id },
    ship_to: { type: 'address', country_code: 'SA', city: 'الرياض', address_line: order.street },
  }));
}

export function webhookOrder(order: SimulatedOrder, readings: Readings) {
  return {
    ...lightDetails(order),
    draft: false,
    shipping: { address: { country_code: 'SA', city: 'الرياض', shipping_address: order.street } },
    shipments: shipmentsOf(order, readings),
    items: order.lines.map((line) => ({
      ...item(line),
      product: { id: line.product.id },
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
