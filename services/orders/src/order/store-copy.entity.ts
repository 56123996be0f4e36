import type { Location, StockOwner } from '@sanad/contracts';
import { Column, Entity, PrimaryColumn } from 'typeorm';

/** Stands in for a store whose record has not arrived. */
export const UNKNOWN_STORE = {
  fulfillment_since: null,
  status_since: null,
  locations: null,
  readable: false,
  is_restored: false,
};

/** What orders needs of a store. The stores service owns it. */
@Entity('store_copies')
export class StoreCopy {
  @PrimaryColumn('text') id!: string;
  @Column('bigint') version!: string;
  @Column('text') timezone!: string;
  @Column('timestamptz') connected_at!: Date;
  /** The store has had a token, so a requested read will be made: now, or once the store is authorised again. */
  @Column('boolean') readable!: boolean;
  /** Null in a copy from before they were kept. */
  @Column('text', { nullable: true }) stock_owner!: StockOwner | null;
  @Column('json', { nullable: true }) locations!: Location[] | null;
  /** Null while that switch is off. */
  @Column('timestamptz', { nullable: true }) fulfillment_since!: Date | null;
  @Column('timestamptz', { nullable: true }) status_since!: Date | null;
  /** It has come from a backup, and nobody has resumed it. */
  @Column('boolean') is_restored!: boolean;
  /** Lets stores that have no erasures skip a query in each batch. */
  @Column('boolean') has_erasures!: boolean;
  /** Changes whenever the store's intangible items do. */
  @Column('uuid') items_revision!: string;
}
