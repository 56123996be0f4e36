import { databaseUrl } from '@sanad/database';
import { messageOf } from '@sanad/telemetry/message-of';
import { Client, DatabaseError } from 'pg';
import { OWNER_NAMES, SERVICE_NAMES, type Settings } from '../settings';
import { diagnose, type Diagnosis, fault, isLocal } from './diagnosis';

/** Nine services of 6, the spare one that 7 of them have for leases, the gateway's 3, and the embedded bus's 15. */
const CONNECTIONS = 79;

interface Server {
  version: number;
  is_durable: boolean;
  connections: number;
  is_tls: boolean;
}

interface Replication {
  is_logical: boolean;
  may_replicate: boolean;
  slots: number;
  is_capped: boolean;
}

/** By pg_hba.conf, for want of CONNECT, or because there is no such database. */
const KEPT_OUT = ['28000', '42501', '3D000'];

/** The URL's database is only a prefix. Sanad's own may not be there yet, and a service's role may enter no other. */
async function connectToAny(serverUrl: string): Promise<Client> {
  const maintenance = Object.assign(new URL(serverUrl), { pathname: '/postgres' }).href;
  const refusals = [];
  for (const url of [maintenance, ...SERVICE_NAMES.map((name) => databaseUrl(serverUrl, name))]) {
    const client = new Client({ connectionString: url, connectionTimeoutMillis: 5_000 });
    try {
      await client.connect();
      return client;
    } catch (error) {
      await client.end();
      if (!(error instanceof DatabaseError && KEPT_OUT.includes(error.code ?? ''))) throw error;
      refusals.push(error);
    }
  }
  throw refusals[0] as DatabaseError;
}

async function checkReplication(client: Client): Promise<Diagnosis[]> {
  const { rows } = await client.query<Replication>(
    `SELECT current_setting('wal_level') = 'logical' AS is_logical,
       rolreplication OR rolsuper
         OR EXISTS (SELECT FROM pg_roles WHERE rolname = 'rds_replication' AND pg_has_role(oid, 'member')) AS may_replicate,
       least(current_setting('max_replication_slots')::int, current_setting('max_wal_senders')::int) AS slots,
       current_setting('max_slot_wal_keep_size') <> '-1' AS is_capped
     FROM pg_roles WHERE rolname = current_user`,
  );
  const { is_logical, may_replicate, slots, is_capped } = rows[0] as Replication;
  return diagnose(
    'Debezium',
    'PostgreSQL can give it the outboxes, and limits what a stalled slot keeps',
    [
      !is_logical,
      'fault',
      'The WAL lacks what Debezium reads',
      'Set wal_level to logical, and restart PostgreSQL',
    ],
    [!may_replicate, 'fault', "DATABASE_URL's role cannot make a replication slot", 'Give it REPLICATION'],
    [
      slots < OWNER_NAMES.length,
      'fault',
      `PostgreSQL serves ${slots} replication slots, and there are ${OWNER_NAMES.length} outboxes`,
      'Raise max_replication_slots and max_wal_senders',
    ],
    [
      !is_capped,
      'fault',
      'A stalled slot would keep WAL until the disk is full',
      'Set max_slot_wal_keep_size. A slot that passes it is remade, and nothing is lost',
    ],
  );
}

export async function checkPostgres(serverUrl: string, outbox: Settings['outbox']): Promise<Diagnosis[]> {
  let client: Client | undefined;
  try {
    client = await connectToAny(serverUrl);
    const { rows } = await client.query<Server>(
      `SELECT current_setting('server_version_num')::int / 10000 AS version,
         current_setting('fsync') = 'on' AND current_setting('synchronous_commit') <> 'off' AS is_durable,
         current_setting('max_connections')::int AS connections, (SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()) AS is_tls`,
    );
    const { version, is_durable, connections, is_tls } = rows[0] as Server;
    const found = diagnose(
      'PostgreSQL',
      `Version ${version} answers`,
      [version < 14, 'fault', `It is version ${version}`, 'Use 14 or later'],
      [
        !is_durable,
        'fault',
        'A power cut would lose writes that Sanad has acknowledged',
        'Turn fsync and synchronous_commit on',
      ],
      [
        connections < CONNECTIONS,
        'fault',
        `It takes ${connections} connections, and Sanad may open ${CONNECTIONS}`,
        'Raise max_connections',
      ],
      [
        !is_tls && !isLocal(client.host),
        'warning',
        "Customers' details cross the network in the clear",
        'Add ?sslmode=verify-full to DATABASE_URL',
      ],
    );
    return outbox === 'debezium' ? [...found, ...(await checkReplication(client))] : found;
  } catch (error) {
    return fault(
      'PostgreSQL',
      `It cannot be used: ${messageOf(error)}`,
      "Check DATABASE_URL's host, user and password, and that the server runs",
    );
  } finally {
    await client?.end();
  }
}
