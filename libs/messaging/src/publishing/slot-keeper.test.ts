// pg_recvlogical stands in for Debezium: told to start further on, it too skips all before that, and then confirms it.
import { CreatePins1798675200000, openDatabase } from '@sanad/database';
import { requirePostgres, startLocalPostgres } from '@sanad/local-servers';
import { createLogger } from '@sanad/telemetry';
import { eventually } from '@sanad/testing';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CreateMessaging1798675200001 } from '../messaging-schema';
import { SlotKeeper } from './slot-keeper';

let postgres, database, keeper, programs, reader;
let received = '';

beforeAll(async () => {
  postgres = await startLocalPostgres(mkdtempSync(join(tmpdir(), 'slot-')), {
    wal_level: 'logical',
    fsync: 'off',
  });
  programs = await requirePostgres(undefined, '');
  const migrations = [CreatePins1798675200000, CreateMessaging1798675200001];
  database = await openDatabase(postgres.url, { entities: [], migrations }, 3);
  keeper = await SlotKeeper.start('test', database, createLogger('silent'));
});
afterAll(async () => {
  reader.kill('SIGKILL');
  await keeper.stop();
  await database.destroy();
  await postgres.stop();
});

function startReader(position) {
  const options = ['-o', 'proto_version=1', '-o', 'publication_names=sanad_outbox', '-o', 'messages=true'];
  const flags = ['-S', 'postgres', '--start', '-I', position, '-f', '-', '-n', '-F', '1', '-s', '1'];
  reader = spawn(join(programs, 'pg_recvlogical'), ['-d', postgres.url, ...flags, ...options]);
  reader.stdout.on('data', (bytes) => (received += bytes.toString()));
}

const publish = (type) =>
  database.query(
    `INSERT INTO outbox (id, aggregatetype, aggregateid, type, payload, source, time, storeid, correlationid, causationid)
     VALUES (gen_random_uuid(), 'topic', 'key', $1, '', '/test', '', '1', '1', '1')`,
    [type],
  );

const drains = () =>
  eventually(async () => {
    await database.query(`SELECT pg_logical_emit_message(true, 'heartbeat', '')`);
    expect(await database.query('SELECT FROM outbox')).toEqual([]);
  });

it('deletes no row that a reader has skipped, because its offsets were ahead of the server', async () => {
  startReader('0/0');
  await publish('first-row');
  await drains();
  reader.kill('SIGKILL');
  await once(reader, 'close');

  await publish('skipped-row');
  const [{ ahead }] = await database.query('SELECT pg_current_wal_insert_lsn() + 1 AS ahead');
  await eventually(async () =>
    expect(await database.query('SELECT FROM pg_replication_slots WHERE active')).toEqual([]),
  );
  startReader(ahead);
  await drains();
  expect(received).toContain('skipped-row');
});
