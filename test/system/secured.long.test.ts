// Sanad on a Kafka and a PostgreSQL that take only TLS and passwords, and partners under the permissions that the docs give.
import { freePort, startLocalKafka, startLocalPostgres } from '@sanad/local-servers';
import { KafkaBus } from '@sanad/messaging';
import { createLogger } from '@sanad/telemetry';
import { eventually, freshStoreId, startDeployedServers } from '@sanad/testing';
import { ConfigResourceTypes, Kafka, logLevel, Partitioners } from 'kafkajs';
import { execFileSync } from 'node:child_process';
import { appendFileSync, chownSync, copyFileSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { Client } from 'pg';
import { launch, refusalOf, run, Sanad, scratchFolder, stopAll } from '../support/sanad';
import { Shop } from '../support/stock';

const folder = scratchFolder();
const [certificate, key] = ['server.crt', 'server.key'].map((name) => join(folder, name));
const USERS = ['admin', 'sanad', 'erp', 'warehouse'];
const servers = [];
let broker;
let env;

const kafkaAs = (username) =>
  new Kafka({
    brokers: [broker],
    ssl: { ca: readFileSync(certificate) },
    sasl: { mechanism: 'plain', username, password: `${username}-word` },
    logLevel: logLevel.NOTHING,
  });

async function asAdmin(use) {
  const admin = kafkaAs('admin').admin();
  await admin.connect();
  return use(admin).finally(() => admin.disconnect());
}

async function startKafka() {
  const port = await freePort();
  broker = `127.0.0.1:${port}`;
  const [open, controller] = [await freePort(), await freePort()];
  writeFileSync(join(folder, 'server.pem'), readFileSync(key, 'utf8') + readFileSync(certificate, 'utf8'));
  const users = USERS.map((name) => `user_${name}="${name}-word"`).join(' ');
  const properties = `controller.quorum.voters=1@127.0.0.1:${controller}
listeners=PLAINTEXT://127.0.0.1:${open},CONTROLLER://127.0.0.1:${controller},SASL_SSL://${broker}
listener.security.protocol.map=PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SASL_SSL:SASL_SSL
ssl.keystore.type=PEM
ssl.keystore.location=${join(folder, 'server.pem')}
sasl.enabled.mechanisms=PLAIN
listener.name.sasl_ssl.plain.sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required ${users};
authorizer.class.name=org.apache.kafka.metadata.authorizer.StandardAuthorizer
super.users=User:admin;User:ANONYMOUS
`;
  servers.push(await startLocalKafka(folder, port, properties));
}

async function startPostgres() {
  const first = await startLocalPostgres(folder);
  const client = new Client(first.url);
  await client.connect();
  await client.query(`CREATE ROLE shop LOGIN CREATEDB PASSWORD 'shop-word'`);
  await client.end();
  await first.stop();
  const cluster = join(folder, 'postgres');
  for (const name of ['server.crt', 'server.key']) {
    copyFileSync(join(folder, name), join(cluster, name));
    chownSync(join(cluster, name), statSync(cluster).uid, statSync(cluster).gid);
  }
  writeFileSync(
    join(cluster, 'pg_hba.conf'),
    'local all all trust\nhostssl all shop 127.0.0.0/8 scram-sha-256\n',
  );
  appendFileSync(join(cluster, 'postgresql.conf'), 'ssl = on\n');
  // Its socket is named for port 5432, so it takes that port at an address of its own.
  servers.push(await startLocalPostgres(folder, { listen_addresses: '127.0.0.54' }));
  return `postgres://shop:shop-word@127.0.0.54/shop?sslmode=verify-full&sslrootcert=${certificate}`;
}

beforeAll(async () => {
  const names = 'subjectAltName=IP:127.0.0.1,IP:127.0.0.54';
  execFileSync(
    'openssl',
    [
      'req',
      '-x509',
      '-newkey',
      'rsa:2048',
      '-nodes',
      '-subj',
      '/CN=test',
      '-addext',
      names,
      '-keyout',
      key,
      '-out',
      certificate,
    ],
    { stdio: 'ignore' },
  );
  await startKafka();
  env = {
    DATABASE_URL: await startPostgres(),
    KAFKA_BROKERS: broker,
    KAFKA_SASL_MECHANISM: 'PLAIN',
    KAFKA_USERNAME: 'sanad',
    KAFKA_PASSWORD: 'sanad-word',
    NODE_EXTRA_CA_CERTS: certificate,
  };
  const asAdministrator = { ...env, KAFKA_USERNAME: 'admin', KAFKA_PASSWORD: 'admin-word' };
  expect(await run(['kafka-permissions'], asAdministrator)).toMatchObject({ code: 0 });
}, 300_000);
afterAll(async () => {
  await stopAll();
  await Promise.all(servers.map((server) => server.stop()));
}, 120_000);

it.each([
  [{ KAFKA_PASSWORD: 'hunter2' }, /^sanad: Kafka refuses the sign-in. Check KAFKA_USERNAME.*\n$/],
  [{ NODE_EXTRA_CA_CERTS: '' }, /^sanad: Kafka's certificate is not trusted.*NODE_EXTRA_CA_CERTS.*\n$/],
])('stops with one line at %j', async (wrong, line) => {
  const reported = await refusalOf(new Sanad('kafka', { ...env, ...wrong }));
  expect([reported, reported.includes('hunter2')]).toEqual([expect.stringMatching(line), false]);
});

it('takes an order to a warehouse and an ERP that may read only what is theirs', async () => {
  const sanad = await new Sanad('kafka', env).start();
  const storeId = freshStoreId();
  await sanad.postOrder({ storeId });
  await sanad.settled();
  expect(await sanad.tail('--store', storeId)).toMatchObject([{ type: 'order.created' }]);

  const shop = await Shop.open(sanad);
  await shop.does('', { automation: { fulfillment: true }, test_store: true }, 'PATCH');
  await shop.move('dates', 1);
  await sanad.settled();
  const asWarehouse = { ...sanad.env, KAFKA_USERNAME: 'warehouse', KAFKA_PASSWORD: 'warehouse-word' };
  launch(
    [
      'warehouse',
      '--data',
      sanad.data,
      '--store',
      shop.id,
      '--location',
      'main',
      '--own-labels',
      '--kafka',
      broker,
    ],
    asWarehouse,
  );
  const lines = [{ item: 'dates', quantity: 1, unit_price: { amount: '10.00', currency: 'SAR' } }];
  const { id } = await shop.does('/orders', {
    currency: 'SAR',
    lines,
    payment: { method: 'cod' },
    shipping_address: { country: 'SA', city: 'Riyadh', line: 'A street' },
  });
  await sanad.order(shop.id, id, { states: { fulfillment: 'fulfilled' } });

  const erp = kafkaAs('erp');
  const [consumer, keys] = [erp.consumer({ groupId: 'erp' }), []];
  await consumer.subscribe({ topic: 'sanad.orders.events', fromBeginning: true });
  await consumer.run({ eachMessage: async ({ message }) => void keys.push(String(message.key)) });
  await eventually(() => expect(keys).toContain(id));
  await consumer.disconnect();
  for (const [user, topic] of [
    ['erp', 'sanad.warehouse.commands'],
    ['erp', 'sanad.internal.signals'],
    ['warehouse', 'sanad.orders.events'],
  ]) {
    const nosy = kafkaAs(user).consumer({ groupId: `${user}-nosy` });
    await expect(nosy.subscribe({ topic })).rejects.toThrow('Not authorized');
    await nosy.disconnect();
  }
  const forger = erp.producer({ createPartitioner: Partitioners.DefaultPartitioner });
  await forger.connect();
  await expect(forger.send({ topic: 'sanad.orders.events', messages: [{ value: 'a' }] })).rejects.toThrow(
    'Not authorized',
  );
  await forger.disconnect();
}, 300_000);

it('has the doctor name a topic that would lose or repeat events', async () => {
  const configEntries = [
    { name: 'cleanup.policy', value: 'compact' },
    { name: 'retention.ms', value: '-1' },
  ];
  await asAdmin((admin) =>
    admin.alterConfigs({
      validateOnly: false,
      resources: [{ type: ConfigResourceTypes.TOPIC, name: 'sanad.orders.events', configEntries }],
    }),
  );
  await eventually(async () =>
    expect((await run(['doctor', '--data', scratchFolder()], env)).stdout).toMatch(
      /ok +PostgreSQL[^]*fault +Kafka: Compaction .* sanad.orders.events\n[^]*warning Kafka: A record outlives/,
    ),
  );
});

it("keeps the records and offsets of a volume from before Compose's Kafka had a sign-in", async () => {
  const volume = scratchFolder();
  const [topic, group, logger] = ['sanad.orders.events', 'sanad-egress', createLogger('silent')];
  async function sendAndRead(bus, text) {
    const read = [];
    await bus.send([{ topic, key: 'a', value: Buffer.from(text), headers: {} }]);
    const handle = async (records) => void read.push(...records.map(({ value }) => String(value)));
    const subscription = bus.subscribe(group, [topic], {
      handle,
      missed: async () => void read.push('missed'),
    });
    await eventually(async () => expect(await bus.lag(group, [topic])).toBe(0)).finally(() =>
      subscription.stop(),
    );
    return read;
  }
  const open = await startLocalKafka(volume, await freePort());
  servers.push(open);
  const before = new KafkaBus(open.brokers, logger);
  await eventually(() => before.describe([]));
  await sendAndRead(before, 'read before');
  await before.send([{ topic, key: 'a', value: Buffer.from('waiting'), headers: {} }]);
  await before.close();
  await open.stop();

  const deployed = await startDeployedServers(volume);
  servers.push(deployed);
  const password = parseEnv(readFileSync(deployed.envFile, 'utf8')).KAFKA_PASSWORD_SANAD;
  const after = new KafkaBus([deployed.clientsBroker], logger, {
    sasl: { mechanism: 'plain', username: 'sanad', password },
  });
  await eventually(() => after.lag(group, [topic]));
  expect(await sendAndRead(after, 'new').finally(() => after.close())).toEqual(['waiting', 'new']);
}, 400_000);
