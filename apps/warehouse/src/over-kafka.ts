import {
  addKafkaCodecs,
  type OrderCommand,
  orderCommands,
  RegistryClient,
  warehouseCommands,
  type WarehouseReport,
} from '@sanad/contracts';
import {
  CompressionCodecs,
  Kafka,
  type KafkaConfig,
  logLevel,
  type Message,
  Partitioners,
  type Producer,
} from 'kafkajs';
import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import type { Job, ReferenceWarehouse } from './warehouse';

const IDLE_MS = 50;
const AFTER_FAILURE_MS = 1_000;
/** Well inside the megabyte that a broker takes in one request. */
const REPORTS_AT_ONCE = 500;

export interface Cluster {
  brokers: string[];
  security?: Pick<KafkaConfig, 'ssl' | 'sasl'>;
  /** Sanad's gateway, or the registry that Sanad was given. */
  registryUrl: string;
  /** The topic has every store's commands, and two stores may give a location the same id. */
  storeId: string;
}

type Encode = (record: OrderCommand) => Buffer;

function messageFor({ jobs }: ReferenceWarehouse, fulfillment: WarehouseReport, encode: Encode): Message {
  const { storeId: store_id, orderId: order_id } = jobs.get(fulfillment.fulfillment_id) as Job;
  const about = { event_id: randomUUID(), type: 'fulfillment.report', store_id, order_id };
  return {
    key: order_id,
    value: encode({ ...about, acknowledgement: null, payment: null, fulfillment, booking: null }),
    headers: { ce_id: about.event_id, ce_storeid: store_id },
  };
}

/** Works only once the broker has every earlier report. */
async function workAndReport(
  warehouse: ReferenceWarehouse,
  producer: Producer,
  encode: Encode,
  until: AbortSignal,
  onError: (error: unknown) => void,
): Promise<void> {
  const { unsent } = warehouse;
  let messages: Message[] = [];
  while (!until.aborted) {
    if (unsent.length === 0) unsent.push(...warehouse.work());
    if (messages.length === 0)
      messages = unsent.slice(0, REPORTS_AT_ONCE).map((report) => messageFor(warehouse, report, encode));
    try {
      await (messages.length > 0
        ? producer.send({ topic: orderCommands.name, messages })
        : setTimeout(IDLE_MS));
      unsent.splice(0, messages.length);
      messages = [];
    } catch (error) {
      onError(error);
      await setTimeout(AFTER_FAILURE_MS);
    }
  }
}

/** A real warehouse would store what it has received before the batch ends, since its offset is committed then. */
export async function serveOverKafka(
  warehouse: ReferenceWarehouse,
  { brokers, security, registryUrl, storeId }: Cluster,
  until: AbortSignal,
  onError: (error: unknown) => void,
): Promise<void> {
  const registry = new RegistryClient(registryUrl);
  const encode = await registry.encoderFor(orderCommands);
  const decode = registry.decoderFor(warehouseCommands);
  addKafkaCodecs(CompressionCodecs);
  const kafka = new Kafka({ ...security, brokers, logLevel: logLevel.NOTHING });
  const producer = kafka.producer({ createPartitioner: Partitioners.DefaultPartitioner });
  const consumer = kafka.consumer({
    groupId: `warehouse-${storeId}-${warehouse.location}`,
    maxWaitTimeInMs: 500,
    // kafkajs would go on restarting it after a disconnect, so a crash ends it, for whatever runs it to start again.
    retry: { restartOnFailure: () => Promise.resolve(false) },
  });
  const crash = new AbortController();
  consumer.on(consumer.events.CRASH, ({ payload }) => crash.abort(payload.error));
  try {
    await Promise.all([producer.connect(), consumer.connect()]);
    await consumer.subscribe({ topic: warehouseCommands.name, fromBeginning: true });
    await consumer.run({
      eachBatch: async ({ batch }) => {
        for (const { value } of batch.messages) {
          const command = value && (await decode(value));
          if (command?.store_id === storeId) warehouse.unsent.push(...warehouse.receive(command));
        }
      },
    });
    await workAndReport(warehouse, producer, encode, AbortSignal.any([until, crash.signal]), onError);
    crash.signal.throwIfAborted();
  } finally {
    await consumer.disconnect();
    await producer.disconnect();
  }
}
