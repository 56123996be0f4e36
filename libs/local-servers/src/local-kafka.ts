import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { requireJava, resolveJars } from './maven';
import { ServerProcess } from './server-process';
import { freePort, isListening } from './sockets';

/** The version that kafkajs is tested against here. kafkajs is unmaintained, so test before raising it. */
export const KAFKA_JARS = [
  'org.apache.kafka:kafka_2.13:4.1.1',
  'org.apache.kafka:kafka-tools:4.1.1',
  'org.apache.logging.log4j:log4j-slf4j-impl:2.24.3',
];

const HOST = '127.0.0.1';

/** The broker shares its cores with Sanad and PostgreSQL, so it does without the optimising compiler. */
const JAVA_FLAGS = [
  '-Xmx512m',
  '-XX:TieredStopAtLevel=1',
  '-XX:+UseSerialGC',
  '-Xmn32m',
  '-Dlog4j2.level=WARN',
];

/** A killed run's broker takes a few seconds to leave its port. */
const PORT_WAIT_MS = 15_000;

export interface LocalKafka {
  brokers: string[];
  process: ServerProcess;
  stop(): Promise<void>;
}

/** One real Apache Kafka node in KRaft mode, on loopback, with its data under `folder`. */
export async function startLocalKafka(
  folder: string,
  port: number,
  moreProperties = '',
): Promise<LocalKafka> {
  const java = await requireJava();
  const flags = [...JAVA_FLAGS, '-cp', join(await resolveJars(KAFKA_JARS), '*')];
  await waitUntilFree(port);

  const cwd = join(folder, 'kafka');
  mkdirSync(cwd, { recursive: true, mode: 0o700 });
  writeFileSync(join(cwd, 'server.properties'), serverProperties(port, await freePort()) + moreProperties);
  if (!existsSync(join(cwd, 'data', 'meta.properties'))) {
    const clusterId = `--cluster-id=${randomBytes(16).toString('base64url')}`;
    await promisify(execFile)(
      java,
      [...flags, 'kafka.tools.StorageTool', 'format', clusterId, '-c', 'server.properties'],
      { cwd },
    );
  }
  const server = await ServerProcess.start({
    name: 'Kafka',
    command: [java, ...flags, 'kafka.Kafka', 'server.properties'],
    options: { cwd },
    logFile: join(folder, 'kafka.log'),
    stopSignal: 'TERM',
    isReady: () => isListening({ host: HOST, port }),
  });
  return { brokers: [`${HOST}:${port}`], process: server, stop: () => server.stop() };
}

/** Otherwise somebody else's broker on that port would pass for ours. */
async function waitUntilFree(port: number): Promise<void> {
  const giveUpAt = Date.now() + PORT_WAIT_MS;
  while (await isListening({ host: HOST, port })) {
    if (Date.now() > giveUpAt)
      throw new Error(`Port ${port} is in use; choose another for Kafka with --kafka-port`);
    await setTimeout(100);
  }
}

function serverProperties(port: number, controllerPort: number): string {
  return `process.roles=broker,controller
node.id=1
controller.quorum.voters=1@${HOST}:${controllerPort}
controller.listener.names=CONTROLLER
listeners=PLAINTEXT://${HOST}:${port},CONTROLLER://${HOST}:${controllerPort}
log.dirs=data
auto.create.topics.enable=false
group.initial.rebalance.delay.ms=0
offsets.topic.num.partitions=4
offsets.topic.replication.factor=1
transaction.state.log.replication.factor=1
transaction.state.log.min.isr=1
# By default an idle controller writes an empty record twice a second, and the log cleaner wakes every 15 s.
metadata.max.idle.interval.ms=0
log.cleaner.backoff.ms=300000
# With no replica to hold it, a record is safe from a power cut only once it is flushed.
log.flush.interval.messages=1
`;
}
