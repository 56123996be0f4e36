import {
  freePort,
  isListening,
  KAFKA_JARS,
  requireJava,
  resolveJars,
  ServerProcess,
} from '@sanad/local-servers';
import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type Container, environmentOf } from './compose';

export const DEBEZIUM_JARS = ['io.debezium:debezium-connector-postgres:3.4.3.Final'];

/** As for the local broker: on shared cores, the optimising compiler costs a short run more than it gains. */
const JAVA_FLAGS = ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC'];

/** More often than Compose's health check, so that tests wait less. */
const REVIVE_MS = 3_000;

const unmounted = (text: string): string => text.replace('/etc/sanad', resolve('deploy'));

export interface ConnectPlaces {
  folder: string;
  brokers: string[];
  postgresPort: number;
}

/** Kafka Connect as docker-compose.yml runs it: on the files in deploy/debezium, restarted if it dies. */
export class Connect {
  private server: ServerProcess | undefined;
  private reviving: NodeJS.Timeout | undefined;

  private constructor(
    readonly url: string,
    readonly offsetsFile: string,
    private readonly launch: () => Promise<ServerProcess>,
  ) {}

  static async prepare(
    container: Container,
    { folder, brokers, postgresPort }: ConnectPlaces,
  ): Promise<Connect> {
    const cwd = join(folder, 'connect');
    const plugins = join(cwd, 'plugins');
    mkdirSync(plugins, { recursive: true });
    symlinkSync(await resolveJars(DEBEZIUM_JARS), join(plugins, 'debezium'));

    const port = await freePort();
    const url = `http://127.0.0.1:${port}`;
    const offsetsFile = join(cwd, 'offsets');
    const [worker = '', ...connectors] = container.command.map(unmounted);
    const places = `bootstrap.servers=${brokers.join()}
listeners=${url}
plugin.path=${plugins}
offset.storage.file.filename=${offsetsFile}`;
    writeFileSync(join(cwd, 'worker.properties'), readFileSync(worker, 'utf8') + places);

    const settings = environmentOf(container);
    const java = await requireJava();
    const args = [
      ...[settings.KAFKA_HEAP_OPTS ?? '', unmounted(settings.KAFKA_LOG4J_OPTS ?? '')],
      ...['-cp', join(await resolveJars(KAFKA_JARS), '*'), 'org.apache.kafka.connect.cli.ConnectStandalone'],
      ...['worker.properties', ...connectors],
    ];
    return new Connect(url, offsetsFile, () =>
      ServerProcess.start({
        name: 'Kafka Connect',
        command: [java, ...JAVA_FLAGS, ...args],
        options: {
          cwd,
          env: { ...settings, POSTGRES_HOST: '127.0.0.1', POSTGRES_PORT: String(postgresPort) },
        },
        logFile: join(folder, 'connect.log'),
        stopSignal: 'TERM',
        isReady: () => isListening({ host: '127.0.0.1', port }),
      }),
    );
  }

  get pid(): number | undefined {
    return this.server?.pid;
  }

  async start(): Promise<void> {
    this.server = await this.launch();
    const env = { PATH: process.env.PATH, CONNECT_URL: this.url };
    this.reviving = setInterval(
      () => execFile('sh', ['deploy/debezium/revive.sh'], { env }, () => undefined),
      REVIVE_MS,
    );
  }

  async stop(): Promise<void> {
    clearInterval(this.reviving);
    await this.server?.stop();
  }
}
