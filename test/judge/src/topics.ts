import { SchemaRegistry } from '@kafkajs/confluent-schema-registry';
import { Kafka, logLevel } from 'kafkajs';
import type { PublicEvent } from './shapes';

const TOPICS = ['orders', 'inventory', 'shipments', 'stores'].map((owner) => `sanad.${owner}.events`);

export interface Topics {
  /** Each partition's records in order, repeats included. */
  events: PublicEvent[];
  stop(): Promise<void>;
}

/** Follows the public topics from their start with stock clients, as an ERP would. */
export async function followTopics(brokers: string[], registryUrl: string): Promise<Topics> {
  const registry = new SchemaRegistry({ host: registryUrl });
  const consumer = new Kafka({ brokers, logLevel: logLevel.NOTHING, retry: { retries: 20 } }).consumer({
    groupId: 'judge',
    maxWaitTimeInMs: 500,
  });
  const events: PublicEvent[] = [];
  await consumer.subscribe({ topics: TOPICS, fromBeginning: true });
  await consumer.run({
    eachMessage: async ({ message: { value } }) => {
      if (value) events.push(JSON.parse(JSON.stringify(await registry.decode(value))) as PublicEvent);
    },
  });
  return { events, stop: () => consumer.disconnect() };
}
