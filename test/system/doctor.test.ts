import { kafkaBrokers, sized } from '@sanad/testing';
import { chmodSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from 'pg';
import { testPort } from '../support/ports';
import { run, Sanad, scratchFolder } from '../support/sanad';
import { Shop } from '../support/stock';

const WELL = {
  SALLA_WEBHOOK_SECRET: 'the-secret',
  SALLA_CLIENT_ID: 'the-id',
  SALLA_CLIENT_SECRET: 'the-client-secret',
  SANAD_ALERT_WEBHOOK_URL: 'http://127.0.0.1:1/alerts',
};

async function doctor(env, data = scratchFolder()) {
  const { code, stdout } = await run(['doctor', '--data', data, '--json'], env);
  const lines = JSON.parse(stdout).filter(({ is, says }) => is !== 'ok' && !says.includes('GiB'));
  return { code, stdout, found: lines.map(({ is, says, fix }) => `${is}: ${says}. ${fix}`) };
}

const NOT_RUNNING = expect.stringMatching(/^warning: Sanad is not running/);

it.concurrent('finds nothing wrong with good settings, before Sanad has ever run', async () => {
  expect(await doctor({ ...WELL, KAFKA_BROKERS: kafkaBrokers().join() })).toMatchObject({
    code: 0,
    found: [NOT_RUNNING],
  });
});

it.concurrent('names each fault with its fix, and repeats no secret', async () => {
  const data = scratchFolder();
  mkdirSync(join(data, 'postgres'));
  writeFileSync(join(data, 'admin.key'), 'a');
  chmodSync(join(data, 'admin.key'), 0o644);
  const nobody = `127.0.0.1:${await testPort()}`;
  const env = {
    SANAD_ADMIN_KEY: 'hunter2',
    DATABASE_URL: `postgres://sanad:hunter2@${nobody}/shop`,
    KAFKA_BROKERS: nobody,
  };
  const { code, stdout, found } = await doctor(env, data);
  expect([code, stdout.includes('hunter2')]).toEqual([1, false]);
  expect(found).toEqual([
    ...[
      /^fault: SALLA_WEBHOOK_SECRET is not set.*partners' portal$/,
      /^fault: SALLA_CLIENT_ID/,
      /^fault: SANAD_ADMIN_KEY has under 32/,
      /^warning: Nobody is told/,
      /^fault: Other users .*admin.key. Run "chmod 600"/,
      /^fault: It has databases, and no encryption.key/,
      /^fault: .*ECONNREFUSED.*Check DATABASE_URL/,
      /^fault: .*ECONNREFUSED.*Check KAFKA_BROKERS/,
    ].map((words) => expect.stringMatching(words)),
    NOT_RUNNING,
  ]);
});

it.concurrent('names what PostgreSQL lacks for Debezium', async () => {
  const url = new URL(process.env.SANAD_TEST_DATABASE_URL);
  const superuser = new Client(url.href);
  await superuser.connect();
  await superuser.query('CREATE ROLE unreplicating LOGIN').finally(() => superuser.end());
  url.username = 'unreplicating';
  const { found } = await doctor({ ...WELL, DATABASE_URL: url.href, SANAD_OUTBOX: 'debezium' });
  expect(found.slice(-4)).toEqual([
    ...[/^fault: .*wal_level/, /^fault: .*REPLICATION/, /^fault: .*max_slot_wal_keep_size/].map((words) =>
      expect.stringMatching(words),
    ),
    NOT_RUNNING,
  ]);
});

it.concurrent('names a setting that cannot be read', async () => {
  expect(await doctor({ ...WELL, KAFKA_USERNAME: 'sanad' })).toMatchObject({
    code: 1,
    found: [expect.stringMatching(/^fault: With SASL, KAFKA_PASSWORD must be set/)],
  });
});

it.concurrent("reads a running Sanad's database, dead letters and stores", async () => {
  const sanad = await new Sanad('embedded', { KAFKA_BROKERS: '' }).start();
  const shop = await Shop.open(sanad);
  await shop.does('', { writes_paused: true }, 'PATCH');
  await sanad.postOrder({ storeId: shop.id }, { date: 'soon' });
  const { found } = await doctor({ ...WELL, ...sanad.env }, sanad.data);
  expect(found).toEqual(
    [
      /^fault: SANAD_ADMIN_KEY has under 32/,
      // The quick run's PostgreSQL has fsync off.
      ...(sized(1, 0) ? [/^fault: A power cut would lose writes/] : []),
      /^warning: Dead letters: 1/,
      new RegExp(`^warning: Writes to Salla are paused in ${shop.id}`),
    ].map((words) => expect.stringMatching(words)),
  );
});
