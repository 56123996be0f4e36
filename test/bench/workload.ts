import { sallaHeaders, sampleWebhook } from '@sanad/salla';
import { anOrder, minutesLater } from '@sanad/testing';

export const SECRET = 'benchmark';
export const BODY_BYTES = 6_144;

/** An order's update follows its creation by this many webhooks. */
const BLOCK = 500;

export interface Webhook {
  orderId: string;
  storeId: string;
  /** If it is not the URL's own. */
  path?: string;
  body: Buffer;
  headers: Record<string, string>;
}

const LINES = ['11', '12', '13'].map((id) => ({
  id,
  productId: `9${id}`,
  sku: `SKU-${id}`,
  name: 'تمر سكري فاخر',
  quantity: 2,
  unitPriceMinor: 4_550,
}));

/** Most of a real payload is fields that nobody reads. They are small and nested, since one long string would flatter a parser. */
const UNREAD = Array.from({ length: 19 }, (_, n) => ({
  id: 1_613_751_134 + n,
  name: 'إضافات للمنتج',
  type: 'radio',
  url: `https://store.example/products/${n}`,
  value: { id: 1_001_838_574, price: { amount: 17.25, currency: 'SAR' }, note: null, active: true },
}));

function webhook(index: number): Webhook {
  const isUpdate = Math.floor(index / BLOCK) % 2 === 1;
  const serial = Math.floor(index / (2 * BLOCK)) * BLOCK + (index % BLOCK);
  // Salla's ids do not grow with time.
  const id = String(3_440_000_000_000_000_000n + ((BigInt(serial) * 2_654_435_761n) % 4_294_967_296n));
  const order = {
    ...anOrder({ id, reference: String(100_000 + serial), lines: LINES }),
    storeId: String(1_000 + (serial % 20)),
  };
  const state = isUpdate ? { ...order, stage: 'in_progress' as const, updatedAt: minutesLater(1) } : order;
  // Only the creation has the reference, so it still makes a version if its update overtakes it.
  const json = isUpdate
    ? sampleWebhook('order.updated', state, { options: UNREAD, reference_id: null })
    : sampleWebhook('order.created', state, { options: UNREAD });
  const body = Buffer.concat([json, Buffer.alloc(BODY_BYTES - json.length, ' ')]);
  return { orderId: id, storeId: order.storeId, body, headers: sallaHeaders(body, 'signature', SECRET) };
}

/** Distinct signed webhooks: half create an order of three lines, and half change one. */
export const workload = (count: number): Webhook[] =>
  Array.from({ length: count }, (_, index) => webhook(index));
