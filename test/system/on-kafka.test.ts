import { eventually, freshStoreId, minutesLater } from '@sanad/testing';
import { itAtLength } from '../support/long';
import { testPort } from '../support/ports';
import { refusalOf, run, Sanad, stopAll, takeKafka } from '../support/sanad';

afterEach(stopAll, 60_000);

takeKafka();

it('accepts webhooks though Kafka is down from the start, and delivers them once it is found', async () => {
  const sanad = new Sanad('kafka');
  const { KAFKA_BROKERS } = sanad.env;
  sanad.env.KAFKA_BROKERS = `127.0.0.1:${await testPort()}`;
  await sanad.launch();
  const storeId = freshStoreId();
  await eventually(() => sanad.postOrder({ storeId }));
  await eventually(async () => {
    const ingress = (await sanad.api('/v1/status')).body.services.find(({ name }) => name === 'ingress');
    expect(ingress).toMatchObject({
      ready: true,
      outbox: { pending: 1, stalled: expect.stringMatching(/ECONNREFUSED/) },
    });
  });
  expect(sanad.process.stdout).not.toContain('ready');
  expect(await sanad.process.stop()).toBe(0);

  sanad.env.KAFKA_BROKERS = KAFKA_BROKERS;
  await (await sanad.start()).order(storeId, '2001');
  await sanad.process.stop();
});

itAtLength('refuses to switch bus until every consumer has caught up', async () => {
  const storeId = freshStoreId();
  const sanad = await new Sanad().start();
  await sanad.postOrder({ storeId });
  await sanad.settled();
  await sanad.process.stop();
  await sanad.sql('bus', `UPDATE offsets SET position = 0 WHERE consumer_group = 'sanad-egress'`);

  sanad.bus = 'kafka';
  expect(await refusalOf(sanad)).toContain('cannot change from embedded to Kafka: egress has 1 records left');
  sanad.bus = 'embedded';
  await (await sanad.start()).settled();
  await sanad.process.stop();

  sanad.bus = 'kafka';
  await (await sanad.start()).postOrder({ storeId, stage: 'shipped', updatedAt: minutesLater(1) });
  await sanad.settled();
  const events = await sanad.all(`/v1/stores/${storeId}/events`);
  expect(
    events.filter(({ type }) => type.startsWith('order.')).map(({ data }) => data.aggregate_version),
  ).toEqual([1, 2]);
  await sanad.process.stop();
});

it('names the service that one of its own cannot find', async () => {
  const { env } = new Sanad('kafka', { SANAD_INTERNAL_KEY: 'internal' });
  expect(await run(['serve', 'gateway'], env)).toMatchObject({
    code: 1,
    stderr: 'sanad: SANAD_RECONCILIATION_URL must be set\n',
  });
  expect((await run(['serve', 'backfill'], env)).stderr).toBe('sanad: SANAD_STORES_URL must be set\n');
});
