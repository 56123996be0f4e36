import { orderEvents, TOPICS } from '@sanad/contracts';
import { freePort, startLocalKafka, startLocalPostgres } from '@sanad/local-servers';
import { NodeProcess } from '@sanad/testing';
import { Kafka, logLevel } from 'kafkajs';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client, escapeIdentifier } from 'pg';
import { Observer } from './observer';
import { SECRET } from './workload';

export const SANAD = join(__dirname, '..', '..', 'apps', 'cli', 'src', 'main.js');

export interface Arena {
  /** The path of the `sanad` command that is measured. */
  sanad: string;
  folder: string;
  databaseUrl: string;
  brokers: string[];
}

export interface Contestant {
  program: 'ceiling' | 'ingress' | 'textbook' | 'sanad';
  bus?: 'embedded' | 'kafka';
}

export interface Entry {
  url: string;
  api: string;
  process: NodeProcess;
  /** Absent where no order events are made. */
  observer?: Observer;
}

function commandOf(
  { program, bus = 'embedded' }: Contestant,
  port: string,
  { sanad, folder }: Arena,
): string[] {
  const flags = ['--bus', bus, '--port', '0', '--ingress-port', port];
  if (program === 'ingress') return [sanad, 'serve', 'ingress', ...flags];
  if (program === 'sanad') return [sanad, 'up', '--data', join(folder, 'sanad'), ...flags];
  return [join(__dirname, `${program}.js`), port];
}

/** Runs a contestant as its own process, on empty databases and topics. */
export async function withContestant<T>(
  contestant: Contestant,
  arena: Arena,
  measure: (entry: Entry) => Promise<T>,
): Promise<T> {
  const port = String(await freePort());
  const onKafka = contestant.bus === 'kafka';
  const process = new NodeProcess(commandOf(contestant, port, arena), {
    DATABASE_URL: arena.databaseUrl,
    KAFKA_BROKERS: onKafka ? arena.brokers.join() : '',
    SALLA_WEBHOOK_SECRET: SECRET,
    SANAD_ADMIN_KEY: SECRET,
    SANAD_INTERNAL_KEY: SECRET,
    // Ingress alone gets no carrier's call, and never asks.
    ...(contestant.program === 'ingress' && { SANAD_SHIPMENTS_URL: 'http://127.0.0.1:2' }),
    SANAD_ENCRYPTION_KEY: SECRET.repeat(4),
  });
  let observer: Observer | undefined;
  try {
    const api = await process.ready();
    if (contestant.program === 'sanad' || contestant.program === 'textbook') {
      observer = await Observer.of(orderEvents, contestant.bus ?? 'embedded', arena);
    }
    return await measure({ url: `http://127.0.0.1:${port}/webhooks/salla`, api, process, observer });
  } finally {
    await observer?.stop();
    await process.stop();
    await clearArena(arena, onKafka);
  }
}

/** A PostgreSQL and a Kafka of its own, for as long as `use` takes. */
export async function withArena<T>(use: (arena: Arena) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'sanad-bench-'));
  const postgres = await startLocalPostgres(folder);
  const kafka = await startLocalKafka(folder, await freePort());
  try {
    return await use({ sanad: SANAD, folder, databaseUrl: postgres.url, brokers: kafka.brokers });
  } finally {
    await Promise.all([postgres.stop(), kafka.stop()]);
    rmSync(folder, { recursive: true, force: true });
  }
}

export async function clearArena({ databaseUrl, brokers }: Arena, onKafka: boolean): Promise<void> {
  await dropDatabases(databaseUrl);
  if (onKafka) await deleteTopics(brokers);
}

async function dropDatabases(url: string): Promise<void> {
  const client = new Client(Object.assign(new URL(url), { pathname: '/postgres' }).href);
  await client.connect();
  const { rows } = await client.query<{ datname: string }>(
    `SELECT datname FROM pg_database WHERE datname LIKE 'sanad%'`,
  );
  for (const { datname } of rows)
    await client.query(`DROP DATABASE ${escapeIdentifier(datname)} WITH (FORCE)`);
  await client.end();
}

async function deleteTopics(brokers: string[]): Promise<void> {
  const admin = new Kafka({ brokers, logLevel: logLevel.NOTHING }).admin();
  await admin.connect();
  const existing = await admin.listTopics();
  await admin.deleteTopics({
    topics: TOPICS.map(({ name }) => name).filter((name) => existing.includes(name)),
  });
  await admin.disconnect();
}
