import type { Stage, Store } from '@sanad/contracts';
import type { SystemStatus } from '@sanad/gateway';
import { type SampleLine, type SampleOrder, sampleWebhook, type WebhookSecurity } from '@sanad/salla';
import { resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { type ApiClient, ApiError } from './api-client';
import { postWebhook } from './post-webhook';

const STORE = { id: '1000001', name: 'متجر تجريبي' };
const SHUFFLED_ORDER = '3440000000000000017';

const DATES = {
  id: '11',
  productId: '9001',
  sku: 'DATES-1KG',
  name: 'تمر سكري ١ كجم',
  quantity: 2,
  unitPriceMinor: 4_500,
};
const COFFEE = {
  id: '12',
  productId: '9002',
  sku: 'COFFEE-250',
  name: 'قهوة خولانية',
  quantity: 1,
  unitPriceMinor: 6_250,
};

interface Story {
  id: string;
  paymentMethod: string;
  currency?: string;
  lines: SampleLine[];
  stages: Stage[];
  /** The order in which the stages' webhooks arrive, if not their own. */
  arrivals?: number[];
}

const STORIES: Story[] = [
  {
    id: '2001',
    paymentMethod: 'mada',
    lines: [DATES, COFFEE],
    stages: ['under_review', 'in_progress', 'shipped', 'delivered'],
  },
  { id: '2002', paymentMethod: 'cod', lines: [DATES], stages: ['under_review', 'in_progress'] },
  { id: '2003', paymentMethod: 'waiting', lines: [COFFEE], stages: ['payment_pending', 'canceled'] },
  { id: '2004', paymentMethod: 'credit_card', currency: 'KWD', lines: [COFFEE], stages: ['under_review'] },
  {
    id: SHUFFLED_ORDER,
    paymentMethod: 'apple_pay',
    lines: [DATES, COFFEE],
    stages: ['under_review', 'in_progress', 'shipped'],
    arrivals: [1, 0, 2, 2, 1],
  },
];

function webhooksOf(story: Story, position: number, connectedAt: string): Buffer[] {
  const { id, paymentMethod, currency = 'SAR', lines, stages } = story;
  const hoursAgo = (hours: number): string =>
    new Date(Date.parse(connectedAt) - hours * 3_600_000).toISOString();
  const age = 12 - position;
  const terms = {
    storeId: STORE.id,
    id,
    reference: `5000${position}`,
    placedAt: hoursAgo(age),
    paymentMethod,
    currency,
    lines,
  };
  const bodies = stages.map((stage, step) => {
    const order: SampleOrder = { ...terms, shippingMinor: 2_500, stage, updatedAt: hoursAgo(age - step) };
    return sampleWebhook(step === 0 ? 'order.created' : 'order.status.updated', order);
  });
  return story.arrivals?.flatMap((step) => bodies[step] ?? []) ?? bodies;
}

/** Sends sample orders through the real ingress, and waits for them. On a later start they are all repeats. */
export async function feedDemo(api: ApiClient, ingressUrl: string, security: WebhookSecurity): Promise<void> {
  const store = await api.call<Store>('POST', '/v1/stores', STORE).catch((error: unknown) => {
    if (!(error instanceof ApiError && error.status === 409)) throw error;
    return api.call<Store>('GET', `/v1/stores/${STORE.id}`);
  });
  for (const body of STORIES.flatMap((story, position) => webhooksOf(story, position, store.connected_at))) {
    await postWebhook(ingressUrl, body, security);
  }
  // The services are asked at slightly different moments, so one quiet look can miss a record between two of them.
  for (let quietLooks = 0, looks = 0; quietLooks < 2 && looks < 100; looks++) {
    await setTimeout(50);
    const { services } = await api.call<SystemStatus>('GET', '/v1/status');
    const quiet = services.every(
      (service) => 'outbox' in service && service.outbox.pending === 0 && !service.consumer?.lag,
    );
    quietLooks = quiet ? quietLooks + 1 : 0;
  }
}

const quoted = (path: string): string => `'${path.replaceAll("'", `'\\''`)}'`;

export function demoTour(url: string, keyPlace: string, data: string | undefined): string {
  const fromCheckout = process.env.npm_package_name === 'sanad';
  const sanad = (args: string): string =>
    `${fromCheckout ? 'npm run -s sanad --' : 'sanad'} ${args}${data ? ` --data ${quoted(resolve(data))}` : ''}`;
  const key = keyPlace.startsWith('$') ? keyPlace : `$(cat ${quoted(keyPlace)})`;
  const curl = `curl -H "Authorization: Bearer ${key}" ${url}/v1/stores/${STORE.id}`;
  return `The demo store ${STORE.id} has ${STORIES.length} orders. In another terminal, try:

  # The orders
  ${curl}/orders

  # One whose webhooks came twice and out of order: what Salla said, then what an ERP gets
  ${curl}/orders/${SHUFFLED_ORDER}/audit
  ${sanad(`events tail --order ${SHUFFLED_ORDER} --no-follow`)}

  # A payload of your own, and how things stand
  ${sanad('webhooks send order.json')}
  ${sanad('status')}

Ctrl-C stops everything.`;
}
