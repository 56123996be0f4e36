// The ways in which kafkajs, left to its defaults, loses or repeats messages without an error.
import { createLogger } from '@sanad/telemetry';
import { eventually, kafkaBrokers } from '@sanad/testing';
import { CompressionTypes, Kafka, logLevel, Partitioners } from 'kafkajs';
import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import net from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { BATCH_RECORDS } from './bus';
import { KafkaBus } from './kafka-bus';

const PRODUCE = 0;
const newBus = () => new KafkaBus(kafkaBrokers(), createLogger('silent'));
let kafka, admin, bus, topic, group, subscriptions;

beforeAll(async () => {
  kafka = new Kafka({
    brokers: kafkaBrokers(),
    logLevel: logLevel.NOTHING,
    retry: { retries: 20, maxRetryTime: 500 },
  });
  admin = kafka.admin();
  await admin.connect();
});
afterAll(() => admin.disconnect());
beforeEach(() => ([bus, topic, group, subscriptions] = [newBus(), randomUUID(), randomUUID(), []]));
afterEach(async () => {
  jest.restoreAllMocks();
  await Promise.all(subscriptions.map((subscription) => subscription.stop()));
  await bus.close();
});

const record = (text, key = 'a') => ({ topic, key, value: Buffer.from(text), headers: {} });
const caughtUp = () => eventually(async () => expect(await bus.lag(group, [topic])).toBe(0));

function join(before = async () => {}) {
  const member = { records: [], handled: [], missed: [] };
  member.subscription = bus.subscribe(group, [topic], {
    handle: async (records) => {
      member.records.push(...records);
      member.handled.push(...records.map(({ value }) => value.toString()));
      await before();
    },
    missed: async (name) => member.missed.push(name),
  });
  subscriptions.push(member.subscription);
  return member;
}

/** Drops a new connection right after it has written a request for which `drops` is true. */
function dropConnections(drops) {
  const { connect } = net;
  jest.spyOn(net, 'connect').mockImplementation((...args) => {
    const socket = connect(...args);
    const write = socket.write.bind(socket);
    socket.write = (request) =>
      write(request, () => drops(request.readInt16BE(4)) && socket.destroy(new Error('line cut')));
    return socket;
  });
}

it('does not lose the next batch after a send that was stored and never answered', async () => {
  let losingReplies = false;
  dropConnections((api) => losingReplies && api === PRODUCE);
  await bus.send([record('first')]);
  losingReplies = true;
  await expect(bus.send([record('unanswered')])).rejects.toThrow();
  losingReplies = false;
  await bus.send([record('next')]);

  const { handled } = join();
  await caughtUp();
  expect([...new Set(handled)]).toEqual(['first', 'unanswered', 'next']);
});

it("partitions keys as Kafka's Java client does", async () => {
  await admin.createTopics({ waitForLeaders: false, topics: [{ topic, numPartitions: 12 }] });
  await bus.send([record('x', '21'), record('x', 'foobar')]);
  const listing = execFileSync('kcat', [
    '-b',
    kafkaBrokers().join(),
    '-t',
    topic,
    '-Cqe',
    '-f',
    '%k %p\n',
  ]).toString();
  const javaPartition = (murmur2) => (murmur2 & 0x7fffffff) % 12;
  expect(listing.trim().split('\n').sort()).toEqual([
    `21 ${javaPartition(-973932308)}`,
    `foobar ${javaPartition(-790332482)}`,
  ]);
});

it("creates a topic once when instances start together, and leaves an operator's alone", async () => {
  const buses = [newBus(), newBus(), newBus()];
  const theirs = randomUUID();
  await admin.createTopics({ waitForLeaders: false, topics: [{ topic: theirs, numPartitions: 5 }] });
  await Promise.all(buses.map((each) => each.send([record('x'), { ...record('x'), topic: theirs }])));
  await Promise.all(buses.map((each) => each.close()));
  expect(await admin.fetchTopicOffsets(topic)).toHaveLength(2);
  expect(await admin.fetchTopicOffsets(theirs)).toHaveLength(5);
  expect(await bus.lag(group, [topic, theirs])).toBe(6);
});

it('keeps its place through work that outlasts the session time-out', async () => {
  const { handled } = join(() => setTimeout(12_000));
  await bus.send([record('slow')]);
  await caughtUp();
  expect(handled).toEqual(['slow']);
});

it('is not ready while it cannot join, and rebuilds a consumer that has crashed', async () => {
  let cut = true;
  dropConnections(() => cut);
  const { handled, subscription } = join();
  await eventually(() => expect(subscription.stalled).not.toBeNull());
  expect(subscription.joined).toBe(false);
  cut = false;
  await eventually(() => expect(subscription.joined).toBe(true));

  cut = true;
  await eventually(() => expect(subscription.joined).toBe(false));
  cut = false;
  await bus.send([record('after')]);
  await eventually(() => expect(handled).toEqual(['after']));
});

describe("another program's records", () => {
  const withProducer = async (options, use) => {
    await bus.lag(group, [topic]);
    const producer = kafka.producer({ createPartitioner: Partitioners.DefaultPartitioner, ...options });
    await producer.connect();
    await use(producer).finally(() => producer.disconnect());
  };
  const send = (messages, compression = CompressionTypes.GZIP) =>
    withProducer({}, (producer) =>
      producer.send({ topic, compression, messages: messages.map((message) => ({ key: 'a', ...message })) }),
    );

  it('are read in every codec', async () => {
    await bus.lag(group, [topic]);
    const codecs = ['gzip', 'snappy', 'lz4', 'zstd'];
    for (const codec of codecs) {
      const flags = ['-b', kafkaBrokers().join(), '-t', topic, '-P', '-p', '0', '-z', codec];
      execFileSync('kcat', flags, { input: codec.repeat(30_000) });
    }
    const { handled } = join();
    await caughtUp();
    expect(handled).toEqual(codecs.map((codec) => codec.repeat(30_000)));
  });

  it.each(['snappy', 'lz4', 'zstd'])(
    "are read when Kafka's Java code has compressed them in %s",
    async (value) => {
      const configEntries = [{ name: 'compression.type', value }];
      await admin.createTopics({ waitForLeaders: false, topics: [{ topic, configEntries }] });
      const texts = Array.from({ length: 200 }, () => randomUUID().repeat(30));
      await bus.send(texts.map((text) => record(text)));
      const { handled } = join();
      await caughtUp();
      expect(handled).toEqual(texts);
    },
  );

  it('arrive with a fault if they are too large or have too many headers, and the rest are read', async () => {
    const manyHeaders = Object.fromEntries(Array.from({ length: 1_001 }, (_, n) => [`h${n}`, '']));
    await send([{ value: Buffer.alloc(17 * 2 ** 20) }]);
    await send([
      { value: Buffer.alloc(2 * 2 ** 20) },
      { value: 'crowded', headers: manyHeaders },
      { value: null },
      { value: 'good', headers: { constructor: 'odd', ce_id: ['first', 'last'] } },
    ]);
    const { records } = join();
    await caughtUp();
    expect(records.map(({ fault, value }) => fault ?? String(value))).toEqual([
      expect.stringMatching(/batch.*16 MiB/),
      expect.stringMatching(/record.*1 MiB/),
      expect.stringMatching(/1000 headers/),
      '',
      'good',
    ]);
    expect({ ...records.at(-1).headers }).toEqual({ constructor: 'odd', ce_id: 'last' });
  });

  it('count only once their transaction commits, and leave no lag behind', async () => {
    const { handled, missed } = join();
    await withProducer({ transactionalId: randomUUID(), maxInFlightRequests: 1 }, async (producer) => {
      for (const end of ['abort', 'commit', 'abort']) {
        const transaction = await producer.transaction();
        await transaction.send({ topic, messages: [{ key: 'a', value: end }] });
        await transaction[end]();
      }
    });
    await caughtUp();
    expect([handled, missed]).toEqual([['commit'], []]);
  });

  it('do not keep another topic waiting until a slow backlog is through', async () => {
    const other = randomUUID();
    await bus.send(Array.from({ length: 4 * BATCH_RECORDS }, (_, n) => record(String(n))));
    const handled = [];
    const handle = async (records) => {
      if (handled.length === 0)
        await bus.send([{ ...record('other'), topic: other }]).then(() => setTimeout(2_100));
      handled.push(...records.map(({ value }) => String(value)));
    };
    subscriptions.push(bus.subscribe(group, [other, topic], { handle, missed: async () => {} }));
    await caughtUp();
    const backlog = Array.from({ length: 4 * BATCH_RECORDS }, (_, n) => String(n));
    expect(handled).toEqual(backlog.toSpliced(BATCH_RECORDS, 0, 'other'));
  });
});

it('reports records that retention removed before the group read them, and no others', async () => {
  const first = join();
  await bus.send([record('read')]);
  await caughtUp();
  await first.subscription.stop();
  const resumed = join();
  await bus.send([record('read too')]);
  await caughtUp();
  await resumed.subscription.stop();

  await bus.send([record('expired'), record('kept')]);
  const { partition } = (await admin.fetchTopicOffsets(topic)).find(({ high }) => high !== '0');
  await admin.deleteTopicRecords({ topic, partitions: [{ partition, offset: '3' }] });
  const late = join();
  await caughtUp();
  expect([first.missed, resumed.missed, late.missed, late.handled]).toEqual([[], [], [topic], ['kept']]);
});
