import { TOPICS } from '@sanad/contracts';
import { INBOX_DAYS, KafkaBus, type KafkaSecurity } from '@sanad/messaging';
import { createLogger, messageOf } from '@sanad/telemetry';
import { DAY_MS } from '@sanad/time';
import { Client } from 'pg';
import { wrongKafkaSetting } from '../host/open-bus';
import { diagnose, type Diagnosis, fault } from './diagnosis';

/** Eight services of 6, the gateway's 3, and the embedded bus's 14. */
const CONNECTIONS = 65;

const isLocal = (host: string): boolean => /^(localhost|127\.[\d.]+|\[?::1\]?|\/.*)$/.test(host);

interface Server {
  version: number;
  is_durable: boolean;
  connections: number;
  is_tls: boolean;
}

export async function checkPostgres(databaseUrl: string): Promise<Diagnosis[]> {
  // Its name is only a prefix, and Sanad's own databases may not be there yet.
  const url = Object.assign(new URL(databaseUrl), { pathname: '/postgres' });
  let client: Client | undefined;
  try {
    client = new Client({ connectionString: url.href, connectionTimeoutMillis: 5_000 });
    await client.connect();
    const { rows } = await client.query<Server>(
      `SELECT current_setting('server_version_num')::int / 10000 AS version,
         current_setting('fsync') = 'on' AND current_setting('synchronous_commit') <> 'off' AS is_durable,
         current_setting('max_connections')::int AS connections, (SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()) AS is_tls`,
    );
    const { version, is_durable, connections, is_tls } = rows[0] as Server;
    return diagnose(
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

export async function checkKafka(brokers: string[], security: KafkaSecurity): Promise<Diagnosis[]> {
  try {
    const topics = await new KafkaBus(brokers, createLogger('silent'), security).describe(
      TOPICS.map(({ name }) => name),
    );
    const where = (isWrong: (topic: (typeof topics)[number]) => boolean): string =>
      topics
        .filter(isWrong)
        .map(({ topic }) => topic)
        .join(', ');
    const compacted = where(({ isCompacted }) => isCompacted);
    const unreadable = where(
      ({ compression }) => !['producer', 'uncompressed', 'gzip'].includes(compression),
    );
    const tooLong = where(({ retentionMs }) => retentionMs > INBOX_DAYS * DAY_MS);
    const isRemote = !brokers.every((broker) => isLocal(broker.replace(/:\d+$/, '')));
    return diagnose(
      'Kafka',
      `It answers, and has ${topics.length} of Sanad's ${TOPICS.length} topics`,
      [
        compacted,
        'fault',
        `Compaction drops an order's earlier events on ${compacted}`,
        'Set cleanup.policy to delete',
      ],
      [
        unreadable,
        'fault',
        `Sanad cannot read the compression of ${unreadable}`,
        'Set compression.type to producer',
      ],
      [
        tooLong,
        'warning',
        `A record outlives Sanad's memory of having handled it on ${tooLong}`,
        `Set retention.ms to ${INBOX_DAYS} days or less`,
      ],
      [
        isRemote && !security.ssl,
        'warning',
        "Customers' details cross the network in the clear",
        'Set KAFKA_TLS=true',
      ],
    );
  } catch (error) {
    const fix =
      wrongKafkaSetting(error)?.replace(/ \(.*/s, '') ??
      'Check KAFKA_BROKERS and KAFKA_TLS, and that the brokers run';
    return fault('Kafka', `It cannot be used: ${messageOf(error)}`, fix);
  }
}
