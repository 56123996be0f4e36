// Follows Sanad's orders. It needs @sanad/contracts and kafkajs.
import {
  addKafkaCodecs,
  orderEvents,
  type Place,
  placeOf,
  RegistryClient,
  sequenceOf,
} from '@sanad/contracts';
import kafkajs, { Kafka, logLevel } from 'kafkajs';
import { randomUUID } from 'node:crypto';

const { KAFKA_BROKERS = '127.0.0.1:4702', SCHEMA_REGISTRY_URL = 'http://127.0.0.1:4700' } = process.env;

// A real ERP keeps these in its database, and writes each with what it books. This one starts afresh, in a new group.
const handled = new Map<string, Place>();
const groupId = `erp-${randomUUID()}`;

const decode = new RegistryClient(SCHEMA_REGISTRY_URL).decoderFor(orderEvents);
// Compose's Kafka asks for a sign-in.
const { KAFKA_USERNAME: username, KAFKA_PASSWORD: password } = process.env;
const sasl = username && password ? ({ mechanism: 'plain', username, password } as const) : undefined;
addKafkaCodecs(kafkajs.CompressionCodecs);
const kafka = new Kafka({ brokers: KAFKA_BROKERS.split(','), sasl, logLevel: logLevel.ERROR });
const consumer = kafka.consumer({ groupId });
await consumer.subscribe({ topic: orderEvents.name, fromBeginning: true });
await consumer.run({
  eachMessage: async ({ message: { value } }) => {
    const event = value && (await decode(value));
    const place = event && placeOf(event);
    if (!place) return;
    const sequence = sequenceOf(place, handled.get(place.stream));
    if (sequence === 'repeat') return;
    // The event has the whole order, but only its own entries of the journal. Read the others from the API.
    if (sequence !== 'next') console.log(`${event.order_id} ${sequence}`);
    const { order } = event;
    if (order?.complete)
      console.log(`${order.id} ${place.version} ${order.status} ${order.total?.amount ?? ''}`);
    // An event with no order, or of a type that we do not know, takes a version too.
    handled.set(place.stream, place);
  },
});
