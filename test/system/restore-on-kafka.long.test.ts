// Production's restore: the databases go back to a cut, and Kafka does not.
import { eventually } from '@sanad/testing';
import { Client } from 'pg';
import { SERVICES } from '../support/deployment';
import { Depot } from '../support/depot';
import { Follower } from '../support/follower';
import { Books } from '../support/reconciling';
import { DATES, QUICK, RIYADH } from '../support/relocation';
import { World } from '../support/salla';
import { stopAll, takeKafka } from '../support/sanad';

takeKafka();

/** Sanad is stopped, so copies one after another are one cut. */
async function copyDatabases(sanad, [from, to]) {
  const server = new Client(process.env.SANAD_TEST_DATABASE_URL);
  await server.connect();
  for (const owner of SERVICES) {
    const name = new URL(sanad.databaseUrl(owner)).pathname.slice(1);
    await server.query(`DROP DATABASE IF EXISTS ${name}${to} WITH (FORCE)`);
    await server.query('SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = $1', [
      name + from,
    ]);
    await server.query(`CREATE DATABASE ${name}${to} TEMPLATE ${name}${from}`);
  }
  await server.end();
}

afterEach(stopAll);

it.each(['declared', 'noticed'])(
  "takes Salla's news of a %s lost time from Kafka again, and drops what Sanad had decided",
  async (how) => {
    const world = await World.start({ bus: 'kafka', env: QUICK });
    const { sanad } = world;
    const shop = await Depot.ofSalla(world);
    const follower = new Follower(shop.id);
    const [old, held] = [await shop.sells(1, { status: 'payment_pending' }), await shop.sells(2)];
    await world.idle(shop.store);
    await sanad.process.stop();
    await copyDatabases(sanad, ['', '_cut']);
    const cut = new Date().toISOString();

    await sanad.start();
    // Versions of the store and of an order run far ahead of those in the backup.
    for (const name of ['B', 'C', 'D', 'E']) await shop.does('', { name }, 'PATCH');
    for (const quantity of [3, 4, 5]) {
      shop.store.change(held, { lines: [{ ...held.lines[0], quantity }], updatedAt: held.updatedAt + 1_000 });
      await shop.comesTo(held, { lines: [{ quantity }] });
    }
    await shop.orders(held, 'hold');
    shop.store.change(old, { status: 'canceled', updatedAt: old.updatedAt + 5_000 });
    const lost = await shop.sells(1);
    await world.idle(shop.store);
    await follower.catchUp(sanad);
    await sanad.process.stop();

    await copyDatabases(sanad, ['_cut', '']);
    if (how === 'declared') sanad.env.SANAD_LOST_TIME = `${cut}/${new Date().toISOString()}`;
    // With Salla down, only Kafka can report the lost time.
    world.hooks.set(shop.id, () => 'server_error');
    await sanad.start();
    await shop.comesTo(old, { status: 'cancelled' });
    await shop.comesTo(lost, {});
    await shop.comesTo(held, { lines: [{ quantity: 5 }], handling: { holds: [] } });
    await shop.reaches(String(DATES.id), { reserved: 6 }, RIYADH);
    world.hooks.delete(shop.id);

    // What Kafka holds is proof of a loss, so nobody can take this for a harmless failover.
    const { suspected } = (await sanad.api('/v1/recovery')).body;
    expect(suspected).toEqual(how === 'declared' ? null : expect.objectContaining({ is_loss_proven: true }));
    if (suspected) {
      const reported = await sanad.api('/v1/recovery/nothing-lost', {
        method: 'POST',
        body: { until: suspected.until },
      });
      expect(reported.body).toMatchObject({ status: 409, code: 'data_lost' });
    }

    // A copy that had taken the lost versions would ignore these.
    await shop.does('', { writes_paused: false, name: 'F' }, 'PATCH');
    await eventually(async () =>
      expect(
        await sanad.sql('orders', 'SELECT is_restored FROM store_copies WHERE id = $1', [shop.id]),
      ).toEqual([{ is_restored: false }]),
    );
    shop.store.change(held, { status: 'canceled', updatedAt: held.updatedAt + 1_000 });
    await shop.reaches(String(DATES.id), { reserved: 1 }, RIYADH);
    await world.idle(shop.store);
    await follower.catchUp(sanad);
    const summary = (all) => all.map(({ id, status }) => [id, status]).sort();
    expect(summary(follower.all('order'))).toEqual(summary(await world.orders(shop.store)));
    expect(follower.all('store')).toMatchObject([{ name: 'F' }]);
    const books = new Books(sanad, shop.id);
    await books.run();
    expect((await books.all()).filter(({ owner }) => owner === 'reconciliation')).toEqual([]);

    // The setting may stay, and acts once.
    await sanad.process.stop();
    await sanad.start();
    expect(await shop.get('')).toMatchObject({ writes_paused: false, restored: null });
  },
  600_000,
);
