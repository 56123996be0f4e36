import { Inject, Injectable } from '@nestjs/common';
import { type CloudEvent, MalformedRecord, type PublicEvent, TOPICS } from '@sanad/contracts';
import { SchemaCatalog } from '@sanad/messaging';
import { LOGGER } from '@sanad/service';
import type { Logger } from '@sanad/telemetry';
import type { FeedEvent } from './feed.entities';

export type StoredEvent = Pick<FeedEvent, 'event' | 'topic' | 'record'>;

/** The feed stores Avro bytes, which are decoded only when somebody reads them. */
@Injectable()
export class FeedDecoder {
  constructor(
    private readonly schemas: SchemaCatalog,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  /** Null for bytes that are not a record, so that they cannot block the events after them. */
  async decode({ event, topic: topicName, record }: StoredEvent): Promise<CloudEvent<PublicEvent> | null> {
    const topic = TOPICS.find(({ name }) => name === topicName);
    if (!topic || !record) return event as CloudEvent<PublicEvent>;
    try {
      return { ...event, data: (await this.schemas.decode(topic, record)) as PublicEvent };
    } catch (error) {
      if (!(error instanceof MalformedRecord)) throw error;
      this.logger.error(
        { err: error, topic: topic.name, event_id: event.id },
        'a feed event cannot be decoded',
      );
      return null;
    }
  }
}
