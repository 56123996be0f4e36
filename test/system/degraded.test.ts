import { eventually, sized } from '@sanad/testing';
import { crashAt, expectReached, tally } from '../support/crashes';
import { itAtLength } from '../support/long';
import { Channel, sar } from '../support/placement';
import { testPort } from '../support/ports';
import { launch, Sanad } from '../support/sanad';

const CAP = sized(20, 400);
const PACE = sized(3, 40);
const POLICY = { max_waiting: CAP, silence_seconds: 1, drain_per_second: PACE, retry_seconds: 1 };

const sanad = new Sanad('embedded', { SANAD_INTERNAL_KEY: 'internal', SANAD_PROVIDER_TIMEOUT_SECONDS: '2' });
const processes = {};

async function serve(service) {
  const { port } = new URL(sanad.env[`SANAD_${service.toUpperCase()}_URL`]);
  processes[service] = launch(['serve', service, '--bus', 'embedded', '--port', port], sanad.env);
  return processes[service].ready();
}

/** Each service that placement needs is a process of its own, so that one can be killed. */
beforeAll(async () => {
  for (const service of [
    'ingress',
    'shipments',
    'inventory',
    'backfill',
    'stores',
    'orders',
    'egress',
    'accounting',
    'reconciliation',
    'gateway',
  ])
    sanad.env[`SANAD_${service.toUpperCase()}_URL`] = `http://127.0.0.1:${await testPort()}`;
  [sanad.url] = await Promise.all(['gateway', 'stores', 'orders', 'inventory'].map(serve));
}, 180_000);

const statusesIn = async (shop) => tally((await shop.all('/orders')).map(({ status }) => status));
const comesToHave = (shop, statuses) =>
  eventually(async () => expect(await statusesIn(shop)).toEqual(statuses), sized(90_000, 600_000));

const isIn = (shop, peer, mode) =>
  eventually(async () =>
    expect((await shop.get('/placement')).peers).toContainEqual(expect.objectContaining({ peer, mode })),
  );

/** One order finds the peer silent, and then twice the cap come at once. */
async function flood(shop, peer) {
  await shop.place();
  await isIn(shop, peer, 'degraded');
  const replies = await Promise.all(Array.from({ length: 2 * CAP }, () => shop.asks()));
  return tally(replies.map(({ status, body }) => (status === 201 ? body.states.commercial : body.code)));
}

async function expectPaced(shop) {
  const turns = await sanad.sql(
    'orders',
    `SELECT count(*)::int AS orders FROM placements WHERE store_id = $1 GROUP BY placement #>> '{steps,0,asked_at}'`,
    [shop.id],
  );
  // Probes take one order a second while inventory starts, so on a slow machine no turn need be full.
  expect(Math.max(...turns.map(({ orders }) => orders))).toBeLessThanOrEqual(PACE);
  expect(turns.length).toBeGreaterThan(2);
}

it('with inventory killed, promises nothing, holds its caps, and drains what is still good', async () => {
  const shop = await Channel.with(sanad, { units: 2 * (CAP - 2), policy: POLICY });
  const brief = await Channel.with(sanad, { policy: { ...POLICY, max_age_seconds: 2 } });
  const holding = await Channel.with(sanad, {
    policy: { ...POLICY, max_waiting: 1, max_age_seconds: 2, past_cap: 'hold' },
  });
  for (const channel of [shop, brief, holding]) channel.startProvider();
  await processes.inventory.stop('SIGKILL');

  expect(await flood(shop, 'inventory')).toEqual({ pending: CAP - 1, backlog_full: CAP + 1 });
  const late = await brief.place();
  const held = await Promise.all([holding.place(), holding.place()]);
  await brief.comesTo(late, { status: 'cancelled', stop_reason: 'timed_out' });
  await comesToHave(holding, { on_hold: 2 });
  expect((await holding.all('/orders')).map(({ stop_reason }) => stop_reason).sort()).toEqual([
    'backlog_full',
    'timed_out',
  ]);
  expect(await statusesIn(shop)).toEqual({ pending_inventory: CAP });
  expect(shop.provider.payments.size).toBe(0);
  await shop.finds('placement_degraded');

  await serve('inventory');
  // The last two find that the stock has gone while they waited.
  await comesToHave(shop, { in_progress: CAP - 2, cancelled: 2 });
  expect(await shop.level('dates')).toMatchObject({ reserved: 2 * (CAP - 2), available: 0 });
  await expectPaced(shop);
  await isIn(shop, 'inventory', 'normal');
  await shop.finds();
  await brief.ends(late, 'cancelled');
  expect(await brief.level('dates')).toMatchObject({ reserved: 0 });
  await holding.does(
    '/placement-policy',
    { max_waiting: null, max_age_seconds: null, past_cap: null },
    'PUT',
  );
  expect(await statusesIn(holding)).toEqual({ on_hold: 2 });
  for (const { id } of held) await holding.orders({ id }, 'cancel', { reason: 'too late' });
  await holding.reaches('dates', { reserved: 0 });
}, 900_000);

itAtLength(
  'with the provider stopped, shows nothing as paid, still takes cash orders, and charges each order once afterwards',
  async () => {
    const shop = await Channel.with(sanad, { units: 10 * CAP, policy: POLICY });
    expect(await flood(shop, 'provider:default')).toEqual({ pending: CAP - 1, backlog_full: CAP + 1 });
    await comesToHave(shop, { awaiting_payment: CAP });
    await shop.ends(await shop.place({ payment: { method: 'cod' } }), 'confirmed');
    // The first command has timed out, so the provider will be asked about it and not sent it again.
    await eventually(async () =>
      expect((await shop.all('/payment-providers/default/commands'))[0].type).toBe('payment.query'),
    );

    shop.startProvider();
    await eventually(
      async () => expect(await shop.all('/orders', 'payment=captured')).toHaveLength(CAP),
      sized(90_000, 600_000),
    );
    expect(tally([...shop.provider.payments.values()].map(({ kind }) => kind))).toEqual({
      authorize: CAP,
      capture: CAP,
    });
    await shop.finds();
  },
  900_000,
);

itAtLength(
  'finishes every order through a crash at each commit and a SIGKILL of the orders service',
  async () => {
    const count = sized(20, 1_000);
    const shop = await Channel.with(sanad, {
      units: 2 * count,
      policy: { sequence: 'both_at_once', retry_seconds: 1 },
    });
    const steps = {
      placing: ['orders', 'INSERT ON placements', 'true'],
      advancing: ['orders', 'UPDATE ON placements', 'true'],
      posting: ['orders', 'INSERT ON journal', 'true'],
      reserving: ['inventory', 'INSERT ON reservations', 'true'],
    };
    for (const [step, place] of Object.entries(steps)) await crashAt(sanad, step, place);
    shop.startProvider();
    const ids = [];
    for (let at = 0; at < count; at++) {
      if (at === count / 2) await processes.orders.stop('SIGKILL').then(() => serve('orders'));
      const isCancelled = at % 4 === 0;
      const { id } = await eventually(async () => {
        const reply = await shop.asks({}, { 'idempotency-key': `order-${at}` });
        expect(reply.status).toBe(201);
        return reply.body;
      });
      if (isCancelled)
        await eventually(async () => {
          await shop.tells({ id }, 'cancel');
          expect(await shop.get(`/orders/${id}`)).toMatchObject({
            handling: { request: { state: 'accepted' } },
          });
        });
      ids.push([id, isCancelled]);
    }
    for (const [id, isCancelled] of ids) {
      await shop.ends({ id }, isCancelled ? 'cancelled' : 'confirmed');
      const kept = [...shop.provider.payments.values()].filter(
        ({ orderId, left }) => orderId === id && left > 0n,
      );
      expect(kept.map(({ kind, left }) => `${kind} ${left}`)).toEqual(isCancelled ? [] : ['capture 10000']);
      if (!isCancelled) await shop.comesTo({ id }, { payments: { captured: sar('100.00') } });
    }
    expect(await shop.all('/orders')).toHaveLength(count);
    await shop.reaches('dates', { reserved: 1.5 * count });
    await expectReached(sanad, steps);
  },
  900_000,
);
