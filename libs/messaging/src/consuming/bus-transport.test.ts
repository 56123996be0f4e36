import { Controller, Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { Ctx, Payload } from '@nestjs/microservices';
import { findings, storeEvents } from '@sanad/contracts';
import { openDatabase } from '@sanad/database';
import { createLogger } from '@sanad/telemetry';
import { eventually, freshDatabaseUrl, freshStoreId, kafkaBrokers, TcpProxy } from '@sanad/testing';
import { randomUUID } from 'node:crypto';
import { EmbeddedBus } from '../bus/embedded-bus';
import { KafkaBus } from '../bus/kafka-bus';
import {
  AddDeadLetterOrders1799280000000,
  CreateMessaging1798675200001,
  ExpandErasedStores1799539200002,
} from '../messaging-schema';
import { Outbox } from '../publishing/outbox';
import { SchemaCatalog } from '../schema-catalog';
import { BusTransport, Consumes } from './bus-transport';
import { ParkedMessage } from './parked-message.entity';
import { ParkedMessages } from './parked-messages';

const logger = createLogger('silent');
const openEmbedded = () => EmbeddedBus.open(freshDatabaseUrl(), logger);
let cleanUps = [];

afterEach(async () => {
  for (const cleanUp of cleanUps.reverse()) await cleanUp();
  cleanUps = [];
});

/** A Nest consumer that notes each message's type in a table, on a topic of its own. */
async function startConsumer({
  openBus = openEmbedded,
  ordered = false,
  burstPauseMs = 0,
  openToPartners = false,
  ...options
} = {}) {
  const topic = { ...storeEvents, name: randomUUID(), openToPartners };
  const builtIn = SchemaCatalog.builtIn();
  const schemas = {
    encode: builtIn.encode.bind(builtIn),
    decoderFor: (_, value) => builtIn.decoderFor(storeEvents, value),
    decode: async (_, value) => (await schemas.decoderFor(topic, value))(),
  };
  const { proxy, url } = await TcpProxy.toPostgres(freshDatabaseUrl());
  // A pool of one shows that nothing takes a second connection inside a transaction.
  const database = await openDatabase(
    url,
    {
      entities: [ParkedMessage],
      migrations: [
        CreateMessaging1798675200001,
        AddDeadLetterOrders1799280000000,
        ExpandErasedStores1799539200002,
      ],
    },
    1,
  );
  await database.query('CREATE TABLE effects (n serial, type text)');
  const bus = await openBus();
  const service = `test-${freshStoreId()}`;
  const outbox = new Outbox(service, database, schemas);
  const parked = new ParkedMessages(service, database, schemas);
  const transport = new BusTransport(bus, { outbox, schemas, parked, logger, burstPauseMs });
  const faults = { bad: new Set(), duringHandler: async () => {} };

  @Controller()
  class Noter {
    @Consumes(topic, { ordered, ...options })
    async note(@Payload() messages, @Ctx() work) {
      for (const { body } of messages) {
        await work.manager.query('INSERT INTO effects (type) VALUES ($1)', [body.type]);
        await faults.duringHandler(work);
        if (faults.bad.has(body.type)) throw new TypeError(`cannot handle ${body.type}`);
      }
    }
  }
  @Module({ controllers: [Noter] })
  class NoterModule {}
  const app = await NestFactory.createMicroservice(NoterModule, { strategy: transport, logger: false });
  await app.listen();
  cleanUps.push(
    () => proxy.close(),
    () => database.destroy(),
    () => bus.close(),
    () => app.close(),
  );

  const message = (type, key = 'a', store = '7') => {
    const event_id = randomUUID();
    const value = schemas.encode(storeEvents, {
      event_id,
      type,
      store_id: store,
      aggregate_version: 1,
      occurred_at: '2026-01-01T00:00:00Z',
      store: null,
    });
    return { topic: topic.name, key, value, headers: { ce_id: event_id, ce_type: type, ce_storeid: store } };
  };
  const settled = () =>
    eventually(async () => expect(await bus.lag(`sanad-${service}`, [topic.name])).toBe(0));
  return {
    ...{ database, bus, proxy, transport, faults, message, settled, schemas },
    deliver: (...records) => bus.send(records).then(settled),
    effects: async () =>
      (await database.query('SELECT type FROM effects ORDER BY n')).map(({ type }) => type),
    letters: () => parked.list(null, 200),
    replay: (id) => outbox.transaction((work) => parked.replay(id, work)),
    discard: (id) => outbox.transaction((work) => parked.discard(id, 'Discarded: a test', work)),
    inspect: (id) => parked.inspect(id),
    findings: async () => {
      const rows = await database.query('SELECT payload FROM outbox ORDER BY seq');
      return Promise.all(rows.map(({ payload }) => builtIn.decode(findings, payload)));
    },
  };
}

describe.each([
  ['the embedded bus', openEmbedded],
  ['Kafka', async () => new KafkaBus(kafkaBrokers(), logger)],
])('on %s', (_, openBus) => {
  it('gives a message its effect once, however often it comes', async () => {
    const { message, deliver, effects } = await startConsumer({ openBus });
    const [item, two] = [message('1'), message('2')];
    await deliver(item, item, two);
    await deliver(two, item);
    expect(await effects()).toEqual(['1', '2']);
  });

  it("parks the one message at fault with the handler's own error, and handles the rest in order", async () => {
    const { message, deliver, effects, letters: deadLetters, faults } = await startConsumer({ openBus });
    faults.bad.add('4');
    const records = [...'1234567'].map((type) => message(type));
    await deliver(...records);
    await deliver(records[3]);
    expect(await effects()).toEqual([...'123567']);
    expect(await deadLetters()).toMatchObject([
      { type: '4', state: 'parked', cause: 'cannot handle 4', attempts: 3, store_id: '7' },
    ]);
  });

  it('waits out a database that goes away inside the handler, and parks nothing', async () => {
    const {
      bus,
      proxy,
      transport,
      message,
      settled,
      effects,
      letters: deadLetters,
      faults,
    } = await startConsumer({
      openBus,
    });
    let cuts = 0;
    faults.duringHandler = async (work) => {
      if (++cuts > 4) return;
      proxy.cut();
      await work.manager.query('SELECT 1').finally(() => proxy.restore());
    };
    await bus.send([message('1')]);
    await eventually(() => expect(transport.consuming.stalled).not.toBeNull());
    await settled();
    expect([await effects(), await deadLetters()]).toEqual([['1'], []]);
  });
});

it('parks what is not a record, whatever its key and headers hold', async () => {
  const { message, deliver, effects, letters: deadLetters } = await startConsumer();
  const good = message('good');
  await deliver(
    { ...message('json'), value: Buffer.from('{"type":"json"}') },
    { ...message('empty'), value: Buffer.alloc(0) },
    { ...message('cut'), value: good.value.subarray(0, 20) },
    { ...good, key: randomUUID().repeat(500), headers: { ce_id: 'not a uuid', ce_storeid: 'nul\0' } },
    good,
  );
  expect(await effects()).toEqual(['good']);
  expect((await deadLetters()).map(({ cause }) => cause)).toEqual([
    "The value is not in Confluent's wire format",
    "The value is not in Confluent's wire format",
    'The value is not a sanad.stores.StoreEvent in Avro',
    'The ce_id header is missing or not a UUID',
  ]);
});

it('treats an unknown schema id as an outage, not as a bad message', async () => {
  const { bus, transport, message, letters: deadLetters } = await startConsumer();
  const record = message('from a newer release');
  record.value.writeUInt32BE(9_999, 1);
  await bus.send([record]);
  await eventually(() => expect(transport.consuming.stalled).toMatch(/Schema id 9999/));
  expect([await transport.lag(), await deadLetters()]).toEqual([1, []]);
});

it('pauses at a burst of failures instead of parking everything', async () => {
  const {
    bus,
    transport,
    message,
    letters: deadLetters,
    faults,
  } = await startConsumer({ burstPauseMs: 60_000 });
  faults.bad.add('x');
  await bus.send(Array.from({ length: 50 }, () => message('x')));
  await eventually(() =>
    expect(transport.consuming.stalled).toBe('Paused after 10 failures in a row: cannot handle x'),
  );
  expect(await deadLetters()).toHaveLength(10);
});

describe('on a topic that partners write to', () => {
  it('parks a record of an unknown schema, and handles it once a release that knows the schema starts', async () => {
    const {
      transport,
      schemas,
      message,
      deliver,
      effects,
      letters: deadLetters,
    } = await startConsumer({
      openToPartners: true,
    });
    const newer = message('newer');
    newer.value.writeUInt32BE(9_999, 1);
    await deliver(newer, message('good'));
    expect([await effects(), await deadLetters()]).toMatchObject([
      ['good'],
      [{ cause: expect.stringMatching(/^Schema id 9999/) }],
    ]);

    await transport.close();
    const { decoderFor } = schemas;
    schemas.decoderFor = (topic, value) => {
      const known = Buffer.from(value);
      known.writeUInt32BE(storeEvents.schema.id, 1);
      return decoderFor(topic, known);
    };
    transport.listen(() => {});
    await eventually(async () =>
      expect([await effects(), await deadLetters()]).toEqual([['good', 'newer'], []]),
    );
  });

  it('does not pause at a burst of failures', async () => {
    const {
      message,
      deliver,
      effects,
      letters: deadLetters,
      faults,
    } = await startConsumer({
      openToPartners: true,
      burstPauseMs: 600_000,
    });
    faults.bad.add('x');
    await deliver(...Array.from({ length: 15 }, () => message('x')), message('good'));
    expect([await effects(), (await deadLetters()).length]).toEqual([['good'], 15]);
  });

  it('holds no record without a key behind another', async () => {
    const { message, deliver, effects, faults } = await startConsumer({
      openToPartners: true,
      ordered: true,
    });
    faults.bad.add('x');
    await deliver(message('x', ''), message('good', ''));
    expect(await effects()).toEqual(['good']);
  });

  it("does not hold Sanad's own record behind a partner's dead letter", async () => {
    const { message, deliver, effects, faults } = await startConsumer({
      openToPartners: true,
      ordered: true,
    });
    const own = (type) => {
      const record = message(type);
      return { ...record, headers: { ...record.headers, ce_source: '/sanad/orders' } };
    };
    faults.bad.add('x');
    await deliver(message('x'), own('in the same batch'), message('waits'));
    await deliver(own('later'), own('x'), own('waits too'));
    expect(await effects()).toEqual(['in the same batch', 'later']);
  });
});

it('still gets through a long run of messages that are truly bad', async () => {
  const { message, deliver, effects, letters: deadLetters, faults } = await startConsumer();
  faults.bad.add('x');
  await deliver(...Array.from({ length: 50 }, () => message('x')), message('good'));
  expect([await effects(), (await deadLetters()).length]).toEqual([['good'], 50]);
});

it('holds back only the same store and key behind a dead letter, and releases them in order', async () => {
  const {
    message,
    deliver,
    effects,
    letters: deadLetters,
    replay,
    faults,
    findings,
  } = await startConsumer({
    ordered: true,
  });
  faults.bad.add('a2').add('a4');
  await deliver(
    message('a1'),
    message('a2'),
    message('a3'),
    message('other key', 'b'),
    message('other store', 'a', '8'),
  );
  await deliver(message('a4'), message('a5'));
  expect(await effects()).toEqual(['a1', 'other key', 'other store']);
  const [a2, a3, a4] = await deadLetters();
  expect([a2.state, a3.state]).toEqual(['parked', 'waiting']);

  expect(await replay(a3.id)).toEqual({ outcome: 'waiting', behind: a2.id });
  expect(await replay(a2.id)).toEqual({ outcome: 'parked', cause: 'cannot handle a2' });
  faults.bad.delete('a2');
  expect(await replay(a2.id)).toEqual({ outcome: 'replayed', followed_by: 1 });
  expect(await deadLetters()).toMatchObject([
    { type: 'a4', state: 'parked' },
    { type: 'a5', state: 'waiting' },
  ]);
  faults.bad.clear();
  await replay(a4.id);
  await deliver(message('a6'));

  expect((await effects()).slice(3)).toEqual(['a2', 'a3', 'a4', 'a5', 'a6']);
  expect(await replay(a2.id)).toEqual({ outcome: 'not_found' });
  const lastWord = new Map((await findings()).map(({ type, finding }) => [finding.subject, type]));
  expect([...lastWord]).toEqual([a2, a4].map(({ id }) => [`dead_letter:${id}`, 'finding.cleared']));
});

it('shows a dead letter decoded, and on discarding it lets what waits behind it follow in order', async () => {
  const {
    message,
    deliver,
    effects,
    letters: deadLetters,
    inspect,
    discard,
    faults,
    findings,
  } = await startConsumer({
    ordered: true,
  });
  faults.bad.add('a1');
  await deliver(message('a1'), message('a2'), message('a3'), {
    ...message('junk', 'b'),
    value: Buffer.from('junk'),
  });
  const [a1, a2, , junk] = (await deadLetters()).sort((a, b) => a.type.localeCompare(b.type));
  expect(await inspect(a1.id)).toMatchObject({
    record: { type: 'a1', store_id: '7' },
    headers: { ce_type: 'a1' },
    text: null,
  });
  expect(await inspect(junk.id)).toMatchObject({ record: null, text: 'junk' });

  expect(await discard(a2.id)).toEqual({ outcome: 'waiting', behind: a1.id });
  expect(await discard(a1.id)).toEqual({ outcome: 'discarded', followed_by: 2 });
  expect([await effects(), await deadLetters(), await inspect(a1.id)]).toMatchObject([
    ['a2', 'a3'],
    [{ id: junk.id }],
    null,
  ]);
  expect((await findings()).at(-1)).toMatchObject({
    type: 'finding.cleared',
    finding: { outcome: 'Discarded: a test' },
  });
});

describe('a consumer that needs less', () => {
  const inboxSize = async (database) => (await database.query('SELECT FROM inbox')).length;

  it('drops an ignored type without decoding it or writing to the inbox', async () => {
    const { database, message, deliver, effects, letters } = await startConsumer({
      ignores: ({ type }) => type === 'noise',
    });
    const noise = message('noise');
    await deliver({ ...noise, value: noise.value.subarray(0, 8) }, message('wanted'));
    expect([await effects(), await letters(), await inboxSize(database)]).toEqual([['wanted'], [], 1]);
  });

  it('keeps no inbox if it is idempotent, but drops an erased store and parks a bad record once', async () => {
    const { database, message, deliver, effects, letters } = await startConsumer({ idempotent: true });
    await database.query(`INSERT INTO erased_stores (id) VALUES ('8')`);
    const twice = message('twice');
    await deliver(twice, message('erased', 'a', '8'));
    await deliver(twice);
    expect([await effects(), await inboxSize(database)]).toEqual([['twice', 'twice'], 0]);

    const bad = { ...message('bad'), value: Buffer.from('not Avro') };
    await deliver(bad);
    await deliver(bad);
    expect(await letters()).toMatchObject([{ type: 'bad', state: 'parked' }]);
  });
});
