import { Column, Entity, PrimaryColumn } from 'typeorm';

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
  @Column('json') event!: object;
}
