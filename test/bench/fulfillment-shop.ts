import { databaseUrl } from '@sanad/database';
import type { Page } from '@sanad/http';
import { eventually, NodeProcess } from '@sanad/testing';
import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { Pool } from 'pg';
import { flood } from './load';
import { timed } from './measure';
import { HEADERS, Rig } from './stock/rig';
import { SECRET, type Webhook } from './workload';

const STORE = '1000001';
export const ITEMS = Array.from({ length: 200 }, (_, at) => `item-${at}`);
const UNITS = 1_000_000;
const LINES = 2;
const COMMANDS_PER_SECOND = 20;
/** So many that a command seldom waits for the one before it on the same order. */
const COMMANDED_ORDERS = 200;
const STALL_MS = 120_000;

export function creates(count: number): Webhook[] {
  return Array.from({ length: count }, (_, at) => {
    const lines = [at, at * 7 + 1].map((pick) => ({
      item: ITEMS[pick % ITEMS.length],
      quantity: 1,
      unit_price: { amount: '57.50', currency: 'SAR' },
    }));
    const shipping_address = { city: 'الرياض', line: `شارع المثال ${at}` };
    const body = Buffer.from(
      JSON.stringify({ currency: 'SAR', lines, payment: { method: 'mada' }, shipping_address }),
    );
    return { storeId: STORE, orderId: '', body, headers: { ...HEADERS, 'idempotency-key': randomUUID() } };
  });
}

interface Commanded {
  id: string;
  version: number;
  isHeld: boolean;
  last?: Promise<unknown>;
}

/** A store whose orders are paid by the reference provider, and shipped by the reference warehouse. */
export class Shop {
  private readonly orders: Pool;
  private readonly url: string;
  private commanded: Commanded[] = [];
  private placed = 0;

  constructor(
    private readonly rig: Rig,
    private readonly partnerStopped: Promise<never>,
  ) {
    this.orders = new Pool({ connectionString: databaseUrl(rig.arena.databaseUrl, 'orders'), max: 1 });
    this.url = `${rig.url}/v1/stores/${STORE}`;
  }

  close(): Promise<void> {
    return this.orders.end();
  }

  /** The commanded orders are placed before the switch goes on, so that only the commands change them. */
  async open(): Promise<void> {
    await this.call('PUT', '/placement-policy', { provider: 'reference', max_waiting: 100_000 });
    await this.call('PUT', '/fulfillment-policy', { max_waiting: 100_000 });
    await flood(`${this.url}/orders`, creates(COMMANDED_ORDERS));
    await this.until(`payment = 'captured'`, COMMANDED_ORDERS);
    await this.call('PATCH', '', { automation: { fulfillment: true } });
    await this.quiet();
    const { rows } = await this.orders.query<Commanded>(
      'SELECT id, version::int, false AS "isHeld" FROM orders',
    );
    this.commanded = rows;
  }

  /** Orders a second, from the first create until the last is delivered, and the commands' delays meanwhile. */
  async round(count: number): Promise<{ rate: number; delays: number[] }> {
    const [load, over] = [creates(count), new AbortController()];
    this.placed += count;
    const [millis, delays] = await Promise.all([
      timed(() =>
        flood(`${this.url}/orders`, load).then(() => this.until(`shipping = 'delivered'`, this.placed)),
      ).finally(() => over.abort()),
      this.command(over.signal),
      this.carry(over.signal),
    ]);
    await this.quiet();
    await this.check();
    return { rate: count / (millis / 1000), delays };
  }

  /** Holds and releases at a steady rate. Gives the milliseconds that each took from when it was due. */
  async command(until: AbortSignal): Promise<number[]> {
    const [start, delays] = [performance.now(), [] as Promise<number>[]];
    for (let sent = 0; !until.aborted; sent++) {
      const dueAt = start + (sent * 1000) / COMMANDS_PER_SECOND;
      if (dueAt > performance.now()) await setTimeout(dueAt - performance.now());
      // Each order is met twice in 40 commands, so that even a short run has both kinds.
      const order = this.commanded[
        (Math.floor(sent / 40) * 20 + (sent % 20)) % COMMANDED_ORDERS
      ] as Commanded;
      const delay = this.toggle(order, order.last).then(() => performance.now() - dueAt);
      delay.catch(() => undefined); // It is awaited below.
      delays.push((order.last = delay));
    }
    return Promise.all(delays);
  }

  private async toggle(order: Commanded, earlier: Commanded['last']): Promise<void> {
    await earlier;
    const path = `/orders/${order.id}/${order.isHeld ? 'release' : 'hold'}`;
    const body = { expected_version: order.version, reason: 'A benchmark' };
    const { version, holds } = await this.call<{ version: number; holds: unknown[] }>('POST', path, body);
    if (holds.length > 0 === order.isHeld) throw new Error(`${path} changed nothing`);
    Object.assign(order, { version, isHeld: !order.isHeld });
  }

  /** A carrier that delivers each parcel as soon as it has left. */
  private async carry(until: AbortSignal): Promise<void> {
    while (!until.aborted) {
      const { data } = await this.call<Page<{ id: string }>>('GET', '/shipments?status=in_transit&limit=200');
      const occurred_at = new Date().toISOString();
      const observations = data.map(({ id }) => ({ shipment_id: id, type: 'delivered', occurred_at }));
      if (data.length > 0)
        await this.call('POST', '/shipping/observations', { source: 'carrier', observations });
      if (data.length < 200) await setTimeout(200);
    }
  }

  private async until(condition: string, wanted: number): Promise<void> {
    for (let [reached, changedAt] = [0, Date.now()]; reached < wanted;) {
      await Promise.race([setTimeout(100), this.partnerStopped]);
      const now = await this.count(condition);
      if (now !== reached) [reached, changedAt] = [now, Date.now()];
      if (Date.now() - changedAt > STALL_MS)
        throw new Error(`Only ${reached} of ${wanted} orders came to ${condition}`);
    }
  }

  /** Each order was paid for and shipped by one fulfillment, and its stock left the ledger once. */
  private async check(): Promise<void> {
    const { data } = await this.call<Page<{ on_hand: number }>>('GET', '/stock?limit=200');
    const counts = [
      await this.count(`(payment, fulfillment, shipping) = ('captured', 'fulfilled', 'delivered')`),
      await this.count('true', 'fulfillments'),
      data.reduce((gone, { on_hand }) => gone + UNITS - on_hand, 0) / LINES,
    ];
    if (counts.some((count) => count !== this.placed))
      throw new Error(
        `Of ${this.placed} orders, the finished, the fulfillments and the stock come to ${counts.join(', ')}`,
      );
  }

  private async count(condition: string, table = 'orders'): Promise<number> {
    const { rows } = await this.orders.query<{ count: number }>(
      `SELECT count(*)::int FROM ${table} WHERE ${condition}`,
    );
    return rows[0]?.count ?? 0;
  }

  private async call<T>(method: string, path: string, body?: object): Promise<T> {
    const reply = await fetch(this.url + path, {
      method,
      headers: HEADERS,
      body: body && JSON.stringify(body),
    });
    if (!reply.ok) throw new Error(`${path}: ${await reply.text()}`);
    return reply.json() as Promise<T>;
  }

  /** The services are asked at slightly different moments, so it takes two quiet looks. */
  private quiet(): Promise<void> {
    return eventually(async () => {
      for (const restMs of [300, 0]) {
        const status = await (await fetch(`${this.rig.url}/v1/status`, { headers: HEADERS })).text();
        if (/"(lag|pending)":[1-9]/.test(status)) throw new Error('Sanad is still at work');
        await setTimeout(restMs);
      }
    }, 300_000);
  }
}

export async function withShop<T>(rig: Rig, use: (shop: Shop) => Promise<T>): Promise<T> {
  await rig.addStore(STORE, ITEMS, UNITS);
  const over = ['--url', rig.url, ...(rig.bus === 'kafka' ? ['--kafka', rig.arena.brokers.join()] : [])];
  const partners = [['provider'], ['warehouse', '--location', 'main']].map(
    (args) => new NodeProcess([rig.arena.sanad, ...args, ...over], { SANAD_ADMIN_KEY: SECRET }),
  );
  const stopped = Promise.race(
    partners.map((partner) =>
      partner.exited.then(() => Promise.reject(new Error(`A partner stopped: ${partner.stderr}`))),
    ),
  );
  stopped.catch(() => undefined); // They are stopped on purpose at the end.
  const shop = new Shop(rig, stopped);
  try {
    await shop.open();
    return await use(shop);
  } finally {
    await Promise.all([shop.close(), ...partners.map((partner) => partner.stop())]);
  }
}
