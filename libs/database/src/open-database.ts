import { Client, type ClientBase, DatabaseError, escapeIdentifier, Pool } from 'pg';
import { DataSource, MigrationExecutor } from 'typeorm';
import type { Migration } from './migration';
import { PreparingClient } from './prepared-statements';

const CONNECT_TIMEOUT_MS = 5_000;

export interface DatabaseSchema {
  entities: (new () => object)[];
  migrations: Migration[];
}

export interface DatabaseHooks {
  /** Runs after the migrations, while no other instance can start. */
  afterMigrating?: (database: DataSource) => Promise<void>;
  /** Runs on each new connection of the pool, before anything else does. If it throws, the connection is not used. */
  onConnect?: (client: ClientBase) => Promise<void>;
}

/** The database that `owner` keeps on a server. The URL's own database name is the prefix of them all. */
export function databaseUrl(serverUrl: string, owner: string): string {
  const url = new URL(serverUrl);
  const prefix = url.pathname.slice(1);
  url.pathname = `/${prefix === '' || prefix === 'postgres' ? 'sanad' : prefix}_${owner}`;
  return url.href;
}

/** Creates the database if it is missing, migrates it, and returns a pool of at most `connections`. */
export async function openDatabase(
  url: string,
  schema: DatabaseSchema,
  connections: number,
  hooks: DatabaseHooks = {},
): Promise<DataSource> {
  await migrate(url, schema, hooks);
  return new DataSource({
    type: 'postgres',
    url,
    entities: schema.entities,
    poolSize: connections,
    connectTimeoutMS: CONNECT_TIMEOUT_MS,
    applicationName: 'sanad',
    installExtensions: false,
    // The server enforces the limits. pg's own query_timeout would return a connection to the pool
    // in mid-transaction, where a later write could be acknowledged and never committed.
    extra: {
      Client: PreparingClient,
      // A new connection has to learn the catalog again, which costs more than many queries.
      idleTimeoutMillis: 60_000,
      keepAlive: true,
      keepAliveInitialDelayMillis: 10_000,
      statement_timeout: 60_000,
      idle_in_transaction_session_timeout: 180_000,
      onConnect: hooks.onConnect,
    },
  }).initialize();
}

/** One connection beside a service's pool, for what must not wait behind its other work. It is open only while in use. */
export function spareConnection({ options }: DataSource): Pool {
  return new Pool({
    connectionString: 'url' in options ? options.url : undefined,
    max: 1,
    application_name: 'sanad',
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    // It runs single statements, so giving up on one leaves no transaction open.
    query_timeout: CONNECT_TIMEOUT_MS,
    allowExitOnIdle: true,
  }).on('error', () => undefined);
}

async function migrate(url: string, { migrations }: DatabaseSchema, hooks: DatabaseHooks): Promise<void> {
  // Instances that start together take turns. The lock ends with its connection.
  const turn = await connectCreating(url);
  const migrator = new DataSource({
    type: 'postgres',
    url,
    migrations,
    poolSize: 1,
    installExtensions: false,
  });
  try {
    await turn.query(`SELECT pg_advisory_lock(hashtext('sanad.migrations'))`);
    await migrator.initialize();
    await refuseNewer(migrator);
    await migrator.runMigrations({ transaction: 'all' });
    await hooks.afterMigrating?.(migrator);
  } finally {
    if (migrator.isInitialized) await migrator.destroy();
    await turn.end();
  }
}

/** A migration named Expand… only adds what older code can ignore, so that two releases can run side by side. */
async function refuseNewer(migrator: DataSource): Promise<void> {
  const applied = await new MigrationExecutor(migrator).getExecutedMigrations();
  const unknown = applied.find(
    ({ name }) =>
      !name.startsWith('Expand') &&
      !migrator.migrations.some((ours) => (ours.name ?? ours.constructor.name) === name),
  );
  if (unknown)
    throw new Error(
      `a newer release of Sanad has changed it (${unknown.name}). Nothing was touched; run that release, or a later one`,
    );
}

async function connect(url: string): Promise<Client> {
  const client = new Client({ connectionString: url, connectionTimeoutMillis: CONNECT_TIMEOUT_MS });
  client.on('error', () => undefined); // The query that is hit reports it.
  await client.connect();
  return client;
}

async function connectCreating(url: string): Promise<Client> {
  try {
    return await connect(url);
  } catch (error) {
    if (!(error instanceof DatabaseError && error.code === '3D000')) throw error;
  }
  const maintenance = new URL(url);
  const name = decodeURIComponent(maintenance.pathname.slice(1));
  maintenance.pathname = '/postgres';
  const client = await connect(maintenance.href);
  try {
    await client.query(`CREATE DATABASE ${escapeIdentifier(name)} ENCODING 'UTF8' TEMPLATE template0`);
  } catch (error) {
    const createdMeanwhile = error instanceof DatabaseError && ['42P04', '23505'].includes(error.code ?? '');
    if (!createdMeanwhile) throw error;
  } finally {
    await client.end();
  }
  return connect(url);
}
