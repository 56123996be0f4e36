import { addKafkaCodecs, orderCommands, paymentCommands, RegistryClient } from '@sanad/contracts';
import { CompressionCodecs, Kafka, type KafkaConfig, logLevel, type Message, Partitioners } from 'kafkajs';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import type { ReferenceProvider } from './provider';

/** Well inside the megabyte that a broker takes in one request. */
const REPORTS_AT_ONCE = 500;

export interface Cluster {
  brokers: string[];
  security?: Pick<KafkaConfig, 'ssl' | 'sasl'>;
  /** Sanad's gateway, or the registry that Sanad was given. */
  registryUrl: string;
  /** The topic has every store's commands, and another store may have a real provider with the same id. */
  storeId: string;
}

/** Offsets are committed after the reports are stored, so a crash repeats commands and loses none. */
export async function serveOverKafka(
  provider: ReferenceProvider,
  { brokers, security, registryUrl, storeId }: Cluster,
  until: AbortSignal,
): Promise<void> {
  const registry = new RegistryClient(registryUrl);
  const encode = await registry.encoderFor(orderCommands);
  const decode = registry.decoderFor(paymentCommands);

  async function reportOn(value: Buffer, correlationId: string): Promise<Message[]> {
    const command = await decode(value);
    const payment = command.store_id === storeId && provider.answer(command);
    if (!payment) return [];
    const { store_id, order_id } = command;
    const record = {
      event_id: randomUUID(),
      type: 'payment.report',
      store_id,
      order_id,
      acknowledgement: null,
      booking: null,
      fulfillment: null,
      payment,
    };
    const headers = { ce_id: record.event_id, ce_storeid: store_id, ce_correlationid: correlationId };
    return [{ key: order_id, value: encode(record), headers }];
  }

  addKafkaCodecs(CompressionCodecs);
  const kafka = new Kafka({ ...security, brokers, logLevel: logLevel.NOTHING });
  const producer = kafka.producer({ createPartitioner: Partitioners.DefaultPartitioner });
  // kafkajs would go on restarting it after a disconnect, so a crash ends it, for whatever runs it to start again.
  const retry = { restartOnFailure: () => Promise.resolve(false) };
  const consumer = kafka.consumer({
    groupId: `payment-provider-${storeId}-${provider.id}`,
    maxWaitTimeInMs: 500,
    retry,
  });
  const crashed = new Promise<never>((_resolve, reject) =>
    consumer.on(consumer.events.CRASH, ({ payload }) => reject(payload.error)),
  );
  try {
    await Promise.all([producer.connect(), consumer.connect()]);
    await consumer.subscribe({ topic: paymentCommands.name, fromBeginning: true });
    const running = consumer.run({
      eachBatch: async ({ batch }) => {
        const messages = [];
        for (const { value, headers } of batch.messages)
          if (value) messages.push(...(await reportOn(value, headers?.ce_correlationid?.toString() ?? '')));
        while (messages.length > 0)
          await producer.send({ topic: orderCommands.name, messages: messages.splice(0, REPORTS_AT_ONCE) });
      },
    });
    await Promise.race([running, crashed]);
    if (!until.aborted) await Promise.race([once(until, 'abort'), crashed]);
  } finally {
    await consumer.disconnect();
    await producer.disconnect();
  }
}
