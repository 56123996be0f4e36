// Holds the outbox's layout to its promise: Debezium's event router makes the same records of it as the relay.
import { storeEvents } from '@sanad/contracts';
import { openDatabase } from '@sanad/database';
import { freePort, KAFKA_JARS, requireJava, resolveJars, startLocalPostgres } from '@sanad/local-servers';
import {
  CreateMessaging1798675200001,
  HEADER_COLUMNS,
  KafkaBus,
  Outbox,
  Relay,
  SchemaCatalog,
} from '@sanad/messaging';
import { createLogger } from '@sanad/telemetry';
import { eventually, kafkaBrokers, TcpProxy } from '@sanad/testing';
import { Kafka } from 'kafkajs';
import { execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../support/sanad';

const DEBEZIUM = 'io.debezium:debezium-connector-postgres:3.4.3.Final';
const logger = createLogger('silent');
const cleanUps = [];

afterAll(async () => {
  for (const cleanUp of cleanUps.reverse()) await cleanUp();
}, 60_000);

async function startLogicalPostgres(folder) {
  await (await startLocalPostgres(folder)).stop();
  appendFileSync(join(folder, 'postgres', 'postgresql.conf'), 'wal_level = logical\n');
  const postgres = await startLocalPostgres(folder);
  const { proxy, url } = await TcpProxy.toPostgres(postgres.url);
  cleanUps.push(postgres.stop, () => proxy.close());
  return url;
}

async function startConnect(folder, databaseUrl) {
  const placements = HEADER_COLUMNS.filter(([header]) => header !== 'id').map(
    ([header, column]) => `${column}:header:${header}`,
  );
  writeFileSync(
    join(folder, 'worker.properties'),
    `bootstrap.servers=${kafkaBrokers()}
listeners=http://127.0.0.1:${await freePort()}
offset.storage.file.filename=offsets
plugin.discovery=service_load
key.converter=org.apache.kafka.connect.storage.StringConverter
header.converter=org.apache.kafka.connect.storage.StringConverter
value.converter=io.debezium.converters.BinaryDataConverter`,
  );
  writeFileSync(
    join(folder, 'connector.properties'),
    `name=outbox
connector.class=io.debezium.connector.postgresql.PostgresConnector
database.hostname=127.0.0.1
database.port=${new URL(databaseUrl).port}
database.user=sanad
database.dbname=postgres
topic.prefix=outbox
plugin.name=pgoutput
publication.autocreate.mode=filtered
table.include.list=public.outbox
transforms=outbox
transforms.outbox.type=io.debezium.transforms.outbox.EventRouter
transforms.outbox.route.topic.replacement=\${routedByValue}
transforms.outbox.table.fields.additional.placement=${placements}`,
  );
  const jars = join(await resolveJars([DEBEZIUM, ...KAFKA_JARS]), '*');
  const args = [
    '-Xmx512m',
    '-cp',
    jars,
    'org.apache.kafka.connect.cli.ConnectStandalone',
    'worker.properties',
    'connector.properties',
  ];
  const connect = spawn(await requireJava(), args, { cwd: folder, stdio: ['ignore', 'inherit', 'inherit'] });
  const exited = once(connect, 'exit');
  const stop = () => (connect.kill(), exited);
  cleanUps.push(stop);
  return stop;
}

function recordsOn(topic) {
  const listing = execFileSync(
    'kcat',
    ['-b', kafkaBrokers().join(), '-t', topic, '-Cqe', '-f', '%p<part>%k<part>%s<part>%h<record>'],
    { maxBuffer: 2 ** 30 },
  );
  return listing
    .toString('latin1')
    .split('<record>')
    .slice(0, -1)
    .map((record) => {
      const [partition, key, value, headers] = record.split('<part>');
      // Debezium adds headers of its own, about the connector.
      return {
        partition,
        key,
        value,
        headers: headers
          .split(',')
          .filter((header) => !header.startsWith('__debezium'))
          .sort(),
      };
    });
}

it('gives the same key, partition, value and headers through Debezium as through the relay', async () => {
  const folder = scratchFolder();
  const url = await startLogicalPostgres(folder);
  const database = await openDatabase(url, { entities: [], migrations: [CreateMessaging1798675200001] }, 2);
  const bus = new KafkaBus(kafkaBrokers(), logger);
  cleanUps.push(
    () => database.destroy(),
    () => bus.close(),
  );
  const topic = `debezium-${randomUUID()}`;
  const admin = new Kafka({ brokers: kafkaBrokers() }).admin();
  await admin.connect();
  await admin.createTopics({ waitForLeaders: false, topics: [{ topic, numPartitions: 12 }] });
  await admin.disconnect();

  const outbox = new Outbox('stores', database, SchemaCatalog.builtIn());
  const cause = {
    correlationId: randomUUID(),
    causationId: randomUUID(),
    traceparent: `00-${'a'.repeat(32)}-${'b'.repeat(16)}-01`,
  };
  const fill = (from) =>
    outbox.transaction(async (work) => {
      for (let n = from; n < from + 30; n++) {
        const id = `34400000000000000${n}`;
        const store = {
          id,
          name: 'متجر'.repeat(n * 50),
          timezone: 'Asia/Riyadh',
          stock_owner: 'salla',
          connected_at: work.now,
        };
        const draft = {
          type: 'store.connected',
          store_id: id,
          aggregate_version: 1,
          occurred_at: work.now,
          store,
        };
        work.enqueue({ ...outbox.rowFor(storeEvents, draft, cause, work.now), aggregatetype: topic });
      }
    });

  await fill(10); // These go by Debezium's first snapshot, and the rest by the WAL.
  const stopConnect = await startConnect(folder, url);
  await eventually(() => expect(recordsOn(topic)).toHaveLength(30), 120_000);
  await fill(40);
  await eventually(() => expect(recordsOn(topic)).toHaveLength(60));
  await stopConnect();

  const relay = new Relay(outbox, database, bus, logger);
  cleanUps.push(() => relay.stop());
  await eventually(() => expect(recordsOn(topic)).toHaveLength(120));
  const records = recordsOn(topic);
  for (let n = 10; n < 70; n++) {
    const [byDebezium, byRelay] = records.filter(({ key }) => key.endsWith(String(n)));
    expect(byDebezium.headers).toHaveLength(HEADER_COLUMNS.length);
    expect(byDebezium).toEqual(byRelay);
  }
}, 600_000);
