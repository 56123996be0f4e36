import { NodeProcess } from '@sanad/testing';
import autocannon from 'autocannon';
import { setTimeout } from 'node:timers/promises';
import { Client } from 'pg';
import { type Arena, withContestant } from '../contestants';
import { processorMs } from '../flash/usage';
import { creates, ITEMS, withShop } from '../fulfillment-shop';
import { flood, pace } from '../load';
import { caughtUp, median, percentiles, timed, WARM_UP } from '../measure';
import { reserveByHttp, SPREAD } from '../stock/reservations';
import { type BusKind, HEADERS, Rig } from '../stock/rig';
import { SECRET, workload } from '../workload';

/** What one round measured of one build. `cpuMs` is for each operation. */
export type Figures = Record<string, { value: number; cpuMs?: number }>;

const WEBHOOKS = { timed: 8_000, paced: 3_000, perSecond: 300 };
const ORDERS = { warmUp: 200, timed: 600 };
const READS = 4_000;
const RESERVATIONS = { warmUp: 2_000, timed: 6_000 };
const COUNT_LINES = 50_000;

/** Counts every process that the benchmark has started, until all of Sanad's consumers have caught up. */
async function withCpu(
  apiUrl: string,
  operations: number,
  run: () => Promise<number>,
): Promise<Figures[string]> {
  await caughtUp(apiUrl);
  const before = processorMs(process.pid).servers;
  const value = await run();
  await caughtUp(apiUrl);
  return { value, cpuMs: (processorMs(process.pid).servers - before) / operations };
}

/** Without dead rows, which autovacuum would make reusable. */
async function storedBytes(serverUrl: string): Promise<number> {
  const query = async <Row extends object>(database: string, ...statements: string[]): Promise<Row[]> => {
    const client = new Client(Object.assign(new URL(serverUrl), { pathname: `/${database}` }).href);
    await client.connect();
    let rows: Row[] = [];
    for (const sql of statements) ({ rows } = await client.query<Row>(sql));
    await client.end();
    return rows;
  };
  let bytes = 0;
  const databases = await query<{ datname: string }>(
    'postgres',
    `SELECT datname FROM pg_database WHERE datname LIKE 'sanad%'`,
  );
  for (const { datname } of databases) {
    const [size] = await query<{ bytes: string }>(
      datname,
      'VACUUM FULL',
      'SELECT sum(pg_total_relation_size(relid)) AS bytes FROM pg_stat_user_tables',
    );
    bytes += Number(size?.bytes);
  }
  return bytes;
}

function webhooks(arena: Arena, bus: BusKind): Promise<Figures> {
  const floodEnd = WARM_UP + WEBHOOKS.timed;
  const all = workload(floodEnd + WEBHOOKS.paced);
  return withContestant({ program: 'sanad', bus }, arena, async ({ url, api, observer }) => {
    if (!observer) throw new Error('Sanad has no observer');
    await flood(url, all.slice(0, WARM_UP));
    await observer.reached(WARM_UP);
    const rate = await withCpu(api, WEBHOOKS.timed, async () => {
      const start = performance.now();
      await flood(url, all.slice(WARM_UP, floodEnd));
      return WEBHOOKS.timed / (((await observer.reached(floodEnd)) - start) / 1000);
    });

    observer.seenAt.clear();
    const paced = all.slice(floodEnd);
    let delays: number[] = [];
    const p50 = await withCpu(api, paced.length, async () => {
      const sent = await pace(url, paced, WEBHOOKS.perSecond);
      await observer.reached(all.length);
      delays = paced.map(
        ({ orderId }, at) => (observer.seenAt.get(orderId)?.shift() ?? Infinity) - (sent[at]?.dueAt ?? 0),
      );
      return percentiles(delays)[0];
    });

    const orders = new Set(all.map(({ orderId }) => orderId)).size;
    // Kafka's own files are not counted, so only the embedded bus gives the whole figure.
    const disk: Figures =
      bus === 'embedded' ? { disk: { value: (await storedBytes(arena.databaseUrl)) / orders / 1000 } } : {};
    return { webhooks: rate, delayP50: p50, delayP99: { value: percentiles(delays)[1] }, ...disk };
  });
}

function orders(arena: Arena, bus: BusKind): Promise<Figures> {
  return Rig.run(arena, bus, (rig) =>
    withShop(rig, async (shop) => {
      await shop.round(ORDERS.warmUp);
      let commandDelays: number[] = [];
      const delivered = await withCpu(rig.url, ORDERS.timed, async () => {
        const { rate, delays } = await shop.round(ORDERS.timed);
        commandDelays = delays;
        return rate;
      });
      return { delivered, commandP99: { value: percentiles(commandDelays)[1] } };
    }),
  );
}

/** Gives the order's path, once its stock is reserved. */
async function placeOrder(rig: Rig, storeId: string): Promise<string> {
  const [{ body, headers } = {}] = creates(1);
  const reply = await fetch(`${rig.url}/v1/stores/${storeId}/orders`, {
    method: 'POST',
    headers,
    body: body?.toString(),
  });
  if (!reply.ok) throw new Error(await reply.text());
  const { id } = (await reply.json()) as { id: string };
  const isReserved = async (): Promise<boolean> => {
    const { rowCount } = await rig.inventory.query(
      'SELECT FROM reservations WHERE store_id = $1 AND order_id = $2',
      [storeId, id],
    );
    return rowCount === 1;
  };
  while (!(await isReserved())) await setTimeout(10);
  return `/v1/stores/${storeId}/orders/${id}`;
}

async function readOneByOne(url: string): Promise<number> {
  const start = performance.now();
  const result = await autocannon({ url, headers: HEADERS, connections: 1, amount: READS, sampleInt: 20 });
  if (result['2xx'] !== READS) throw new Error(`Only ${result['2xx']} of ${READS} reads succeeded`);
  return READS / ((performance.now() - start) / 1000);
}

async function statusMs({ arena, url }: Rig): Promise<number> {
  const times: number[] = [];
  while (times.length < 9)
    times.push(
      await timed(async () => {
        const command = new NodeProcess([arena.sanad, 'status', '--url', url], { SANAD_ADMIN_KEY: SECRET });
        if ((await command.exited) !== 0)
          throw new Error(`sanad status failed: ${command.stdout}${command.stderr}`);
      }),
    );
  return median(times);
}

function requests(arena: Arena, bus: BusKind): Promise<Figures> {
  return Rig.run(arena, bus, async (rig) => {
    await rig.addStore('1', [...new Set([...ITEMS, ...SPREAD])]);
    const orderUrl = rig.url + (await placeOrder(rig, '1'));
    await readOneByOne(orderUrl);
    const reads = await withCpu(rig.url, READS, () => readOneByOne(orderUrl));
    const status = { value: await statusMs(rig) };
    await reserveByHttp(rig, '1', SPREAD, RESERVATIONS.warmUp);
    const reservations = await withCpu(rig.url, RESERVATIONS.timed, () =>
      reserveByHttp(rig, '1', SPREAD, RESERVATIONS.timed),
    );
    return { reads, reservations, status };
  });
}

function fairness(arena: Arena, bus: BusKind): Promise<Figures> {
  return Rig.run(arena, bus, async (rig) => {
    await rig.addStore('1', ITEMS);
    await rig.addStore('2', ['item-0'], 1);
    const timeOrders = async (until: AbortSignal): Promise<number[]> => {
      const times = [];
      while (!until.aborted) {
        times.push(await timed(() => placeOrder(rig, '1')));
        await setTimeout(100);
      }
      return times;
    };
    const usual = median(await timeOrders(AbortSignal.timeout(4_000)));

    const counted = new AbortController();
    const lines = Array.from({ length: COUNT_LINES }, (_, at) => ({
      item: `item-${at}`,
      quantity: 1 + (at % 50),
    }));
    const count = rig.post('/v1/stores/2/stock/counts', { lines }).then((reply) => {
      if ((reply as { state: string }).state !== 'applied') throw new Error('The count was not applied');
      return caughtUp(rig.url);
    });
    const [times] = await Promise.all([timeOrders(counted.signal), count.finally(() => counted.abort())]);
    return {
      usualOrder: { value: usual },
      besideCount: { value: median(times) },
      slowestBesideCount: { value: Math.max(...times) },
    };
  });
}

export const SCENARIOS = { webhooks, orders, requests, fairness };
