import { createLogger } from '@sanad/telemetry';
import { eventually, freshDatabaseUrl, kafkaBrokers } from '@sanad/testing';
import { randomBytes, randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { MAX_RECORD_BYTES } from '../publishing/outbox-row';
import { EmbeddedBus } from './embedded-bus';
import { KafkaBus } from './kafka-bus';

const logger = createLogger('silent');

describe.each([
  ['the embedded bus', () => EmbeddedBus.open(freshDatabaseUrl(), logger)],
  ['Kafka', async () => new KafkaBus(kafkaBrokers(), logger)],
])('%s', (_, open) => {
  let bus, topic, group, subscriptions;

  beforeAll(async () => (bus = await open()));
  afterAll(() => bus.close());
  beforeEach(() => ([topic, group, subscriptions] = [randomUUID(), randomUUID(), []]));
  afterEach(() => Promise.all(subscriptions.map((subscription) => subscription.stop())));

  const record = (key, text) => ({ topic, key, value: Buffer.from(String(text)), headers: {} });
  const texts = (records) => records.map(({ value }) => value.toString());
  const caughtUp = () => eventually(async () => expect(await bus.lag(group, [topic])).toBe(0));

  function join(before = async () => {}, name = group) {
    const handled = [];
    const handle = async (records) => {
      await before(records);
      handled.push(...records);
    };
    const subscription = bus.subscribe(name, [topic], { handle, missed: async () => {} });
    subscriptions.push(subscription);
    return { handled, subscription };
  }

  it('gives a new group what was sent before it, with keys, bytes and headers as they were', async () => {
    const sent = {
      topic,
      key: '{"looks":"like json"}',
      value: Buffer.from([0xff, 0, 0x7b]),
      headers: { a: '[1]', b: 'طلب' },
    };
    await bus.send([sent]);
    const { handled } = join();
    await caughtUp();
    expect(handled).toMatchObject([sent]);
  });

  it("keeps each key's order, and gives every group everything", async () => {
    const readers = [join(), join(undefined, randomUUID())];
    const keys = ['a', 'b', 'c', 'd', 'e', 'f'];
    const numbers = Array.from({ length: 200 }, (_, n) => String(n));
    await Promise.all(
      keys.map(async (key) => {
        for (let n = 0; n < 200; n += 10)
          await bus.send(numbers.slice(n, n + 10).map((text) => record(key, text)));
      }),
    );
    for (const { handled } of readers) {
      await eventually(() => expect(handled).toHaveLength(1_200));
      for (const key of keys) expect(texts(handled.filter((r) => r.key === key))).toEqual(numbers);
    }
  });

  it('carries a record of the largest size', async () => {
    const value = randomBytes(MAX_RECORD_BYTES);
    await bus.send([{ topic, key: 'a', value, headers: {} }]);
    const { handled } = join();
    await caughtUp();
    expect(handled[0].value.equals(value)).toBe(true);
  });

  it('counts the lag of only what was sent before a time', async () => {
    const between = () =>
      setTimeout(20)
        .then(() => new Date())
        .finally(() => setTimeout(20));
    const first = await between();
    await bus.send([record('a', 1), record('b', 2)]);
    const second = await between();
    await bus.send([record('a', 3)]);
    const lags = async () =>
      Promise.all([first, second, await between()].map((time) => bus.lag(group, [topic], time)));
    expect(await lags()).toEqual([0, 2, 3]);
    join();
    await caughtUp();
    expect(await lags()).toEqual([0, 0, 0]);
  });

  it('delivers again after a failure, even a TypeError, and says why it is stalled', async () => {
    let broken = true;
    await bus.send([record('a', 1), record('a', 2)]);
    const { handled, subscription } = join(async () => {
      if (broken) throw new TypeError('order is undefined');
    });
    await eventually(() => expect(subscription.stalled).toBe('order is undefined'));
    expect(await bus.lag(group, [topic])).toBe(2);
    broken = false;
    await caughtUp();
    expect(texts(handled)).toEqual(['1', '2']);
    await eventually(() => expect(subscription.stalled).toBeNull());
  });

  it('resumes after what a group finished, and before what it was failing on when it stopped', async () => {
    const first = join(async (records) => {
      if (texts(records).includes('2')) throw new Error('down');
    });
    await bus.send([record('a', 1)]);
    await caughtUp();
    await bus.send([record('a', 2), record('a', 3)]);
    await eventually(() => expect(first.subscription.stalled).toBe('down'));
    await first.subscription.stop();

    const second = join();
    await caughtUp();
    expect([texts(first.handled), texts(second.handled)]).toEqual([['1'], ['2', '3']]);
  });

  it('never has two members of a group on one key at once', async () => {
    const busy = new Set();
    const seen = [];
    let overlaps = 0;
    const slowly = async (records) => {
      const keys = new Set(records.map(({ key }) => key));
      for (const key of keys) overlaps += busy.has(key) ? 1 : (busy.add(key), 0);
      await setTimeout(30);
      seen.push(...texts(records));
      for (const key of keys) busy.delete(key);
    };
    const members = [join(slowly), join(slowly)];
    await eventually(() =>
      expect(members.map(({ subscription }) => subscription.joined)).toEqual([true, true]),
    );
    for (let n = 0; n < 40; n++) await bus.send([record(`key-${n % 4}`, n)]);
    await caughtUp();
    expect(new Set(seen).size).toBe(40);
    expect(overlaps).toBe(0);
  });

  it('tails to the end, or on into new records, without moving any group', async () => {
    await bus.send([record('a', 'old')]);
    const [all, fresh] = [[], []];
    await bus.tail(topic, { fromStart: true }, async (records) => all.push(...texts(records)));
    expect(all).toEqual(['old']);

    const stop = new AbortController();
    const tailing = bus.tail(topic, { fromStart: false, until: stop.signal }, async (records) =>
      fresh.push(...texts(records)),
    );
    let sent = 1;
    await eventually(async () => {
      await bus.send([record('a', `new ${sent++}`)]);
      expect(fresh).not.toEqual([]);
    });
    stop.abort();
    await tailing;
    expect(fresh).not.toContain('old');
    expect(await bus.lag(group, [topic])).toBe(sent);
  });
});
