// `npm run bench:reconcile`. docs/performance.md has the method.
import { databaseUrl } from '@sanad/database';
import { freePort, startLocalPostgres } from '@sanad/local-servers';
import type { Run } from '@sanad/reconciliation';
import { CATALOGUE, Random, SallaSimulator, type SimulatedStore } from '@sanad/salla-simulator';
import { eventually, NodeProcess } from '@sanad/testing';
import { DAY_MS } from '@sanad/time';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { Pool } from 'pg';
import { SANAD } from './contestants';
import { type Copied, copyRows } from './copy-orders';
import { median, quantile, retainedMegabytes, timed } from './measure';
import { HEADERS } from './stock/rig';
import { SECRET } from './workload';

const STORE = '1000001';
const REAL_ORDERS = 600;
const FIRST_COPY = 10_000;
const REQUESTS = 300;
const CHANGED = [100, 1_000];
const TIMEOUT_MS = 600_000;

const copied = (column: string): string => `copy || ${column}`;
const renamed = (json: string, ...columns: string[]): string =>
  `${columns.reduce((text, column) => `replace(${text}, '"' || ${column} || '"', '"' || ${copied(column)} || '"')`, `${json}::text`)}::json`;
const EARLIER = `(copy - ${FIRST_COPY - 1}) * interval '12 hours'`;
const ORDER = { order_id: copied('order_id') };

const COPIED: Record<string, Record<string, Copied>> = {
  orders: {
    orders: {
      id: copied('id'),
      reference: copied('reference'),
      snapshot: renamed('snapshot', 'id', 'reference'),
      listed_at: `listed_at - ${EARLIER}`,
    },
    order_audit: ORDER,
    journal: { ...ORDER, id: 'gen_random_uuid()' },
    parcels: { ...ORDER, id: copied('id') },
    outside_references: { ...ORDER, id: copied('id'), key: copied('key') },
  },
  inventory: { order_stock: ORDER },
  shipments: {
    shipments: {
      ...ORDER,
      id: copied('id'),
      snapshot: renamed('snapshot', 'id', 'order_id'),
      due_at: 'NULL::timestamptz',
    },
  },
};

interface Original {
  id: string;
  reference: string;
  waybill: string | null;
}

/** A Sanad with its default settings, and one store of a given size. */
class Shop {
  originals: Original[] = [];
  copies = 0;

  private constructor(
    private readonly process: NodeProcess,
    private readonly simulator: SallaSimulator,
    private readonly store: SimulatedStore,
    private readonly url: string,
    private readonly serverUrl: string,
  ) {}

  static async start(folder: string, serverUrl: string): Promise<Shop> {
    const [simulator, port] = [new SallaSimulator(), String(await freePort())];
    simulator.sendWebhooksTo({ url: `http://127.0.0.1:${port}/webhooks/salla`, secret: SECRET });
    const probe = ['--expose-gc', '--require', join(__dirname, 'heap-probe-on-signal.js')];
    const process = new NodeProcess(
      [...probe, SANAD, 'up', '--data', folder, '--port', '0', '--ingress-port', port],
      {
        ...{ DATABASE_URL: serverUrl, SALLA_API_URL: (await simulator.listen()).apiUrl },
        ...{ SALLA_WEBHOOK_SECRET: SECRET, SANAD_ADMIN_KEY: SECRET },
      },
    );
    const store = simulator.addStore({ id: STORE, callsPerMinute: 1_000_000 });
    return new Shop(process, simulator, store, await process.ready(), serverUrl);
  }

  async stop(): Promise<void> {
    await this.process.stop();
    await this.simulator.close();
  }

  async call<T>(path: string, body?: object): Promise<T> {
    const init = body ? { method: 'POST', body: JSON.stringify(body) } : {};
    const reply = await fetch(`${this.url}/v1/stores/${STORE}${path}`, { headers: HEADERS, ...init });
    if (!reply.ok) throw new Error(`${path}: ${await reply.text()}`);
    return (await reply.json()) as T;
  }

  /** Reads a real history from the simulator, and then copies its closed orders. Gives how many it then holds. */
  async fillTo(size: number): Promise<number> {
    const { store } = this;
    for (const product of CATALOGUE)
      for (const { id } of store.branches) store.stock.set(product, id, 100_000);
    store.addHistory(REAL_ORDERS, Date.now() - 80 * DAY_MS, Date.now());
    await store.install();
    await eventually(async () => {
      const [{ count } = { count: 0 }] = await this.sql<{ count: number }>(
        'orders',
        `SELECT count(*)::int FROM orders WHERE snapshot ->> 'complete' = 'true'`,
      );
      if (count < REAL_ORDERS) throw new Error('The history is still being read');
    }, TIMEOUT_MS);
    // Salla does not have the copies, so Sanad must not ask it.
    await store.uninstall();
    await this.quiet();
    this.originals = await this.sql<Original>(
      'orders',
      `SELECT id, reference, (SELECT min(key) FROM outside_references WHERE order_id = orders.id AND type = 'waybill') AS waybill
       FROM orders WHERE snapshot ->> 'activity' = 'closed'`,
    );
    const ids = this.originals.map(({ id }) => id);
    this.copies = Math.ceil((size - REAL_ORDERS) / ids.length);
    await Promise.all(
      Object.entries(COPIED).map(([owner, tables]) =>
        this.withPool(owner, async (pool) => {
          for (const [table, changes] of Object.entries(tables))
            await copyRows(pool, table, changes, ids, [FIRST_COPY, FIRST_COPY + this.copies - 1]);
          await pool.query('VACUUM ANALYZE');
        }),
      ),
    );
    await this.sql('orders', 'CHECKPOINT');
    await this.run('changed');
    return REAL_ORDERS + this.copies * ids.length;
  }

  /** A stored order, with the names that its copy has. */
  pick(random: Random): Original {
    const { id, reference, waybill } = random.pick(this.originals.filter((original) => original.waybill));
    const copy = FIRST_COPY + random.below(this.copies);
    return { id: `${copy}${id}`, reference: `${copy}${reference}`, waybill: `${copy}${String(waybill)}` };
  }

  async place(count: number): Promise<void> {
    for (let placed = 1; placed <= count; placed++) {
      this.store.place();
      if (placed % 50 === 0) await this.simulator.webhooks.settled();
    }
    await this.quiet();
  }

  /** The seconds that it compared for. It fails unless it ends with nothing found across the services. */
  async run(scope: Run['scope']): Promise<{ seconds: number; compared: number; megabytes: number }> {
    const printed = this.process.stdout.length;
    let run = await this.call<Run>('/reconciliations', { scope });
    while (!run.finished_at) {
      await setTimeout(250);
      run = await this.call(`/reconciliations/${run.id}`);
    }
    const { data } = await this.call<{ data: object[] }>('/discrepancies?owner=reconciliation');
    if (run.state !== 'completed' || data.length > 0)
      throw new Error(`The run went wrong: ${JSON.stringify([run, data[0]])}`);
    const retained = retainedMegabytes(this.process.stdout.slice(printed));
    const seconds = (Date.parse(String(run.compared_at)) - Date.parse(String(run.requested_at))) / 1000;
    return { seconds, compared: run.compared, megabytes: Math.max(...retained) };
  }

  /** Its collections would show in the reads' times. */
  startProbe(): void {
    if (this.process.pid) process.kill(this.process.pid, 'SIGUSR2');
  }

  private async quiet(): Promise<void> {
    await this.simulator.webhooks.settled();
    for (let inARow = 0; inARow < 3;) {
      await setTimeout(200);
      const status = await (await fetch(`${this.url}/v1/status`, { headers: HEADERS })).text();
      inARow = /"(lag|pending)":[1-9]/.test(status) ? 0 : inARow + 1;
    }
  }

  private sql<Row extends object>(owner: string, text: string): Promise<Row[]> {
    return this.withPool(owner, async (pool) => (await pool.query<Row>(text)).rows);
  }

  private withPool<T>(owner: string, use: (pool: Pool) => Promise<T>): Promise<T> {
    const pool = new Pool({ connectionString: databaseUrl(this.serverUrl, owner), max: 1 });
    return use(pool).finally(() => pool.end());
  }
}

const READS: Record<string, (order: Original) => string> = {
  'List, newest first': () => '/orders',
  'List, a common state': () => '/orders?commercial=cancelled',
  'List, a state that none has': () => '/orders?return=inspected',
  'Search by reference': ({ reference }) => `/orders?reference=${reference}`,
  'Search by tracking number': ({ waybill }) => `/references?id=${String(waybill)}`,
  'Explanation by id': ({ id }) => `/orders/${id}/explanation`,
  'Explanation by tracking number': ({ waybill }) => `/orders/${String(waybill)}/explanation`,
};

const printRow = (...cells: (string | number)[]): void => console.log(`| ${cells.join(' | ')} |`);

/** The shops take turns, a request at a time, so that the machine's drift falls on both alike. */
async function compareReads(shops: Shop[]): Promise<void> {
  const random = new Random(1);
  console.log('\n| Read | p95, small | p95, large | Ratio |\n|---|--:|--:|--:|');
  for (const [name, pathOf] of Object.entries(READS)) {
    const times = shops.map((): number[] => []);
    for (let sent = -REQUESTS / 3; sent < REQUESTS; sent++)
      for (const [at, shop] of shops.entries()) {
        const path = pathOf(shop.pick(random));
        const millis = await timed(() => shop.call(path));
        if (sent >= 0) times[at]?.push(millis);
      }
    const [small = NaN, large = NaN] = times.map((context) =>
      quantile(
        context.sort((a, b) => a - b),
        0.95,
      ),
    );
    printRow(name, `${small.toFixed(1)} ms`, `${large.toFixed(1)} ms`, (large / small).toFixed(2));
  }
}

async function compareRuns(shops: Shop[], sizes: number[]): Promise<void> {
  console.log(
    '\n| Run | Stored | Compared | Seconds | µs for each | Retained heap |\n|---|--:|--:|--:|--:|--:|',
  );
  const print = (name: string, at: number, runs: Awaited<ReturnType<Shop['run']>>[]): void => {
    const [seconds, compared] = [
      median(runs.map((run) => run.seconds)),
      median(runs.map((run) => run.compared)),
    ];
    const megabytes = Math.max(...runs.map((run) => run.megabytes));
    printRow(
      name,
      sizes[at] ?? '',
      compared,
      seconds.toFixed(2),
      ((seconds * 1e6) / compared).toFixed(0),
      megabytes > 0 ? `${megabytes.toFixed(0)} MB` : '',
    );
  };
  for (const count of CHANGED) {
    const runs = shops.map((): Awaited<ReturnType<Shop['run']>>[] => []);
    for (let round = 0; round < 3; round++)
      for (const [at, shop] of shops.entries()) {
        await shop.place(count);
        runs[at]?.push(await shop.run('changed'));
      }
    for (const [at, context] of runs.entries()) print('Routine', at, context);
  }
  for (const [at, shop] of shops.entries()) {
    shop.startProbe();
    const runs = [];
    for (let round = 0; round < (at === 0 ? 3 : 1); round++) runs.push(await shop.run('full'));
    print('Full', at, runs);
  }
}

async function main(): Promise<void> {
  const { values } = parseArgs({ options: { large: { type: 'string', default: '1000000' } } });
  const folder = mkdtempSync(join(tmpdir(), 'sanad-bench-'));
  const postgres = await startLocalPostgres(folder);
  const shops: Shop[] = [];
  try {
    const sizes = [];
    for (const [name, size] of Object.entries({ small: 10_000, large: Number(values.large) })) {
      const url = Object.assign(new URL(postgres.url), { pathname: `/${name}` });
      const shop = await Shop.start(join(folder, name), url.href);
      shops.push(shop);
      sizes.push(await shop.fillTo(size));
    }
    await compareReads(shops);
    await compareRuns(shops, sizes);
  } finally {
    await Promise.all(shops.map((shop) => shop.stop()));
    await postgres.stop();
    rmSync(folder, { recursive: true, force: true });
  }
}

void main();
