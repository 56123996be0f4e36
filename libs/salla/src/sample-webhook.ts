import type { Instant, Stage } from '@sanad/contracts';
import { toMoney } from '@sanad/money';
import { RIYADH } from '@sanad/time';
import { DateTime } from 'luxon';
import { STANDARD } from './stages';
import { asNumber, writeJson } from './write-json';

export interface SampleLine {
  id: string;
  productId: string;
  sku: string;
  name: string;
  quantity: number;
  unitPriceMinor: number;
}

export interface SampleOrder {
  storeId: string;
  id: string;
  reference: string;
  placedAt: Instant;
  updatedAt: Instant;
  stage: Stage;
  paymentMethod: string;
  currency: string;
  lines: SampleLine[];
  shippingMinor: number;
}

const VAT_PERCENT = 15;

const inRiyadh = (instant: Instant): DateTime =>
  DateTime.fromISO(instant, { zone: 'UTC+3', locale: 'en-US' });

const standardOf = (order: SampleOrder) => STANDARD.find(({ stage }) => stage === order.stage);

function dateObject(instant: Instant): object {
  return {
    date: inRiyadh(instant).toFormat("yyyy-MM-dd HH:mm:ss'.000000'"),
    timezone_type: 3,
    timezone: RIYADH,
  };
}

/** A made-up order in the shape of Salla's webhooks, for tests and benchmarks. `extra` overrides its fields. */
export function sampleWebhook(event: string, order: SampleOrder, extra: object = {}): Buffer {
  const payload = { ...orderPayload(order), ...extra };
  const entry = {
    id: 1,
    status: standardOf(order)?.name,
    customized: null,
    created_at: dateObject(order.updatedAt),
    order: { ...payload, draft: undefined, updated_at: undefined },
  };
  const envelope = {
    event,
    merchant: asNumber(order.storeId),
    created_at: inRiyadh(order.updatedAt).toFormat("EEE MMM d yyyy HH:mm:ss 'GMT+0300'"),
    data: event === 'order.status.updated' ? entry : payload,
  };
  return Buffer.from(writeJson(envelope));
}

function orderPayload(order: SampleOrder): object {
  const { currency, lines, shippingMinor } = order;
  const money = (minor: number): object => ({
    amount: asNumber(toMoney({ minor, currency }).amount),
    currency,
  });
  const vatOn = (minor: number): number => Math.round((minor * VAT_PERCENT) / 100);
  const tax = (minor: number): object => ({ percent: `${VAT_PERCENT}.00`, amount: money(vatOn(minor)) });
  const priceOf = (line: SampleLine): number => line.unitPriceMinor * line.quantity;
  const subtotal = lines.reduce((sum, line) => sum + priceOf(line), 0);
  const beforeTax = subtotal + shippingMinor;
  const status = standardOf(order);
  return {
    id: asNumber(order.id),
    reference_id: asNumber(order.reference),
    date: dateObject(order.placedAt),
    updated_at: dateObject(order.updatedAt),
    draft: false,
    status: { id: asNumber(status?.id ?? '0'), name: status?.name, slug: order.stage },
    payment_method: order.paymentMethod,
    is_pending_payment: order.stage === 'payment_pending',
    currency,
    amounts: {
      sub_total: money(subtotal),
      shipping_cost: money(shippingMinor),
      cash_on_delivery: money(0),
      tax: tax(beforeTax),
      discounts: [],
      total: money(beforeTax + vatOn(beforeTax)),
    },
    customer: { id: 700100, first_name: 'عميل', last_name: 'تجريبي', mobile: 500000001, mobile_code: '+966' },
    shipping: {
      branch_id: 500100,
      receiver: { name: 'مستلم تجريبي', phone: '966500000002' },
      address: { country_code: 'SA', city: 'الرياض', block: 'حي المثال', shipping_address: 'شارع المثال 1' },
    },
    items: lines.map((line) => ({
      id: asNumber(line.id),
      name: line.name,
      sku: line.sku,
      quantity: line.quantity,
      product: { id: asNumber(line.productId) },
      amounts: {
        price_without_tax: money(line.unitPriceMinor),
        total_discount: money(0),
        tax: tax(line.unitPriceMinor),
        total: money(priceOf(line) + vatOn(priceOf(line))),
      },
    })),
  };
}
