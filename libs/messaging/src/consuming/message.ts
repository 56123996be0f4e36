import { type Span, SpanKind } from '@opentelemetry/api';
import { MalformedRecord, type Topic, type TopicRecord } from '@sanad/contracts';
import { startSpan, traceparentOf } from '@sanad/telemetry';
import { v5 as uuidv5, validate as isUuid } from 'uuid';
import { type BusRecord, isFromSanad } from '../bus/bus';
import type { Cause } from '../publishing/outbox-row';
import type { UnitOfWork } from '../publishing/unit-of-work';
import { type SchemaCatalog, UnknownSchema } from '../schema-catalog';

export class Message<R extends TopicRecord = TopicRecord> {
  readonly headers: Record<string, string>;
  private decoded: R | undefined;

  constructor(
    readonly record: BusRecord,
    /** Pass this to whatever is published because of the message. */
    readonly cause: Cause,
    private readonly decode: () => R,
  ) {
    this.headers = record.headers;
  }

  get body(): R {
    return (this.decoded ??= this.decode());
  }

  /** From the headers where they have it, so that reading it decodes nothing. */
  get storeId(): string {
    return this.headers.ce_storeid ?? this.body.store_id;
  }

  get type(): string {
    return this.headers.ce_type ?? this.body.type;
  }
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

export interface HandlerOptions<R extends TopicRecord = TopicRecord> {
  /** Later messages of a store and key wait behind its dead letter. */
  ordered: boolean;
  /** Drops a message before it costs a transaction. */
  ignores?: (message: Message<R>) => boolean;
  /** The handler seldom reads `body`, so Sanad's own records are not decoded in advance. */
  decodesLazily?: boolean;
  /** Handling a message twice does no harm, so it needs no inbox row. */
  idempotent?: boolean;
}

export interface Handler extends HandlerOptions {
  topic: Topic;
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
  content: { message: Message } | { fault: string; attempts: number };
}

/** Text that PostgreSQL will take. Anyone with access to the bus can write a header, and parking it must not fail. */
export const storable = (text: string | undefined, length = 200): string =>
  (text ?? '').slice(0, length).replaceAll('\0', '\uFFFD').toWellFormed();

/**
 * Null if the handler ignores the record. One that cannot be read arrives with a fault instead of a message. On a topic
 * that only Sanad writes, an unknown schema is an outage, and throws `UnknownSchema`.
 */
export async function receive(
  record: BusRecord,
  { topic, ignores, decodesLazily }: Omit<Handler, 'handle'>,
  schemas: SchemaCatalog,
  service: string,
): Promise<Arrival | null> {
  const { headers } = record;
  const eventId =
    headers.ce_id !== undefined && isUuid(headers.ce_id) ? headers.ce_id.toLowerCase() : undefined;
  const id =
    eventId ?? uuidv5(Buffer.concat([Buffer.from(`${topic.name} ${record.key} `), record.value]), uuidv5.URL);
  const cause: Cause = {
    correlationId: storable(headers.ce_correlationid) || id,
    causationId: id,
    traceparent: undefined,
  };
  let content: Arrival['content'];
  let orderId: string | null = null;
  try {
    if (record.fault) throw new MalformedRecord(record.fault);
    if (!eventId) throw new MalformedRecord('The ce_id header is missing or not a UUID');
    const message = new Message(record, cause, await schemas.decoderFor(topic, record.value));
    if (ignores?.(message)) return null;
    if (!decodesLazily || !isFromSanad(record))
      orderId = (message.body as { order_id?: string | null }).order_id || null;
    content = { message };
  } catch (error) {
    const isRecordsFault =
      error instanceof MalformedRecord || (topic.openToPartners && error instanceof UnknownSchema);
    if (!isRecordsFault) throw error;
    content = { fault: storable(error.message, 1_000), attempts: 1 };
  }
  const span = startSpan(`process ${topic.name}`, SpanKind.CONSUMER, headers.traceparent, {
    'sanad.service': service,
    'messaging.destination.name': topic.name,
    'messaging.message.id': id,
  });
  cause.traceparent = traceparentOf(span);
  return {
    id,
    storeId: storable(headers.ce_storeid),
    key: storable(record.key),
    orderId,
    record,
    cause,
    span,
    content,
  };
}

export function messagesOf(arrivals: Arrival[]): Message[] {
  return arrivals.flatMap(({ content }) => ('message' in content ? content.message : []));
}
