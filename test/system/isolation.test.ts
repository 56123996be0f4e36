import { eventually, freshStoreId, sized } from '@sanad/testing';
import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { Client } from 'pg';
import { Depot } from '../support/depot';
import { Channel, sar } from '../support/placement';
import { TIMEOUT_MS, World } from '../support/salla';
import { ADMIN_KEY, send } from '../support/sanad';
import { basket, Shop } from '../support/stock';
import { WrongClock } from '../support/wrong-clock';

const THREE_HOURS = 3 * 3_600_000;

const clock = new WrongClock();
let world, sanad;
beforeAll(async () => {
  world = await World.start({
    pageCacheSeconds: 2,
    env: { SANAD_SWEEP_SECONDS: String(sized(4, 30)), ...clock.env },
  });
  ({ sanad } = world);
});

const setAside = async (shop) =>
  (await shop.all('/discrepancies')).filter(({ kind }) => kind === 'task_set_aside');

/** Makes every write of some rows fail, as a fault in Sanad's code would. Gives the way to end that. */
async function breaks(owner, table, condition, error = `EXCEPTION 'A planted fault'`) {
  const name = `fault_${freshStoreId()}`;
  await sanad.sql(
    owner,
    `CREATE FUNCTION ${name}() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE ${error}; END $$;
     CREATE TRIGGER ${name} BEFORE INSERT OR UPDATE ON ${table} FOR EACH ROW WHEN (${condition}) EXECUTE FUNCTION ${name}()`,
  );
  return () => sanad.sql(owner, `DROP FUNCTION ${name} CASCADE`);
}

describe('a task that keeps failing', () => {
  it.concurrent(
    'is an order whose event passes the size limit: it is set aside, and every queue goes on',
    async () => {
      const [depot, other] = [await Depot.ofChannel(sanad), await Depot.ofChannel(sanad)];
      const lines = [{ item: 'dates', name: 'A name', quantity: 1, unit_price: sar('50.00') }];
      const large = await depot.place({ lines, payment: { method: 'cod' } });
      await depot.gets(large, 'release');
      await sanad.settled();
      const key = [depot.id, large.id];
      // The stored status is out of date, so the clock has a new version to publish.
      const rename = (from, to) =>
        sanad.sql(
          'orders',
          `UPDATE orders SET due_at = now(), snapshot = replace(snapshot::text, $3, $4)::jsonb || '{"status": "pending"}'
           WHERE (store_id, id) = ($1, $2)`,
          [...key, from, to],
        );
      const longName = 'x'.repeat(900_000);
      await rename('A name', longName);

      await eventually(async () =>
        expect(await setAside(depot)).toMatchObject([
          { order_id: key[1], detail: expect.stringContaining('the limit is 900000') },
        ]),
      );
      // A silent warehouse's orders are queued, so only the fulfillment clock can send this one.
      await other.does('/fulfillment-policy', { silence_seconds: 1 }, 'PUT');
      await other.gets(await other.place({ payment: { method: 'cod' } }), 'release');
      await setTimeout(1_100);
      await other.place({ payment: { method: 'cod' } });
      await eventually(async () => expect(await other.waiting('main')).toHaveLength(2));

      expect((await sanad.statusOf('orders')).jobs).toContainEqual(
        expect.objectContaining({ name: 'fulfillment clock', state: 'running', set_aside: 1 }),
      );
      expect((await sanad.cli('status')).stdout).toMatch(/orders +fulfillment clock +running +1 +The record/);
      expect(await sanad.metrics()).toMatch(
        /sanad_job_tasks_set_aside{[^}]*name="fulfillment clock"[^}]*} 1/,
      );
      for (const command of ['hold', 'cancel'])
        expect(await depot.tells(large, command)).toMatchObject({
          status: 409,
          body: { code: 'record_too_large' },
        });

      await rename(longName, 'A name');
      await eventually(async () => expect(await setAside(depot)).toEqual([]));
    },
  );

  it.concurrent("is an order at the placement clock: the store's others still time out", async () => {
    const shop = await Channel.with(sanad, { policy: { max_age_seconds: 4 } });
    const bad = await shop.place();
    const repair = await breaks(
      'orders',
      'orders',
      `NEW.id = '${bad.id}' AND NEW.snapshot ->> 'status' = 'cancelled'`,
    );
    await shop.comesTo(await shop.place(), { status: 'cancelled' });
    await eventually(async () => expect(await setAside(shop)).toMatchObject([{ order_id: bad.id }]));
    await repair();
    await shop.comesTo(bad, { status: 'cancelled' });
  });

  it.concurrent("is an order under review: the store's others are still reviewed", async () => {
    const store = freshStoreId();
    for (const id of ['1', '2']) await sanad.postOrder({ storeId: store, id });
    for (const id of ['1', '2']) await sanad.order(store, id);
    const repair = await breaks(
      'orders',
      'salla_facts',
      `NEW.store_id = '${store}' AND NEW.order_id = '1' AND NEW.review_at IS DISTINCT FROM '2020-01-01'`,
    );
    await sanad.sql('orders', `UPDATE salla_facts SET review_at = '2020-01-01' WHERE store_id = $1`, [store]);
    const unreviewed = () =>
      sanad.sql(
        'orders',
        `SELECT order_id FROM salla_facts WHERE store_id = $1 AND review_at = '2020-01-01'`,
        [store],
      );
    await eventually(async () => expect(await unreviewed()).toEqual([{ order_id: '1' }]));
    await repair();
    await eventually(async () => expect(await unreviewed()).toEqual([]));
  });

  it.concurrent("is a reservation: the store's others still expire", async () => {
    const shop = await (await Shop.open(sanad)).stock({ dates: 10 });
    const reserve = () => shop.does('/reservations', { lines: basket({ dates: 2 }), ttl_seconds: 600 });
    const [bad] = [await reserve(), await reserve()];
    const repair = await breaks(
      'inventory',
      'reservations',
      `NEW.id = '${bad.id}' AND NEW.state = 'expired'`,
    );
    await sanad.sql('inventory', 'UPDATE reservations SET expires_at = now() WHERE store_id = $1', [shop.id]);
    await shop.reaches('dates', { available: 8 });
    await eventually(async () =>
      expect(await setAside(shop)).toMatchObject([{ subject: `reservation:${bad.id}:job:inventory.expiry` }]),
    );
    await repair();
    await shop.reaches('dates', { available: 10 });
  });
});

it('trusts no time that was stored while the clock ran three hours ahead, and names the clock', async () => {
  const shop = await (await Shop.open(sanad)).stock({ dates: 10 });
  const count = (quantity) => shop.does('/stock/counts', { lines: basket({ dates: quantity }) });
  await shop.does('/reservations', { lines: basket({ dates: 1 }), ttl_seconds: 600 });
  const store = await world.connect(world.addStore());
  const channel = await Channel.with(sanad, { policy: { max_age_seconds: 6 } });
  let unpaid;
  clock.set(THREE_HOURS);
  try {
    await eventually(async () =>
      expect(Date.parse((await count(9)).as_of)).toBeGreaterThan(Date.now() + THREE_HOURS / 2),
    );
    await shop.move('dates', 2);
    unpaid = await channel.place();
    // Longer than the time between two sweeps.
    await setTimeout(sized(4_500, 31_000));
  } finally {
    clock.set(0);
  }
  await setTimeout(50);

  expect(await count(7)).toMatchObject({ state: 'applied' });
  expect(await shop.level('dates')).toMatchObject({ on_hand: 7, available: 6 });
  world.simulator.webhooks.mishaps.dropped = 1;
  const unannounced = store.place();
  await sanad.order(store.id, String(unannounced.id));
  await eventually(async () => {
    expect(await sanad.all('/v1/discrepancies')).toContainEqual(
      expect.objectContaining({
        kind: 'clock_wrong',
        detail: "Sanad's clock was 180 min ahead, and has been corrected",
      }),
    );
    expect(
      await sanad.sql('inventory', `SELECT FROM movements WHERE recorded_at > now() + interval '1 minute'`),
    ).toEqual([]);
  });
  await shop.reconciles();
  await channel.comesTo(unpaid, { status: 'cancelled' });
  // Every service's rules ran without an error.
  expect(sanad.process.stderr).not.toContain('"job":"clock"');
  await store.uninstall();
});

it('is not ready on any port while the disk is full, and is ready again afterwards', async () => {
  const readiness = () =>
    Promise.all(
      [sanad.url, sanad.ingressUrl].map(async (url) => (await send(`${url}/health/ready`, {})).status),
    );
  const shop = await Shop.open(sanad);
  const repairs = [
    await breaks('gateway', 'keys', 'true', 'disk_full'),
    await breaks('ingress', 'deliveries', 'true', 'disk_full'),
  ];
  try {
    expect((await shop.send('/keys', { name: 'A', role: 'viewer' })).status).toBe(503);
    await expect(sanad.postOrder({ storeId: shop.id, id: '1' })).rejects.toThrow('503');
    expect(await readiness()).toEqual([503, 503]);
    expect(await sanad.statusOf('ingress')).toMatchObject({
      ready: false,
      unready: "The database's disk is full",
    });
  } finally {
    for (const repair of repairs) await repair();
  }
  await eventually(async () => expect(await readiness()).toEqual([200, 200]));
});

it(
  'makes only trial calls while Salla resets the connections of every store, and then catches up',
  async () => {
    const stores = Array.from({ length: sized(12, 500) }, () => world.addStore());
    for (const store of stores) {
      const { access_token, refresh_token } = store.grant();
      const body = { id: store.id, name: 'A', access_token, refresh_token, sole_holder: true };
      expect((await sanad.api('/v1/stores', { method: 'POST', body })).status).toBe(201);
    }
    const countIn = async (owner, rows) => (await sanad.sql(owner, `SELECT FROM ${rows}`)).length;
    await eventually(
      async () => expect(await countIn('stores', `stores WHERE state = 'checking'`)).toBe(0),
      TIMEOUT_MS,
    );

    const [{ beforeCall }, startedAt] = [world.simulator, performance.now()];
    let calls = 0;
    world.simulator.beforeCall = () => (calls++, 'reply_lost');
    try {
      await sanad.sql('orders', 'UPDATE payment_sweeps SET due_at = now()');
      await setTimeout(sized(6_000, 30_000));
      // One for each job of each store that was under way when the outage began, and then the trials.
      const seconds = (performance.now() - startedAt) / 1000;
      expect(calls).toBeLessThan(4 * stores.length + 20 + 1.5 * seconds);
      await eventually(async () =>
        expect(await sanad.metrics()).toMatch(/^sanad_salla_outage_seconds\S* (?!0$)/m),
      );
    } finally {
      world.simulator.beforeCall = beforeCall;
    }
    await eventually(async () => expect(await sanad.metrics()).toMatch(/^sanad_salla_outage_seconds\S* 0$/m));
    await eventually(
      async () => expect(await countIn('orders', 'payment_sweeps WHERE due_at <= now()')).toBe(0),
      TIMEOUT_MS,
    );
  },
  sized(120_000, 1_800_000),
);

it('on SIGTERM closes half-sent requests on every port at once, and finishes the one that it is handling', async () => {
  const shop = await Shop.open(sanad);
  const halves = [
    'POST /v1/stores HTTP/1.1\r\nhost: sanad\r\n',
    `POST /v1/stores HTTP/1.1\r\nhost: sanad\r\nauthorization: Bearer ${ADMIN_KEY}\r\ncontent-type: application/json\r\ncontent-length: 99\r\n\r\n{`,
  ];
  const opened = (url) =>
    Promise.all(
      halves.map(async (half) => {
        const socket = connect(Number(new URL(url).port), '127.0.0.1').on('error', () => undefined);
        await once(socket, 'connect');
        socket.write(url === sanad.url ? half : half.replace('/v1/stores', '/webhooks/salla'));
        return socket.resume();
      }),
    );
  const blocker = new Client(sanad.databaseUrl('gateway'));
  await blocker.connect();
  await blocker.query('BEGIN; LOCK keys IN SHARE MODE');
  const handled = shop.send('/keys', { name: 'A', role: 'viewer' });
  await eventually(async () =>
    expect(
      await sanad.sql(
        'gateway',
        `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`,
      ),
    ).not.toEqual([]),
  );
  const [atGateway, atIngress] = [await opened(sanad.url), await opened(sanad.ingressUrl)];
  const closed = (sockets) =>
    Promise.all(sockets.map((socket) => new Promise((resolve) => socket.once('close', resolve))));
  const [gatewayClosed, ingressClosed] = [closed(atGateway), closed(atIngress)];

  const stopped = sanad.process.stop();
  // The request is still waiting for its lock, so these were not closed by the end of the process.
  await gatewayClosed;
  await blocker.end();
  expect((await handled).status).toBe(201);
  await Promise.all([ingressClosed, stopped]);
  expect(sanad.process.stderr).not.toContain('did not stop in time');
});
