import { SchemaRegistry } from '@kafkajs/confluent-schema-registry';
import { eventually, freshStoreId, kafkaBrokers, minutesLater, NodeProcess } from '@sanad/testing';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { Sanad, takeKafka } from '../support/sanad';

const storeId = freshStoreId();
const id = `344000000${storeId}`;
let sanad;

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
