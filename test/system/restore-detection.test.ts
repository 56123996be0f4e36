// Nobody sets SANAD_LOST_TIME here: PostgreSQL is failed over, restored from a base backup, and dumped and loaded.
import {
  copyCluster,
  requirePostgres,
  runProgram,
  startLocalPostgres,
  unpackCluster,
} from '@sanad/local-servers';
import { openServiceDatabase } from '@sanad/service';
import { eventually, freshDatabaseUrl } from '@sanad/testing';
import { rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Visitor } from '../support/browser';
import { Depot } from '../support/depot';
import { itAtLength } from '../support/long';
import { sar } from '../support/placement';
import { QUICK } from '../support/relocation';
import { World } from '../support/salla';
import { scratchFolder } from '../support/sanad';

/** Sanad's address for PostgreSQL stays the same, whichever server is behind it. */
const sockets = join(scratchFolder(), 'sockets');
const DATABASE_URL = `postgres://sanad@localhost/sanad?host=${sockets}&sslmode=disable`;
let folder = scratchFolder();
let postgres, world, sanad;

async function startPostgres({ recovers }) {
  if (recovers) writeFileSync(join(folder, 'postgres', 'recovery.signal'), '');
  postgres = await startLocalPostgres(folder, { restore_command: 'false', hot_standby: 'off', fsync: 'off' });
  rmSync(sockets, { force: true });
  symlinkSync(new URL(postgres.url).searchParams.get('host'), sockets);
}

beforeAll(async () => {
  await startPostgres({ recovers: false });
  world = await World.start({ env: { ...QUICK, DATABASE_URL, SANAD_WEBHOOK_NETWORKS: '127.0.0.1' } });
  ({ sanad } = world);
});
afterAll(async () => {
  await sanad.process.stop();
  await postgres.stop();
});

const paidBack = ({ store }, order) =>
  store.payments.transactionsOf(order).flatMap(({ refunds }) => refunds.map(({ halalas }) => halalas));
const refund = (shop, order, key) =>
  shop.tells(order, 'refunds', { amount: sar('25.00') }, { 'idempotency-key': key });
const refundComesTo = (shop, { id }, expected) =>
  eventually(async () => expect(await shop.get(`/refunds/${id}`)).toMatchObject(expected));
const issueKey = (shop, name) => shop.does('/keys', { name, role: 'agent' });
const statusFor = async (shop, { secret }) =>
  (await sanad.api(`/v1/stores/${shop.id}/orders`, { headers: { authorization: `Bearer ${secret}` } }))
    .status;
const pausesOf = async (shop) =>
  (await shop.all('/discrepancies'))
    .map(({ kind }) => kind)
    .filter((kind) => /restore|refresh_paused|may_have_shipped/.test(kind))
    .sort();

/** Released, and then stopped at the warehouse by a hold. Releasing that makes a fulfillment order with a new id. */
async function storedOrder(shop) {
  const order = await shop.sells(1);
  const release = await shop.gets(order, 'release');
  await shop.orders(order, 'hold');
  await shop.says(release, ['stopped', { lines: [] }]);
  await shop.stands(order, { fulfillments: [{ state: 'stopped' }] });
  return order;
}

it('pauses when PostgreSQL fails over under it, and undoes all of that once nothing is said to be lost', async () => {
  const [shop, paused] = await Promise.all([Depot.ofSalla(world), Depot.ofSalla(world)]);
  const [key, before] = [await issueKey(shop, 'ERP'), await shop.get('')];
  const [unpaid, held] = [await shop.sells(1, { status: 'payment_pending' }), await storedOrder(shop)];
  const refunded = await paused.sells(1);
  await paused.does('', { writes_paused: true }, 'PATCH');
  const waiting = (await refund(paused, refunded, 'waits')).body;

  await postgres.stop();
  await startPostgres({ recovers: true });
  await eventually(async () =>
    expect(await shop.get('')).toMatchObject({ writes_paused: true, restored: { from: expect.any(String) } }),
  );
  // A program is told to try again, so that it drops nothing.
  expect(await statusFor(shop, key)).toBe(503);
  shop.store.change(unpaid, { status: 'in_progress', updatedAt: unpaid.updatedAt + 5_000 });
  await shop.stands(unpaid, { not_released: expect.stringContaining('a person must choose it') });
  await shop.orders(held, 'release');
  await shop.flags(held, 'may_have_shipped');
  await refundComesTo(paused, waiting, { state: 'pending', detail: null });

  expect((await sanad.cli('recovery')).stdout).toContain('sanad recovery nothing-lost');
  expect(await sanad.cli('recovery', 'nothing-lost', '--yes')).toMatchObject({ code: 0 });
  const { writes_paused, refresh_paused, restored, automation_since } = before;
  expect(await shop.get('')).toMatchObject({ writes_paused, refresh_paused, restored, automation_since });
  expect(await statusFor(shop, key)).toBe(200);
  for (const order of [unpaid, held]) await shop.gets(order, 'release');
  await eventually(async () => expect(await pausesOf(shop)).toEqual([]));
  // A person's own pause stays, and the refund that waited behind it is sent as if nothing had happened.
  expect(await paused.get('')).toMatchObject({ writes_paused: true, restored: null });
  await paused.does('', { writes_paused: false }, 'PATCH');
  await refundComesTo(paused, waiting, { state: 'succeeded' });
  expect(paidBack(paused, refunded)).toEqual([2500]);
  expect((await sanad.api('/v1/recovery')).body).toEqual({ suspected: null, stores: [] });
  expect((await sanad.api('/metrics')).text).toContain('sanad_outbox_pending');
});

for (const language of ['en', 'ar'])
  itAtLength(`lets the operator decide in the console, in ${language}`, async () => {
    const shop = await Depot.ofSalla(world);
    const key = await issueKey(shop, 'ERP');
    await postgres.stop();
    await startPostgres({ recovers: true });
    await eventually(async () => expect(await shop.get('')).toMatchObject({ writes_paused: true }));

    const me = await Visitor.signedIn(sanad, language);
    await me.opens(`/stores/${shop.id}/settings/automation`);
    await me.button('Confirm keys and erasures', 'أكّد المفاتيح والمحو').click();
    await me.reads(me.dialog, /ERP/);
    expect(await me.barriers()).toEqual([]);
    await me.confirms({ erasures_repeated: true });
    expect(await statusFor(shop, key)).toBe(200);
    await me.button('Nothing was lost', 'لم يضع شيء').click();
    await me.confirms();
    await me.seesNo(me.button('Nothing was lost', 'لم يضع شيء'));
    expect(await shop.get('')).toMatchObject({ writes_paused: false, restored: null });
    await me.leaves();
  });

describe('after a base backup is recovered', () => {
  let shop, order, held, revoked, kept, webhook, cut;

  beforeAll(async () => {
    shop = await Depot.ofSalla(world);
    [order, held] = [await shop.sells(1), await storedOrder(shop)];
    [revoked, kept] = [await issueKey(shop, 'Left'), await issueKey(shop, 'Stays')];
    webhook = await shop.does('/webhooks', { url: 'http://127.0.0.1:2/hook', types: ['store.*'] });
    const [restored, copy] = [scratchFolder(), join(scratchFolder(), 'base')];
    await copyCluster(folder, postgres.url, copy);
    cut = new Date().toISOString();

    await refundComesTo(shop, (await refund(shop, order, 'retried')).body, { state: 'succeeded' });
    await shop.does(`/keys/${revoked.id}`, {}, 'DELETE');
    await shop.orders(held, 'release');
    await shop.gets(held, 'release');

    await sanad.process.stop();
    await postgres.stop();
    (await unpackCluster(copy))((folder = restored));
    await startPostgres({ recovers: true });
    await sanad.start();
  });

  it('does not pay a refund that is retried with its key', async () => {
    expect((await refund(shop, order, 'retried')).body).toMatchObject({
      status: 409,
      code: 'store_restored',
    });
    expect((await shop.get('')).restored.from <= cut).toBe(true);
    await shop.does('', { writes_paused: false }, 'PATCH');
    const retried = await eventually(async () => {
      const { body } = await refund(shop, order, 'retried');
      expect(body).toHaveProperty('id');
      return body;
    });
    await refundComesTo(shop, retried, {
      state: 'failed',
      detail: expect.stringContaining('may be a repeat'),
    });
    expect(paidBack(shop, order)).toEqual([2500]);
  });

  it('sends a released order to its warehouse again only when a person has checked it', async () => {
    await shop.orders(held, 'release');
    await shop.stands(held, { holds: [{ kind: 'may_have_shipped' }], fulfillments: [{ state: 'stopped' }] });
    await shop.orders(held, 'release');
    await shop.gets(held, 'release');
  });

  it('lets no key or webhook work until keys and erasures are confirmed', async () => {
    expect(await statusFor(shop, revoked)).not.toBe(200);
    await eventually(async () => expect(await pausesOf(shop)).toContain('restore_unconfirmed'));
    const attempts = async () =>
      (await shop.all(`/webhooks/${webhook.id}/deliveries`)).flatMap((delivery) => delivery.attempts);
    expect(await attempts()).toEqual([]);

    const refused = await sanad.cli('recovery', 'confirm', shop.id, '--yes');
    expect(refused).toMatchObject({ code: 1, stdout: expect.stringMatching(/Left[^]*Stays/) });
    expect(refused.stderr).toContain('--erasures-repeated');
    await shop.does(`/keys/${revoked.id}`, {}, 'DELETE');
    const confirmed = await sanad.cli('recovery', 'confirm', shop.id, '--erasures-repeated', '--yes');
    expect(confirmed).toMatchObject({ code: 0 });
    expect([await statusFor(shop, revoked), await statusFor(shop, kept)]).toEqual([401, 200]);
    await eventually(async () => expect(await pausesOf(shop)).not.toContain('restore_unconfirmed'));
    await eventually(async () => expect(await attempts()).not.toEqual([]));
  });
});

it('notices a dump that is loaded into another server, once, and takes no plain restart for one', async () => {
  const service = { name: 'dumped', entities: [], migrations: [] };
  const restoresIn = async (url) => {
    const database = await openServiceDatabase(url, service);
    return database.query('SELECT * FROM restores').finally(() => database.destroy());
  };
  const source = new URL(freshDatabaseUrl());
  expect([await restoresIn(source.href), await restoresIn(source.href)]).toEqual([[], []]);

  const [programs, dump] = [await requirePostgres(undefined, ''), join(scratchFolder(), 'dump')];
  await runProgram(
    join(programs, 'pg_dump'),
    '-Fc',
    '-f',
    dump,
    source.href.replace(source.pathname, '$&_dumped'),
  );
  await runProgram(join(programs, 'pg_restore'), '--create', '--no-owner', '-d', postgres.url, dump);
  const target = DATABASE_URL.replace('/sanad?', `${source.pathname}?`);
  expect(await restoresIn(target)).toMatchObject([{ state: 'suspected' }]);
  expect(await restoresIn(target)).toHaveLength(1);
});
