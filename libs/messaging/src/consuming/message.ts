import { type Span, SpanKind } from '@opentelemetry/api';
import { MalformedRecord, type Topic, type TopicRecord } from '@sanad/contracts';
import { startSpan, traceparentOf } from '@sanad/telemetry';
import { v5 as uuidv5, validate as isUuid } from 'uuid';
import type { BusRecord } from '../bus/bus';
import type { Cause } from '../publishing/outbox-row';
import type { UnitOfWork } from '../publishing/unit-of-work';
import { type SchemaCatalog, UnknownSchema } from '../schema-catalog';

export interface Message<R extends TopicRecord = TopicRecord> {
  body: R;
  headers: Record<string, string>;
  /** Pass this to whatever is published because of the message. */
  cause: Cause;
}

/** In the order of their ids, which is the order to lock them in. */
export function byStore<R extends TopicRecord>(messages: Message<R>[]): [string, Message<R>[]][] {
  const stores = new Map<string, Message<R>[]>();
  for (const message of messages) {
    const ofStore = stores.get(message.body.store_id) ?? [];
    ofStore.push(message);
    stores.set(message.body.store_id, ofStore);
  }
  return [...stores].sort(([a], [b]) => (a < b ? -1 : 1));
}

export interface Handler {
  topic: Topic;
  /** Later messages of a store and key wait behind its dead letter. */
  ordered: boolean;
  handle(messages: Message[], work: UnitOfWork): Promise<void>;
}

/** A record on its way to a handler, or to the dead letters. */
export interface Arrival {
  id: string;
  storeId: string;
  key: string;
  /** If its record names one. */
  orderId: string | null;
  record: BusRecord;
  cause: Cause;
  span: Span;
  content: { body: TopicRecord } | { fault: string; attempts: number };
}

/** Text that PostgreSQL will take. Anyone with access to the bus can write a header, and parking it must not fail. */
export const storable = (text: string | undefined, length = 200): string =>
  (text ?? '').slice(0, length).replaceAll('\0', '\uFFFD').toWellFormed();

/**
 * A record that cannot be read arrives with a fault instead of a body. On a topic that only Sanad writes, an unknown
 * schema is an outage, and throws `UnknownSchema`.
 */
export async function receive(
  record: BusRecord,
  topic: Topic,
  schemas: SchemaCatalog,
  service: string,
): Promise<Arrival> {
  const { headers } = record;
  const eventId =
    headers.ce_id !== undefined && isUuid(headers.ce_id) ? headers.ce_id.toLowerCase() : undefined;
  let content: Arrival['content'];
  try {
    if (record.fault) throw new MalformedRecord(record.fault);
    if (!eventId) throw new MalformedRecord('The ce_id header is missing or not a UUID');
    content = { body: await schemas.decode(topic, record.value) };
  } catch (error) {
    const isRecordsFault =
      error instanceof MalformedRecord || (topic.openToPartners && error instanceof UnknownSchema);
    if (!isRecordsFault) throw error;
    content = { fault: storable(error.message, 1_000), attempts: 1 };
  }

  const id =
    eventId ?? uuidv5(Buffer.concat([Buffer.from(`${topic.name} ${record.key} `), record.value]), uuidv5.URL);
  const span = startSpan(`process ${topic.name}`, SpanKind.CONSUMER, headers.traceparent, {
    'sanad.service': service,
    'messaging.destination.name': topic.name,
    'messaging.message.id': id,
  });
  const cause = {
    correlationId: storable(headers.ce_correlationid) || id,
    causationId: id,
    traceparent: traceparentOf(span),
  };
  return {
    id,
    storeId: storable(headers.ce_storeid),
    key: storable(record.key),
    orderId: ('body' in content && (content.body as { order_id?: string | null }).order_id) || null,
    record,
    cause,
    span,
    content,
  };
}

export function messagesOf(arrivals: Arrival[]): Message[] {
  return arrivals.flatMap(({ content, record, cause }) =>
    'body' in content ? { body: content.body, headers: record.headers, cause } : [],
  );
}
