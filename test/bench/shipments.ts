// `npm run bench:shipments`. docs/performance.md has the method.
import { shipmentEvents } from '@sanad/contracts';
import { sallaHeaders } from '@sanad/salla';
import type { CarrierView } from '@sanad/shipments';
import { eventually, minutesLater } from '@sanad/testing';
import { createHmac } from 'node:crypto';
import { parseArgs } from 'node:util';
import { type Arena, type Entry, withArena, withContestant } from './contestants';
import { flood } from './load';
import { median, throughput, WARM_UP } from './measure';
import { Observer } from './observer';
import { SECRET, type Webhook, workload } from './workload';

const CARRIER_SECRET = SECRET.repeat(2);
const HEADERS = { authorization: `Bearer ${SECRET}`, 'content-type': 'application/json' };

type Bus = 'embedded' | 'kafka';
type Parcel = Pick<Webhook, 'orderId' | 'storeId'> & { id: number };

async function call<T>({ api }: Entry, method: string, path: string, body?: object): Promise<T> {
  const reply = await fetch(api + path, { method, headers: HEADERS, body: body && JSON.stringify(body) });
  if (!reply.ok) throw new Error(`${path}: ${await reply.text()}`);
  return (await reply.json()) as T;
}

/** So that no phase pays for what the one before has left. */
const drained = (entry: Entry): Promise<void> =>
  eventually(async () => {
    const status = JSON.stringify(await call(entry, 'GET', '/v1/status'));
    if (/"(lag|pending)":[1-9]/.test(status)) throw new Error('Sanad is still at work');
  }, 300_000);

function label({ id, orderId, storeId }: Parcel): Webhook {
  const made = { created_at: minutesLater(2), type: 'shipment', status: 'created', courier_name: 'سمسا' };
  const data = { id, order_id: orderId, shipping_number: `WB${id}`, ...made };
  const body = Buffer.from(
    JSON.stringify({ event: 'shipment.created', merchant: storeId, created_at: minutesLater(2), data }),
  );
  return { orderId, storeId, body, headers: sallaHeaders(body, 'signature', SECRET) };
}

function scan(
  { id, orderId, storeId }: Parcel,
  path: string | undefined,
  ScanType: string,
  minutes: number,
): Webhook {
  const Scans = [
    { ReferenceID: id, City: 'Riyadh', ScanType, ScanDateTime: minutesLater(minutes).slice(0, 19) },
  ];
  const body = Buffer.from(
    JSON.stringify([{ AWB: `WB${id}`, RecipientName: 'مستلم تجريبي', Scans }]).padEnd(1_024),
  );
  const headers = { 'x-signature': createHmac('sha256', CARRIER_SECRET).update(body).digest('hex') };
  return { orderId, storeId, path, body, headers };
}

function byApi({ id, orderId, storeId }: Parcel): Webhook {
  const body = Buffer.from(
    JSON.stringify({ source: 'driver', type: 'delivered', occurred_at: minutesLater(900) }),
  );
  return {
    orderId,
    storeId,
    path: `/v1/stores/${storeId}/shipments/${id}/observations`,
    body,
    headers: HEADERS,
  };
}

/** Order webhooks, carriers' webhooks and single API calls, each in a second. */
async function measure(entry: Entry, observer: Observer, webhooks: Webhook[]): Promise<number[]> {
  const paths = new Map<string, string | undefined>();
  for (const id of new Set(webhooks.map(({ storeId }) => storeId))) {
    await call(entry, 'POST', '/v1/stores', { id, name: id });
    const terms = { preset: 'smsa', timezone: 'UTC', secret: CARRIER_SECRET };
    paths.set(
      id,
      (await call<CarrierView>(entry, 'PUT', `/v1/stores/${id}/carriers/smsa`, terms)).webhook_path ??
        undefined,
    );
  }
  await drained(entry);
  const orders = await throughput(entry, webhooks);

  let expected = 0;
  const rateOf = async (url: string, load: Webhook[]): Promise<number> => {
    await drained(entry);
    const start = performance.now();
    await flood(url, load);
    return load.length / (((await observer.reached((expected += load.length))) - start) / 1000);
  };
  const parcels = [...new Map(webhooks.map((webhook) => [webhook.orderId, webhook])).values()].map(
    (webhook, at) => ({
      ...webhook,
      id: 7e8 + at,
    }),
  );
  const scans = (some: Parcel[], code: string, minutes: number): Webhook[] =>
    some.map((parcel) => scan(parcel, paths.get(parcel.storeId), code, minutes));
  const [warm, timed] = [parcels.slice(0, WARM_UP / 2), parcels.slice(WARM_UP / 2)];
  await rateOf(entry.url, parcels.map(label));
  await rateOf(entry.url, scans(warm, 'PU', 60));
  const carriers = await rateOf(entry.url, [...scans(timed, 'PU', 60), ...scans(timed, 'OD', 600)]);
  await rateOf(entry.api, warm.slice(0, 500).map(byApi));
  return [orders, carriers, await rateOf(entry.api, timed.slice(0, 4_000).map(byApi))];
}

const round = (arena: Arena, bus: Bus, webhooks: Webhook[]): Promise<number[]> =>
  withContestant({ program: 'sanad', bus }, arena, async (entry) => {
    const observer = await Observer.of(shipmentEvents, bus, arena);
    return measure(entry, observer, webhooks).finally(() => observer.stop());
  });

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: { webhooks: { type: 'string', default: '8000' }, rounds: { type: 'string', default: '3' } },
  });
  const webhooks = workload(WARM_UP + Number(values.webhooks));
  await withArena(async (arena) => {
    console.log(
      '| Bus | Order webhooks/s | Carrier webhooks/s | × orders | Single API calls/s | × orders |\n|---|--:|--:|--:|--:|--:|',
    );
    for (const bus of ['embedded', 'kafka'] as const) {
      const rounds: number[][] = [];
      while (rounds.length < Number(values.rounds)) rounds.push(await round(arena, bus, webhooks));
      const rate = (column: number): string => median(rounds.map((rates) => rates[column] ?? NaN)).toFixed(0);
      const ratio = (column: number): string => {
        const ratios = rounds.map((rates) => (rates[column] ?? NaN) / (rates[0] ?? NaN));
        return `${median(ratios).toFixed(2)} (${Math.min(...ratios).toFixed(2)}–${Math.max(...ratios).toFixed(2)})`;
      };
      console.log(`| ${[bus, rate(0), rate(1), ratio(1), rate(2), ratio(2)].join(' | ')} |`);
    }
  });
}

void main();
