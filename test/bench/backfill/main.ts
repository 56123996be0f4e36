// `npm run bench:backfill`. docs/performance.md has the method.
import { PAGE_SIZE } from '@sanad/salla';
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { HEAP_PROBE, peakMegabytes, quantile, retainedMegabytes } from '../measure';
import { Rig } from './rig';

/** The limit of Salla's largest plan, half of which is the lower lanes'. */
const LIMIT = 720;
const ALLOWANCE = LIMIT / 2;
const NO_LIMIT = 1_000_000;

const LIVE_EVERY_MS = 250;
const SMALL = { stores: 49, orders: 100, limit: 120, everyMs: 1_200 };

const ascending = (values: number[]): number[] => values.toSorted((a, b) => a - b);

/** One store's history, with live calls beside it. Each of those asks for an order that no store has. */
async function history(rig: Rig, orders: number): Promise<(string | number)[]> {
  const store = rig.addStore(1, orders, LIMIT);
  const sentAt = new Map<string, number>();
  const replies: Promise<unknown>[] = [];
  const live = setInterval(() => {
    if (rig.calls.length < 5) return;
    const path = `/orders/${sentAt.size + 1}`;
    sentAt.set(path, Date.now());
    replies.push(rig.api('POST', store, `${path}/refresh`));
  }, LIVE_EVERY_MS);
  const seconds = await rig.backfill(store).finally(() => clearInterval(live));
  await Promise.all(replies);

  const background = rig.calls.filter(({ path }) => !sentAt.has(path));
  const start = background[0]?.at ?? 0;
  const minutes = Math.floor(seconds / 60);
  const used = background.filter(({ at }) => at < start + minutes * 60_000 - 1_000).length;
  const waits = ascending(
    rig.calls.flatMap(({ path, at }) => (sentAt.has(path) ? at - (sentAt.get(path) ?? 0) : [])),
  );
  const listCalls = background.filter(({ path }) => path === '/orders').length;
  return [
    orders,
    seconds.toFixed(0),
    `${((100 * used) / (minutes * ALLOWANCE)).toFixed(1)}%`,
    rig.calls.filter(({ status }) => status === 429).length,
    `${listCalls} (${(listCalls / Math.ceil(orders / PAGE_SIZE)).toFixed(3)}×)`,
    `${quantile(waits, 0.5)} / ${quantile(waits, 0.99)} of ${waits.length}`,
    peakMegabytes(rig.sanad).toFixed(0),
  ];
}

/** The most megabytes that survive a garbage collection, while one store's history is read at full speed. */
async function retained(rig: Rig, orders: number): Promise<number> {
  await rig.backfill(rig.addStore(1, orders, NO_LIMIT));
  return Math.max(...retainedMegabytes(rig.sanad.stdout));
}

/** Seconds for each small store's history, as they install one after another for a minute. */
async function smallStores(rig: Rig, huge: { orders: number; limit: number } | null): Promise<number[]> {
  const stores = Array.from({ length: SMALL.stores }, (_, n) =>
    rig.addStore(n + 2, SMALL.orders, SMALL.limit),
  );
  if (huge) await rig.addStore(1, huge.orders, huge.limit).install();
  const seconds = stores.map((store, n) => setTimeout(n * SMALL.everyMs).then(() => rig.backfill(store)));
  return ascending(await Promise.all(seconds));
}

const row = (cells: (string | number)[]): void => console.log(`| ${cells.join(' | ')} |`);

async function main(): Promise<void> {
  const orders = Number(
    parseArgs({ options: { orders: { type: 'string', default: '100000' } } }).values.orders,
  );
  row(['orders', 'seconds', 'of the allowance', '429s', 'list calls', 'live wait ms, p50 / p99', 'peak MB']);
  for (const count of [orders / 10, orders]) row(await Rig.run((rig) => history(rig, count)));

  console.log();
  row(['orders', 'retained MB']);
  for (const count of [orders / 10, orders])
    row([count, (await Rig.run((rig) => retained(rig, count), HEAP_PROBE)).toFixed(0)]);

  console.log();
  row([`${SMALL.stores} small stores`, 'median s', 'slowest s', 'median × alone']);
  const alone = await Rig.run((rig) => smallStores(rig, null));
  const report = (name: string, seconds: number[]): void => {
    const figures = [
      quantile(seconds, 0.5),
      quantile(seconds, 1),
      quantile(seconds, 0.5) / quantile(alone, 0.5),
    ];
    row([name, ...figures.map((figure) => figure.toFixed(2))]);
  };
  report('alone', alone);
  for (const limit of [LIMIT, NO_LIMIT])
    report(
      `beside ${orders} orders at ${limit} a minute`,
      await Rig.run((rig) => smallStores(rig, { orders, limit })),
    );
  report('alone again', await Rig.run((rig) => smallStores(rig, null)));
}

void main();
