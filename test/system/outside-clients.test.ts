import { SchemaRegistry } from '@kafkajs/confluent-schema-registry';
import { inventoryCommands, orderCommands } from '@sanad/contracts';
import { cleanEnv, eventually, freshStoreId, kafkaBrokers, minutesLater, NodeProcess } from '@sanad/testing';
import { CompressionTypes, Kafka, logLevel, Partitioners } from 'kafkajs';
import { execFile, execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { npm } from '../support/installed';
import { Sanad, scratchFolder, takeKafka } from '../support/sanad';
import { basket, Shop } from '../support/stock';

const storeId = freshStoreId();
const id = `344000000${storeId}`;
let sanad;

const [project, venv] = [scratchFolder(), scratchFolder()];
const exec = (command, args, cwd = '.') => promisify(execFile)(command, args, { cwd });

// As a partner would, outside the checkout. It is done before the broker is taken, which other files wait for.
beforeAll(async () => {
  const [{ filename }] = JSON.parse(
    (await npm('contracts', 'pack', '--json', '--pack-destination', project)).stdout,
  );
  writeFileSync(join(project, 'package.json'), '{}');
  await npm(project, 'install', '--no-audit', '--prefer-offline', `./${filename}`, 'kafkajs@2.2.4');
  await exec('python3', ['-m', 'venv', venv]);
  await exec(join(venv, 'bin/pip'), ['install', '--no-compile', '-qr', 'examples/python/requirements.txt']);
}, 600_000);

takeKafka();

beforeAll(async () => {
  sanad = await new Sanad('kafka').start();
  await sanad.postOrder({ storeId, id });
  await sanad.postOrder({ storeId, id, stage: 'shipped', updatedAt: minutesLater(1) });
  await sanad.settled();
});

const kcat = (format) =>
  execFileSync('kcat', ['-b', kafkaBrokers().join(), '-t', 'sanad.orders.events', '-Cqe', '-f', format], {
    maxBuffer: 2 ** 30,
  });

it("kcat reads the topic's keys, headers and bytes, and the registry client decodes them through the gateway", async () => {
  const registry = new SchemaRegistry({ host: sanad.url });
  const records = kcat('%k<part>%h<part>%s<record>')
    .toString('latin1')
    .split('<record>')
    .map((record) => record.split('<part>'));
  const ours = records.filter(([key]) => key === id);
  expect(ours.map(([, headers]) => headers.split(','))).toEqual(
    ['order.created', 'order.updated'].map((type) =>
      expect.arrayContaining([`ce_type=${type}`, `ce_storeid=${storeId}`, 'ce_specversion=1.0']),
    ),
  );
  const events = await Promise.all(ours.map(([, , value]) => registry.decode(Buffer.from(value, 'latin1'))));
  expect(JSON.parse(JSON.stringify(events))).toMatchObject([
    {
      order_id: id,
      aggregate_version: 1,
      order: { placed_at: Date.parse(minutesLater(0)), total: { amount: '204.13' } },
    },
    {
      order_id: id,
      aggregate_version: 2,
      order: { status: 'shipped', lines: [{ name: 'تمر سكري' }, { name: 'قهوة' }] },
    },
  ]);
});

it("the README's ERP runs as it is written", async () => {
  const [, script] = /```js\n([^]+?)```/.exec(readFileSync('README.md', 'utf8'));
  const here = script
    .replace('127.0.0.1:4702', kafkaBrokers().join())
    .replace('http://127.0.0.1:4700', sanad.url);
  const erp = new NodeProcess(['--input-type=module', '--eval', here]);
  try {
    await eventually(() =>
      expect(erp.stdout).toMatch(new RegExp(`${id} 1 under_review 204.13\n[^]*${id} 2 shipped 204.13\n`)),
    );
  } finally {
    await erp.stop();
  }
});

describe('a partner', () => {
  const BOTH = [`${id} 1 under_review 204.13`, `${id} 2 shipped 204.13`];
  const compile = (...files) =>
    exec(
      resolve('node_modules/.bin/tsc'),
      ['--strict', '--module', 'node20', '--target', 'es2023', '--types', 'node', ...files],
      project,
    );

  /** What a consumer has printed of this file's order, once it has printed `last`. */
  async function printedBy([command, ...args], last, env = {}) {
    const settings = { KAFKA_BROKERS: kafkaBrokers().join(), SCHEMA_REGISTRY_URL: sanad.url, ...env };
    const consumer = spawn(command, args, { env: { ...cleanEnv(), ...settings } });
    const closed = once(consumer, 'close');
    let printed = '';
    for (const stream of [consumer.stdout, consumer.stderr]) stream.on('data', (text) => (printed += text));
    try {
      await eventually(() => expect(printed).toContain(last));
    } finally {
      consumer.kill('SIGINT');
      await closed;
    }
    return printed.split('\n').filter((line) => line.startsWith(id));
  }

  it("runs the TypeScript example on the packed contracts, whose API types take Sanad's real reply", async () => {
    copyFileSync('examples/typescript/erp.mts', join(project, 'erp.mts'));
    const { text } = await sanad.api(`/v1/stores/${storeId}/orders`);
    writeFileSync(
      join(project, 'api.mts'),
      `import type { Api } from '@sanad/contracts/api';
       type Orders = Api['GET /v1/stores/{store}/orders'];
       export const reply: Orders['reply'] = ${text};
       export const total: string | undefined = reply.data[0].total?.amount;
       // @ts-expect-error
       export const query: Orders['query'] = { payment: ['paid'] };
       // @ts-expect-error
       export const body: Api['POST /v1/stores/{store}/reservations']['body'] = { lines: [{ item: 'a', quantity: 1 }] };`,
    );
    await expect(compile('erp.mts', 'api.mts').catch(({ stdout }) => ({ stdout }))).resolves.toMatchObject({
      stdout: '',
    });
    expect(await printedBy([process.execPath, join(project, 'erp.mjs')], BOTH[1])).toEqual(BOTH);
  });

  it("runs the Python example, with Confluent's own deserializer, and it books nothing twice", async () => {
    const erp = [join(venv, 'bin/python'), 'examples/python/erp.py', join(project, 'erp.sqlite')];
    expect(await printedBy(erp, BOTH[1], { KAFKA_GROUP: `first-${id}` })).toEqual(BOTH);
    await sanad.postOrder({ storeId, id, stage: 'delivered', updatedAt: minutesLater(2) });
    // A new group is given the whole topic again.
    const third = `${id} 3 delivered 204.13`;
    expect(await printedBy(erp, third, { KAFKA_GROUP: `second-${id}` })).toEqual([third]);
  });

  it("writes to both command topics from Python in each of Kafka's codecs, after records that cannot be read", async () => {
    const shop = await Shop.open(sanad);
    await shop.stock({ dates: 4 });
    await shop.does('/systems/erp', { orders: true }, 'PUT');
    const orderId = `345000000${shop.id}`;
    await sanad.postOrder({ storeId: shop.id, id: orderId });
    await sanad.order(shop.id, orderId);

    const unknownSchema = Buffer.from([0, 0, 0, 39, 15, 0]);
    const unreadable = [null, unknownSchema, Buffer.alloc(2 * 2 ** 20), Buffer.alloc(17 * 2 ** 20)];
    const kafka = new Kafka({ brokers: kafkaBrokers(), logLevel: logLevel.NOTHING });
    const producer = kafka.producer({ createPartitioner: Partitioners.DefaultPartitioner });
    await producer.connect();
    for (const { name: topic } of [orderCommands, inventoryCommands])
      for (const value of unreadable) {
        const headers = {
          ce_id: randomUUID(),
          ce_storeid: '\0 no/store',
          ce_time: 'soon',
          traceparent: '\0',
        };
        const messages = [{ key: randomUUID(), value, headers }];
        await producer.send({ topic, compression: CompressionTypes.GZIP, messages });
      }
    await producer.disconnect();

    const codecs = ['gzip', 'snappy', 'lz4', 'zstd'];
    const commands = codecs.flatMap((codec) => {
      const entry = ({ name: topic }, key, fields) => ({
        topic,
        codec,
        key,
        command: { event_id: randomUUID(), store_id: shop.id, ...fields },
      });
      const booking = { system: 'erp', version: 1, reference: `SO-${codec}` };
      const reservation = { id: codec, revision: 1, lines: basket({ dates: 1 }) };
      return [
        entry(orderCommands, orderId, { type: 'order.acknowledge', order_id: orderId, booking }),
        entry(inventoryCommands, codec, { type: 'reservation.reserve', reservation }),
      ];
    });
    const env = { ...cleanEnv(), KAFKA_BROKERS: kafkaBrokers().join(), SCHEMA_REGISTRY_URL: sanad.url };
    const python = promisify(execFile)(join(venv, 'bin/python'), ['test/support/produce-commands.py'], {
      env,
    });
    python.child.stdin.end(JSON.stringify(commands));
    await python;

    await sanad.postOrder({ storeId: shop.id, id: orderId, stage: 'shipped', updatedAt: minutesLater(1) });
    await sanad.order(shop.id, orderId, { status: 'shipped' });
    await shop.reaches('dates', { reserved: 4 });
    await sanad.settled();
    const { text } = await sanad.api(`/v1/stores/${shop.id}/orders/${orderId}/references`);
    expect(text.match(/SO-\w+/g).sort()).toEqual(codecs.map((codec) => `SO-${codec}`).sort());
    await eventually(async () => expect((await sanad.statusOf('reconciliation')).consumer.lag).toBe(0));
    const parked = "SELECT cause FROM dead_letters WHERE store_id LIKE '%no/store' OR cause LIKE '%MiB%'";
    const counts = ['orders', 'inventory', 'reconciliation'].map(
      async (name) => (await sanad.sql(name, parked)).length,
    );
    expect(await Promise.all(counts)).toEqual([4, 4, 0]);
  });

  it('gets AsyncAPI and OpenAPI documents that their validators accept', async () => {
    const validating = `
      import { AvroSchemaParser } from '@asyncapi/avro-schema-parser';
      import { Parser } from '@asyncapi/parser';
      import { validate } from '@readme/openapi-parser';
      import { readFileSync } from 'node:fs';
      const packed = process.argv[1] + '/node_modules/@sanad/contracts/';
      const { document, diagnostics } = await new Parser({ schemaParsers: [AvroSchemaParser()] }).parse(readFileSync(packed + 'dist/asyncapi.json', 'utf8'));
      const { valid, errors = [] } = await validate(JSON.parse(readFileSync(packed + 'openapi.json', 'utf8')), { resolve: { external: false } });
      const faults = [...diagnostics.filter(({ severity }) => severity === 0), ...errors].map(({ message }) => message.slice(0, 600));
      console.log(JSON.stringify({ topics: document?.channels().length, valid, faults }));`;
    const { stdout } = await exec(process.execPath, ['--input-type=module', '--eval', validating, project]);
    expect(JSON.parse(stdout)).toEqual({ topics: 9, valid: true, faults: [] });
  });
});
