import type { CloudEvent, PublicEvent } from '@sanad/contracts';
import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A location's warehouse commands have a feed of their own. No store's id has an @, so the API cannot name it. */
export const feedOf = (storeId: string, location: string | null): string =>
  location === null ? storeId : `${storeId}@${location}`;

@Entity('feeds')
export class Feed {
  @PrimaryColumn('text') store_id!: string;
  @Column('bigint') last_position!: string;
}

@Entity('feed_events')
export class FeedEvent {
  @PrimaryColumn('text') store_id!: string;
  /** 1, 2, 3… in each store, with no gap: a missing one has expired. */
  @PrimaryColumn('bigint') position!: string;
  /** Its CloudEvents attributes. A row of format 1 has `data` here too, and no topic or record. */
  @Column('json') event!: CloudEvent<PublicEvent | undefined>;
  @Column('text', { nullable: true }) topic!: string | null;
  /** The Avro bytes, as they were on the bus. */
  @Column('bytea', { nullable: true }) record!: Buffer | null;
}
