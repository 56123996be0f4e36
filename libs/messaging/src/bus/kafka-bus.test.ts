// The ways in which kafkajs, left to its defaults, loses or repeats messages without a word.
import { createLogger } from '@sanad/telemetry';
import { eventually, kafkaBrokers } from '@sanad/testing';
import { Kafka, logLevel } from 'kafkajs';
import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import net from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { KafkaBus } from './kafka-bus';

const PRODUCE = 0;
const newBus = () => new KafkaBus(kafkaBrokers(), createLogger('silent'));
let admin, bus, topic, group, subscriptions;

beforeAll(async () => {
  admin = new Kafka({ brokers: kafkaBrokers(), logLevel: logLevel.NOTHING }).admin();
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
  const member = { handled: [], missed: [] };
  member.subscription = bus.subscribe(group, [topic], {
    handle: async (records) => {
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

it('stalls in plain sight, and skips nothing, at a batch in a codec that it lacks', async () => {
  await bus.lag(group, [topic]);
  execFileSync('kcat', ['-b', kafkaBrokers().join(), '-t', topic, '-P', '-z', 'snappy'], {
    input: 'x'.repeat(1_000),
  });
  const { subscription } = join();
  await eventually(() => expect(subscription.stalled).toMatch(/snappy/i));
  expect(await bus.lag(group, [topic])).toBe(1);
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
