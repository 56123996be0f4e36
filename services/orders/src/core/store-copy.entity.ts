import { Column, Entity, PrimaryColumn } from 'typeorm';

/** What orders needs of a store. The stores service owns it. */
@Entity('store_copies')
export class StoreCopy {
  @PrimaryColumn('text') id!: string;
  @Column('bigint') version!: string;
  @Column('text') timezone!: string;
  @Column('timestamptz') connected_at!: Date;
}
