// `npm run bench:placement`. docs/performance.md has the method.
import { databaseUrl } from '@sanad/database';
import { eventually, NodeProcess } from '@sanad/testing';
import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { Pool } from 'pg';
import { type Arena, SANAD, withArena } from './contestants';
import { type Copied, copyRows } from './copy-orders';
import { flood, pace } from './load';
import { median, quantile, timed } from './measure';
import { type BusKind, HEADERS, Rig } from './stock/rig';
import { SECRET, type Webhook } from './workload';

const STORE = '1000001';
const ITEMS = Array.from({ length: 200 }, (_, at) => `item-${at}`);
const SIZES = [10_000, 100_000];
const WARM_UP = 500;
const PACED_SECONDS = 15;

const ORDER = 'md5(order_id || copy)';

const COPIED = {
  orders: {
    orders: { id: 'md5(id || copy)', snapshot: 'replace(snapshot::text, id, md5(id || copy))::json' },
    order_audit: { order_id: ORDER },
    placements: { order_id: ORDER },
    journal: { order_id: ORDER, id: 'gen_random_uuid()' },
    payment_operations: { order_id: ORDER, id: 'gen_random_uuid()' },
    outside_references: { order_id: ORDER, subject_id: ORDER, key: 'md5(key || copy)' },
  },
  inventory: { reservations: { order_id: ORDER, id: ORDER } },
};

function creates(count: number): Webhook[] {
  return Array.from({ length: count }, (_, at) => {
    const lines = [at, at * 7 + 1].map((pick) => ({
      item: ITEMS[pick % ITEMS.length],
      quantity: 1,
      unit_price: { amount: '57.50', currency: 'SAR' },
    }));
    const body = Buffer.from(JSON.stringify({ currency: 'SAR', lines, payment: { method: 'mada' } }));
    return { storeId: STORE, orderId: '', body, headers: { ...HEADERS, 'idempotency-key': randomUUID() } };
  });
}

class Shop {
  private readonly orders: Pool;
  private readonly url: string;

  constructor(
    private readonly rig: Rig,
    private readonly providerStopped: Promise<never>,
  ) {
    this.orders = new Pool({ connectionString: databaseUrl(rig.arena.databaseUrl, 'orders'), max: 1 });
    this.url = `${rig.url}/v1/stores/${STORE}/orders`;
  }

  close(): Promise<void> {
    return this.orders.end();
  }

  /** Orders a second, from the first create until the last is confirmed and captured. */
  async rate(count: number): Promise<number> {
    const load = creates(count);
    const millis = await timed(() => flood(this.url, load).then(() => this.finished()));
    await this.quiet();
    return count / (millis / 1000);
  }

  /** The milliseconds that each create took from when it was due, sorted. */
  async delays(perSecond: number): Promise<number[]> {
    const times = await pace(this.url, creates(Math.round(perSecond * PACED_SECONDS)), perSecond);
    await this.finished();
    await this.quiet();
    return times.map(({ dueAt, answeredAt }) => answeredAt - dueAt).sort((a, b) => a - b);
  }

  /** Copies the rows of orders that were really placed, under new ids. */
  async fillTo(size: number): Promise<void> {
    const [held] = (
      await this.orders.query<{ ids: string[] }>(
        `SELECT (array_agg(id ORDER BY id))[:${WARM_UP}] AS ids FROM orders WHERE id LIKE '%-%'`,
      )
    ).rows;
    const stored = await this.count('true');
    const copies = Math.ceil((size - stored) / WARM_UP);
    for (const [pool, tables] of [
      [this.orders, COPIED.orders],
      [this.rig.inventory, COPIED.inventory],
    ] as const) {
      for (const [table, changes] of Object.entries<Copied>(tables))
        await copyRows(pool, table, changes, held?.ids ?? [], [stored + 1, stored + copies]);
      await pool.query('VACUUM ANALYZE');
      await pool.query('CHECKPOINT');
    }
  }

  private async count(condition: string, table = 'orders'): Promise<number> {
    const { rows } = await this.orders.query<{ count: number }>(
      `SELECT count(*)::int FROM ${table} WHERE ${condition}`,
    );
    return rows[0]?.count ?? 0;
  }

  /** By indexes of the open work, so that looking costs the same at any size. */
  private async finished(): Promise<void> {
    const open = `state IN ('pending', 'unknown') AND provider IS NOT NULL`;
    while (
      (await this.count('waits_on IS NOT NULL', 'placements')) +
        (await this.count(open, 'payment_operations')) >
      0
    )
      await Promise.race([setTimeout(100), this.providerStopped]);
  }

  private async quiet(): Promise<void> {
    const wrong = await this.count(`(commercial, payment) <> ('confirmed', 'captured')`);
    if (wrong > 0) throw new Error(`${wrong} orders are not confirmed and captured`);
    await eventually(async () => {
      const status = await (await fetch(`${this.rig.url}/v1/status`, { headers: HEADERS })).text();
      if (/"(lag|pending)":[1-9]/.test(status)) throw new Error('Sanad is still at work');
    }, 300_000);
  }
}

function measure(arena: Arena, bus: BusKind, count: number, rounds: number): Promise<void> {
  return Rig.run(arena, bus, async (rig) => {
    await rig.addStore(STORE, ITEMS);
    const policy = JSON.stringify({ provider: 'reference', max_waiting: 100_000 });
    await fetch(`${rig.url}/v1/stores/${STORE}/placement-policy`, {
      method: 'PUT',
      headers: HEADERS,
      body: policy,
    });
    const over = bus === 'kafka' ? ['--kafka', arena.brokers.join()] : [];
    const provider = new NodeProcess([SANAD, 'provider', '--url', rig.url, ...over], {
      SANAD_ADMIN_KEY: SECRET,
    });
    const stopped = provider.exited.then(() =>
      Promise.reject(new Error(`The provider stopped: ${provider.stderr}`)),
    );
    stopped.catch(() => undefined); // It is stopped on purpose at the end.
    const shop = new Shop(rig, stopped);
    try {
      await shop.rate(2 * WARM_UP);
      let first: number | undefined;
      for (const size of SIZES) {
        await shop.fillTo(size);
        const rates = [];
        while (rates.length < rounds) rates.push(await shop.rate(count));
        const rate = median(rates);
        first ??= rate;
        const delays = await shop.delays(first / 2);
        const range = `${Math.min(...rates).toFixed(0)}–${Math.max(...rates).toFixed(0)}`;
        const percentiles = [0.5, 0.99].map((share) => `${quantile(delays, share).toFixed(0)} ms`);
        console.log(
          `| ${[bus, size, `${rate.toFixed(0)} (${range})`, (first / rate).toFixed(2), ...percentiles].join(' | ')} |`,
        );
      }
    } finally {
      await Promise.all([shop.close(), provider.stop()]);
    }
  });
}

const { values } = parseArgs({
  options: {
    orders: { type: 'string', default: '2000' },
    rounds: { type: 'string', default: '3' },
    bus: { type: 'string' },
  },
});
void withArena(async (arena) => {
  console.log('| Bus | Stored | Orders/s | Cost | Create p50 | Create p99 |\n|---|--:|--:|--:|--:|--:|');
  for (const bus of (['embedded', 'kafka'] as const).filter((item) => item === (values.bus ?? item)))
    await measure(arena, bus, Number(values.orders), Number(values.rounds));
});
