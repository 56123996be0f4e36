// One installation's life on its private PostgreSQL: a backup under load, a restore, and a new key.
import { Sealer } from '@sanad/secrets';
import { eventually } from '@sanad/testing';
import { copyFileSync, existsSync, readdirSync, readFileSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Depot } from '../support/depot';
import { Follower } from '../support/follower';
import { itAtLength } from '../support/long';
import { Channel, sar } from '../support/placement';
import { DATES, QUICK, RIYADH } from '../support/relocation';
import { World } from '../support/salla';
import { run, scratchFolder } from '../support/sanad';
import { Shipper } from '../support/shipping';

const file = join(scratchFolder(), 'sanad.tar');
const ITEM = String(DATES.id);
let world, sanad;
/** `refreshed` has its token refreshed in the time that is lost. */
let shop, refreshed, channel, follower;
let orders, refunds, unapproved, approver, charged, revoked;

beforeAll(async () => {
  const own = { DATABASE_URL: '', SANAD_ENCRYPTION_KEY: '', SANAD_WEBHOOK_NETWORKS: '127.0.0.1' };
  world = await World.start({ env: { ...QUICK, ...own, SANAD_PROVIDER_TIMEOUT_SECONDS: '1' } });
  ({ sanad } = world);
  sanad.databaseUrl = (owner) => sanad.running.privateDatabaseUrl.replace('/postgres?', `/sanad_${owner}?`);
  [shop, refreshed, channel] = await Promise.all([
    Depot.ofSalla(world),
    Depot.ofSalla(world),
    Channel.with(sanad),
  ]);
  await shop.does('', { stock_owner: 'ledger', automation: { stock: true } }, 'PATCH');
  follower = new Follower(shop.id);
});

const paidBack = (order) =>
  shop.store.payments.transactionsOf(order).flatMap((item) => item.refunds.map(({ halalas }) => halalas));
const refund = (order, amount, key) =>
  shop.tells(order, 'refunds', { amount: sar(amount) }, { 'idempotency-key': key });
const refundComesTo = ({ body }, expected) =>
  eventually(async () => expect(await shop.get(`/refunds/${body.id}`)).toMatchObject(expected));
const refreshes = ({ store }) => world.callsOf(store, '/oauth2/token').map(({ status }) => status);
const approve = () => shop.send(`/refunds/${unapproved.id}/approve`, { reason: 'Agreed' }, 'POST', approver);
const pushes = () => world.callsOf(shop.store, '/products/quantities/bulk');
const kindsIn = async ({ id }) => (await sanad.all(`/v1/stores/${id}/discrepancies`)).map(({ kind }) => kind);

it('backs up under load, with the keys, into one private file', async () => {
  const [whole, part, again, late, approved] = await Promise.all(
    [1, 1, 1, 1, 1].map((units) => shop.sells(units)),
  );
  orders = { whole, part, again, late, approved };
  // After this one, a second partial refund leaves the transaction's status as it is.
  await refundComesTo(await refund(again, '5.00', 'first'), { state: 'succeeded' });
  await shop.does('', { writes_paused: true }, 'PATCH');
  const total = (await shop.get(`/orders/${whole.id}`)).total.amount;
  refunds = [
    await refund(whole, total, 'a'),
    await refund(part, '10.00', 'b'),
    await refund(again, '7.00', 'c'),
  ];
  await shop.does('/command-policy', { refund_approval_above: sar('50.00') }, 'PUT');
  unapproved = (await refund(approved, '51.00', 'd')).body;
  await shop.does('/stock/movements', { item: ITEM, location: RIYADH, delta: 5, reason: 'receipt' });
  approver = { authorization: `Bearer ${await shop.invitedKey('finance', 'finance')}` };
  revoked = await shop.does('/keys', { name: 'Left', role: 'agent' });
  charged = await channel.place();
  await channel.commandFor(charged, 'payment.authorize');

  let isBusy = true;
  const load = (async () => {
    // Of a product with no stock, since an oversold item would rightly keep the receipt from being pushed.
    const product = { id: 9_900, sku: 'CARD', name: 'بطاقة', halalas: 500, unlimited: true };
    for (let id = 1_000; isBusy; id++) {
      shop.store.place({
        status: 'payment_pending',
        paymentMethod: 'bank',
        lines: [{ id, product, quantity: 1 }],
      });
      await setTimeout(100);
    }
  })();
  const backup = await sanad.cli('backup', file);
  isBusy = false;
  await load;
  expect(backup).toMatchObject({ code: 0, stdout: expect.stringContaining('keep it secret') });
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(readdirSync(join(file, '..'))).toEqual(['sanad.tar']);
  expect((await sanad.cli('backup', file)).stderr).toMatch(/exists already/);
});

it('goes on to refresh a token, refund, charge, push and publish', async () => {
  refreshed.store.installation.expireAccessTokens();
  await refreshed.sells(1);
  await refreshed.does(`/orders/${[...refreshed.store.orders.keys()][0]}/refresh`);
  expect(refreshes(refreshed)).toEqual([200]);

  await shop.does('', { writes_paused: false }, 'PATCH');
  refunds.push(await refund(orders.late, '3.00', 'late'), await approve());
  for (const refund of refunds) await refundComesTo(refund, { state: 'succeeded' });
  const stop = channel.startProvider();
  await channel.comesTo(charged, { states: { payment: 'captured' } });
  await stop();
  await eventually(() => expect(pushes()).toHaveLength(1));
  orders.lost = await shop.sells(1);
  await shop.gets(orders.lost, 'release');
  await follower.catchUp(sanad);
  expect(follower.surprises).toEqual([]);
  await shop.does(`/keys/${revoked.id}`, {}, 'DELETE');
  await sanad.process.stop();
});

it('refuses to restore over a Sanad, or from a damaged file, and leaves nothing behind', async () => {
  expect(await sanad.cli('restore', file)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/replaces nothing/),
  });
  const [damaged, data] = [join(scratchFolder(), 'cut.tar'), scratchFolder()];
  copyFileSync(file, damaged);
  truncateSync(damaged, statSync(file).size >> 1);
  expect((await run(['restore', damaged, '--data', data])).stderr).toMatch(
    /^sanad: .*could not be restored: tar: .*\n$/,
  );
  expect(readdirSync(data)).toEqual([]);
});

it('restores with every store paused, and never sends a token that may be spent', async () => {
  sanad.data = scratchFolder();
  expect(await sanad.cli('restore', file)).toMatchObject({ code: 0 });
  await sanad.start();
  const paused = { writes_paused: true, refresh_paused: true, restored: { from: expect.any(String) } };
  expect(await shop.get('')).toMatchObject({ ...paused, connection: { state: 'connected' } });
  await eventually(async () =>
    expect(await kindsIn(shop)).toEqual(expect.arrayContaining(['store_restored', 'refresh_paused'])),
  );

  await world.connection(refreshed.store, {
    state: 'needs_authorization',
    reason: expect.stringMatching(/may be spent/),
  });
  const resumed = await sanad.cli('stores', 'set', refreshed.id, '--resume-refresh');
  expect(resumed).toMatchObject({ code: 1, stderr: expect.stringMatching(/may have been spent/) });
  await refreshed.store.install();
  await world.connection(refreshed.store, { state: 'connected' });
  expect(await refreshed.get('')).toMatchObject({ refresh_paused: false });
  expect(refreshes(refreshed)).toEqual([200]);
});

it('keeps a key that was revoked since the backup from reading customers, until the keys are confirmed', async () => {
  const read = () =>
    sanad.api(`/v1/stores/${shop.id}/orders`, { headers: { authorization: `Bearer ${revoked.secret}` } });
  expect((await read()).body).toMatchObject({ code: 'key_suspended' });
  expect(await kindsIn(shop)).toContain('restore_unconfirmed');
  expect((await sanad.cli('recovery', 'nothing-lost', '--yes')).stderr).toMatch(/restored from a backup/);
  expect((await shop.send('/restore-confirmation', {})).status).toBe(422);
  await shop.does(`/keys/${revoked.id}`, {}, 'DELETE');
  await shop.does('/restore-confirmation', { erasures_repeated: true });
  expect((await read()).status).toBe(401);
});

it('refunds, charges, pushes and releases nothing twice, also once a person has resumed', async () => {
  // An emptied transaction proves the whole refund, and the order's history proves a part.
  for (const sent of refunds.slice(0, 3)) await refundComesTo(sent, { state: 'succeeded' });
  const { total } = await shop.get(`/orders/${orders.whole.id}`);
  await shop.comesTo(orders.whole, { payments: { refunded: total } });
  // The restore is the cause to name, whatever else the books would refuse.
  for (const name of ['late', 'whole'])
    expect((await refund(orders[name], '3.00', name)).body).toMatchObject({
      status: 409,
      code: 'store_restored',
    });
  channel.startProvider();
  expect(await sanad.cli('stores', 'set', shop.id, '--resume-writes', '--resume-refresh')).toMatchObject({
    code: 0,
  });

  await eventually(async () =>
    expect((await approve()).body).toMatchObject({
      status: 409,
      detail: expect.stringMatching(/may have been approved and paid/),
    }),
  );
  // The client that repeats itself after the resume is stopped by what Salla shows.
  const repeated = await refund(orders.late, '3.00', 'late');
  await refundComesTo(repeated, { state: 'failed', detail: expect.stringContaining('may be a repeat') });
  expect([orders.part, orders.again, orders.late].map(paidBack)).toEqual([[1000], [500, 700], [300]]);
  expect(paidBack(orders.whole)).toHaveLength(1);

  await channel.comesTo(charged, { states: { payment: 'captured' } });
  expect([...channel.provider.payments.values()].map(({ kind }) => kind)).toEqual(['authorize', 'capture']);
  await shop.stands(orders.lost, { not_released: expect.stringMatching(/a person must choose it/) });

  // What is asked from now on goes out as usual, and the receipt from before is not among it.
  const fresh = await shop.sells(1);
  await shop.gets(fresh, 'release');
  await refundComesTo(await refund(fresh, '2.00', 'fresh'), { state: 'succeeded' });
  expect(pushes()).toHaveLength(1);
  shop.store.installation.expireAccessTokens();
  await shop.does(`/orders/${fresh.id}/refresh`);
  expect(refreshes(shop)).toEqual([200]);
  expect(await kindsIn(shop)).not.toContain('store_restored');
});

it('brings a consumer that had seen the lost time to what is so now, from its old cursor', async () => {
  await world.mirrors(shop.store);
  await eventually(async () => {
    expect(await shop.get('/republication')).toMatchObject({ state: 'completed' });
    await follower.catchUp(sanad);
    const summary = (all) => all.map(({ id, status, payments }) => [id, status, payments?.refunded]).sort();
    expect(summary(follower.all('order'))).toEqual(summary(await world.orders(shop.store)));
    const levels = (all) => all.map(({ item, location, available }) => [item, location, available]).sort();
    expect(levels(follower.all('stock'))).toEqual(levels(await shop.all('/stock')));
  });
  expect(new Set([...follower.places.values()].map(({ epoch }) => epoch > 1))).toEqual(new Set([true]));
  expect(follower.surprises).toContain('new_epoch');
  await shop.reconciles();
});

it("keeps a store's keys working when a gateway with no record of restores meets a lost time that is over", async () => {
  const headers = await shop.keyFor('Reports', 'viewer');
  await sanad.sql('gateway', 'DELETE FROM restores; DELETE FROM database_identity');
  await sanad.process.stop();
  await sanad.start();
  await eventually(async () =>
    expect((await sanad.api(`/v1/stores/${shop.id}/orders`, { headers })).status).toBe(200),
  );
});

itAtLength('rotates the key, after which all that was sealed opens without the old one', async () => {
  const shipper = new Shipper(world, shop.store);
  const post = await shipper.register('smsa', { known_as: ['SMSA'] });
  const parcel = await shipper.parcel();
  const { body: seen } = await shipper.observe(parcel, 'warehouse', 2);
  expect((await post('not a scan')).status).toBe(200);
  const hook = await shop.does('/webhooks', { url: 'http://127.0.0.1:2/hook', types: ['none.*'] });
  const sealedThings = async () => ({
    payload: (await world.api(shop.store, `/shipments/${parcel.id}/observations/${seen.id}/payload`)).text,
    unread: (await shop.get('/carriers/smsa/unread')).data.map(({ payload }) => payload),
  });
  await eventually(async () => expect((await sealedThings()).unread).toEqual(['not a scan']));
  const before = await sealedThings();
  const keyFile = join(sanad.data, 'encryption.key');
  const oldKey = readFileSync(keyFile, 'utf8');

  expect((await sanad.cli('rotate-key')).stderr).toMatch(/already running/);
  await sanad.process.stop();
  expect(await sanad.cli('rotate-key')).toMatchObject({ code: 0 });
  expect((await sanad.cli('rotate-key')).stderr).toMatch(/not finished/);
  await sanad.start();
  await eventually(async () => expect(await sanad.cli('rotate-key', '--finish')).toMatchObject({ code: 0 }));
  expect(existsSync(join(sanad.data, 'previous-encryption.key'))).toBe(false);
  expect(readFileSync(keyFile, 'utf8')).not.toBe(oldKey);

  await sanad.process.stop();
  await sanad.start();
  expect(await sealedThings()).toEqual(before);
  expect((await post('another')).status).toBe(200);
  await shop.does(`/orders/${orders.late.id}/refresh`);
  // Every sealed column, whether or not a route opens it.
  const current = readFileSync(keyFile, 'utf8').trim();
  const deliveries = await sanad.sql('ingress', 'SELECT id, sealed_body FROM deliveries');
  expect(deliveries.length).toBeGreaterThan(10);
  for (const { id, sealed_body } of deliveries) new Sealer({ current }, 'deliveries').open(sealed_body, id);
  const [{ sealed_secret }] = await sanad.sql('egress', 'SELECT sealed_secret FROM webhooks');
  const secret = new Sealer({ current }, 'webhook secrets').open(sealed_secret, hook.id);
  expect(`whsec_${secret.toString('base64')}`).toBe(hook.secret);
});
