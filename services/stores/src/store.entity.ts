import type { StockOwner, Store } from '@sanad/contracts';
import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('stores')
export class StoreRow {
  @PrimaryColumn('text') id!: string;
  @Column('int') version!: number;
  @Column('text') name!: string;
  @Column('text') timezone!: string;
  @Column('text') stock_owner!: StockOwner;
  @Column('timestamptz') connected_at!: Date;
  /** `{access_token, refresh_token}` as JSON, sealed for this store's id. */
  @Column('bytea', { nullable: true, select: false }) sealed_tokens!: Buffer | null;
}

export function toStore({ id, name, timezone, stock_owner, connected_at }: StoreRow): Store {
  return { id, name, timezone, stock_owner, connected_at: connected_at.toISOString() };
}
