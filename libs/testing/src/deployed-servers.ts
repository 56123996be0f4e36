import {
  freePort,
  type LocalKafka,
  type LocalPostgres,
  startLocalKafka,
  startLocalPostgres,
} from '@sanad/local-servers';
import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { type Container, environmentOf, makeEnvFile, readCompose } from './compose';
import { Connect } from './connect';

/** The settings that name a path. */
const PLACES = /^(hba_file|KAFKA_LOG_DIRS)$/;

export interface DeployedServers {
  envFile: string;
  postgres: LocalPostgres;
  postgresPort: number;
  /** Its `brokers` are the broker's own listener, which asks for no sign-in. That is for the tests themselves. */
  kafka: LocalKafka;
  /** What the containers know as kafka:9092. */
  clientsBroker: string;
  /** Not yet started. */
  connect: Connect;
  stop(): Promise<void>;
}

/** The PostgreSQL, Kafka and Connect of docker-compose.yml, with its settings, as processes on loopback. */
export async function startDeployedServers(
  folder: string,
  settings: Record<string, string> = {},
): Promise<DeployedServers> {
  const envFile = makeEnvFile(folder);
  const containers = (await readCompose(envFile, settings)) as Record<
    'postgres' | 'kafka' | 'kafka-permissions' | 'connect',
    Container
  >;
  const postgresPort = await freePort();
  const clientsBroker = `127.0.0.1:${await freePort()}`;
  const [postgres, kafka] = await Promise.all([
    startPostgres(containers.postgres, folder, postgresPort),
    startKafka(containers.kafka, folder, clientsBroker),
  ]);
  await grantPermissions(containers['kafka-permissions'], clientsBroker);
  const connect = await Connect.prepare(containers.connect, {
    folder,
    brokers: [clientsBroker],
    postgresPort,
  });
  const stop = async (): Promise<void> => {
    await connect.stop();
    await Promise.all([postgres.stop(), kafka.stop()]);
  };
  return { envFile, postgres, postgresPort, kafka, clientsBroker, connect, stop };
}

async function startPostgres(container: Container, folder: string, port: number): Promise<LocalPostgres> {
  const settings = container.command
    .filter((word) => word.includes('='))
    .map((word) => word.split('=') as [string, string])
    .filter(([name]) => !PLACES.test(name));
  const postgres = await startLocalPostgres(folder, {
    ...Object.fromEntries(settings),
    listen_addresses: '127.0.0.1',
    port: String(port),
  });
  writeFileSync(join(folder, 'postgres', 'pg_hba.conf'), readFileSync('deploy/postgres/pg_hba.conf'));
  if (postgres.process.pid) process.kill(postgres.process.pid, 'SIGHUP');

  const { username, searchParams } = new URL(postgres.url);
  const superuser = { PGUSER: username, PGHOST: searchParams.get('host') ?? '', PGPORT: String(port) };
  await promisify(execFile)('sh', ['deploy/postgres/init.sh'], {
    env: { PATH: process.env.PATH, ...environmentOf(container), ...superuser },
  });
  return postgres;
}

async function startKafka(container: Container, folder: string, clientsBroker: string): Promise<LocalKafka> {
  const [localPort, controllerPort] = [await freePort(), await freePort()];
  const onLoopback = (value: string): string =>
    value.replace(/(kafka)?:9092\b|localhost:909[34]\b/g, (place) =>
      place.endsWith('2') ? clientsBroker : `127.0.0.1:${place.endsWith('3') ? controllerPort : localPort}`,
    );
  const properties = Object.entries(environmentOf(container))
    .filter(([name]) => !PLACES.test(name))
    .map(
      ([name, value]) =>
        `${name.replace('KAFKA_', '').toLowerCase().replaceAll('_', '.')}=${onLoopback(value)}\n`,
    );
  return startLocalKafka(folder, localPort, properties.join(''));
}

async function grantPermissions(container: Container, broker: string): Promise<void> {
  await promisify(execFile)(process.execPath, ['dist/apps/cli/src/main.js', ...container.command], {
    env: { ...environmentOf(container), KAFKA_BROKERS: broker },
  });
}
