// Describes the public topics in AsyncAPI 3.0, from Sanad's side.

/** What Sanad does on each. Partners write the two that it receives. */
const PUBLIC_TOPICS = {
  'sanad.orders.events': 'send',
  'sanad.stores.events': 'send',
  'sanad.inventory.events': 'send',
  'sanad.shipments.events': 'send',
  'sanad.accounting.events': 'send',
  'sanad.payments.commands': 'send',
  'sanad.warehouse.commands': 'send',
  'sanad.orders.commands': 'receive',
  'sanad.inventory.commands': 'receive',
};

const HEADERS = {
  ce_id: "The record's `event_id`",
  ce_specversion: '`1.0`',
  ce_source: '`/sanad/<service>`',
  ce_type: "The record's `type`",
  ce_subject: 'The key',
  ce_time: 'When it was published',
  ce_storeid: 'The store',
  ce_correlationid: 'Shared by everything that follows from one webhook, request or backfill',
  ce_causationid: 'The webhook, request or message that led directly to it',
  traceparent: 'W3C trace context',
};

/** @param {{ TOPICS: readonly { name: string, keyedByOrder: boolean, schema: { text: string } }[] }} contracts */
export function asyncApiOf({ TOPICS }) {
  const headers = {
    type: 'object',
    required: ['ce_id'],
    properties: Object.fromEntries(
      Object.entries(HEADERS).map(([name, description]) => [name, { type: 'string', description }]),
    ),
  };
  const channels = TOPICS.filter(({ name }) => name in PUBLIC_TOPICS).map(
    ({ name, keyedByOrder, schema }) => {
      const avro = JSON.parse(schema.text);
      const key = {
        type: 'string',
        description: keyedByOrder ? 'The order id' : 'What the record is about. It only picks the partition.',
      };
      const message = {
        contentType: 'application/avro',
        headers,
        payload: { schemaFormat: 'application/vnd.apache.avro;version=1.9.0', schema: avro },
        bindings: {
          kafka: {
            key,
            schemaIdLocation: 'payload',
            schemaIdPayloadEncoding: 'confluent',
            schemaLookupStrategy: 'TopicNameStrategy',
          },
        },
      };
      return [name, { address: name, description: avro.doc, messages: { [avro.name]: message } }];
    },
  );
  return {
    asyncapi: '3.0.0',
    info: {
      title: 'Sanad',
      version: '1',
      description:
        "Delivery is at least once, and in order for each key. Values are Avro in Confluent's wire format.",
    },
    servers: {
      local: {
        host: '127.0.0.1:4702',
        protocol: 'kafka',
        description: 'That of `sanad up --bus kafka`',
        bindings: { kafka: { schemaRegistryUrl: 'http://127.0.0.1:4700' } },
      },
    },
    channels: Object.fromEntries(channels),
    operations: Object.fromEntries(
      Object.entries(PUBLIC_TOPICS).map(([name, action]) => [
        `${action}.${name}`,
        { action, channel: { $ref: `#/channels/${name}` } },
      ]),
    ),
  };
}
