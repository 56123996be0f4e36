import { MalformedRecord, toCloudEvent, type Topic, TOPICS } from '@sanad/contracts';
import { type Bus, type BusRecord, SchemaCatalog, UnknownSchema } from '@sanad/messaging';
import { createLogger } from '@sanad/telemetry';
import { once } from 'node:events';
import { connect } from '../api/connect';
import { findOrderIdInStore } from '../api/find-order';
import { DataFolder } from '../data-folder';
import { openBus } from '../host/open-bus';
import { stopSignal } from '../host/stop-signal';
import { readSettings, required, type Settings } from '../settings';

export interface TailOptions {
  topic: string;
  store?: string;
  order?: string;
  fromNow?: boolean;
  follow: boolean;
  data?: string;
  demo?: boolean;
  bus?: 'embedded' | 'kafka';
}

export async function tailEvents(options: TailOptions): Promise<void> {
  const topic = TOPICS.find(({ name }) => name === options.topic);
  if (!topic)
    throw new Error(
      `There is no topic ${options.topic}. There are: ${TOPICS.map(({ name }) => name).join(', ')}`,
    );

  // With --bus there may be no API to ask, so only an id can be meant.
  const orderId =
    options.bus || options.order === undefined
      ? options.order?.replace(/^id:/, '')
      : await findOrderIdInStore(await connect(options), options.store ?? null, options.order);
  const { bus, registryUrl } = await findBus(options, readSettings());
  const schemas = registryUrl ? SchemaCatalog.readingFrom(registryUrl) : SchemaCatalog.builtIn();
  const isWanted = ({ key, headers }: BusRecord): boolean =>
    (options.store ?? headers.ce_storeid) === headers.ce_storeid && (orderId ?? key) === key;
  const show = async (records: BusRecord[]): Promise<void> => {
    for (const record of records.filter(isWanted)) await print(record, topic, schemas);
  };
  try {
    await bus.tail(
      topic.name,
      { fromStart: !options.fromNow, until: options.follow ? stopSignal() : undefined },
      show,
    );
  } finally {
    await bus.close();
  }
}

async function findBus(
  options: TailOptions,
  settings: Settings,
): Promise<{ bus: Bus; registryUrl?: string }> {
  const local = options.bus ? undefined : await DataFolder.running(options);
  const brokers =
    options.bus === 'kafka' ? required(settings.kafkaBrokers, 'KAFKA_BROKERS') : local?.running.kafkaBrokers;
  const security = brokers?.join() === settings.kafkaBrokers?.join() ? settings.kafkaSecurity : undefined;
  const place = brokers
    ? { brokers, security }
    : { databaseUrl: local?.running.privateDatabaseUrl ?? required(settings.databaseUrl, 'DATABASE_URL') };
  return {
    bus: await openBus(place, createLogger('warn')),
    registryUrl: local?.folder.isDemo ? undefined : settings.schemaRegistryUrl,
  };
}

async function print(record: BusRecord, topic: Topic, schemas: SchemaCatalog): Promise<void> {
  try {
    const event = toCloudEvent(record.headers, await schemas.decode(topic, record.value));
    if (!process.stdout.write(`${JSON.stringify(event)}\n`)) await once(process.stdout, 'drain');
  } catch (error) {
    if (!(error instanceof MalformedRecord || error instanceof UnknownSchema)) throw error;
    console.error(`sanad: skipped the record with key ${JSON.stringify(record.key)}: ${error.message}`);
  }
}
