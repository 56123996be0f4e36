import { sallaHeaders, sampleWebhook } from '@sanad/salla';
import { Random } from '@sanad/salla-simulator';
import { anOrder } from '@sanad/testing';
import { DAY_MS } from '@sanad/time';
import { flood } from '../load';
import { caughtUp } from '../measure';
import { HEADERS } from '../stock/rig';
import { SECRET, type Webhook } from '../workload';

export const STORE = '1000001';
export const MONTH = { month: '2026-03', from: '2026-03-01', to: '2026-03-31' };

const START = Date.parse('2026-03-01T00:00:00+03:00');
const WEBHOOKS_AT_ONCE = 10_000;
const REFUND_EVERY = 100;

// Salla's ids do not grow with time.
const idOf = (serial: number): string =>
  String(1_000_000_000n + ((BigInt(serial) * 2_654_435_761n) % 4_294_967_296n));

/** A delivered order of one to four lines. A third are paid at the door. */
function webhookOf(serial: number, count: number, random: Random): Webhook {
  const placedAt = new Date(START + Math.floor((serial / count) * 30 * 86_400) * 1000);
  const lines = Array.from({ length: 1 + random.below(4) }, (_unused, at) => {
    const product = random.below(500);
    const labels = {
      productId: String(9_000 + product),
      sku: `SKU-${product}`,
      name: `تمر سكري فاخر ${product}`,
    };
    return {
      id: String(serial * 10 + at + 1),
      ...labels,
      quantity: 1 + random.below(3),
      unitPriceMinor: 1_000 + product * 37,
    };
  });
  const order = {
    ...anOrder({ storeId: STORE, id: idOf(serial), reference: String(100_000 + serial), lines }),
    placedAt: placedAt.toISOString(),
    updatedAt: new Date(placedAt.getTime() + DAY_MS / 2).toISOString(),
    stage: 'delivered' as const,
    paymentMethod: serial % 3 === 1 ? 'cod' : 'mada',
  };
  const body = sampleWebhook('order.updated', order);
  return { orderId: order.id, storeId: STORE, body, headers: sallaHeaders(body, 'signature', SECRET) };
}

async function post(url: string, body: object): Promise<void> {
  const reply = await fetch(url, { method: 'POST', headers: HEADERS, body: JSON.stringify(body) });
  if (!reply.ok) throw new Error(`${url} answered ${await reply.text()}`);
}

/** Gives a Sanad a store with a month of orders, and a recorded refund for one in a hundred. */
export async function fillMonth(apiUrl: string, webhookUrl: string, count: number): Promise<void> {
  await post(`${apiUrl}/v1/stores`, { id: STORE, name: 'Benchmark' });
  const random = new Random('books');
  for (let first = 0; first < count; first += WEBHOOKS_AT_ONCE) {
    const length = Math.min(WEBHOOKS_AT_ONCE, count - first);
    await flood(
      webhookUrl,
      Array.from({ length }, (_unused, at) => webhookOf(first + at, count, random)),
    );
  }
  await caughtUp(apiUrl);
  for (let serial = 0; serial < count; serial += REFUND_EVERY)
    await post(`${apiUrl}/v1/stores/${STORE}/orders/${idOf(serial)}/refunds`, {
      reason: 'It came late',
      amount: { amount: '11.50', currency: 'SAR' },
      paid: { reference: `R-${serial}`, paid_at: '2026-03-31T12:00:00Z' },
    });
  await caughtUp(apiUrl);
}
