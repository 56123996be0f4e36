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

/** The settings that name a host, a port or a path. */
const PLACES = /^(hba_file|KAFKA_(.*LISTENERS|CONTROLLER_QUORUM_VOTERS|LOG_DIRS))$/;

export interface DeployedServers {
  envFile: string;
  postgres: LocalPostgres;
  postgresPort: number;
  kafka: LocalKafka;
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
    'postgres' | 'kafka' | 'connect',
    Container
  >;
  const postgresPort = await freePort();
  const [postgres, kafka] = await Promise.all([
    startPostgres(containers.postgres, folder, postgresPort),
    startKafka(containers.kafka, folder),
  ]);
  const connect = await Connect.prepare(containers.connect, { folder, brokers: kafka.brokers, postgresPort });
  const stop = async (): Promise<void> => {
    await connect.stop();
    await Promise.all([postgres.stop(), kafka.stop()]);
  };
  return { envFile, postgres, postgresPort, kafka, connect, stop };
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

async function startKafka(container: Container, folder: string): Promise<LocalKafka> {
  const properties = Object.entries(environmentOf(container))
    .filter(([name]) => !PLACES.test(name))
    .map(([name, value]) => `${name.replace('KAFKA_', '').toLowerCase().replaceAll('_', '.')}=${value}\n`);
  return startLocalKafka(folder, await freePort(), properties.join(''));
}
