import { Column, Entity, PrimaryColumn } from 'typeorm';

/** What backfill needs of a store, and the state of its sweeps. */
@Entity('store_copies')
export class StoreCopy {
  @PrimaryColumn('text') id!: string;
  @Column('bigint') version!: string;
  @Column('text') timezone!: string;
  /** Why its work waits. Null if Salla can be called. */
  @Column('text', { nullable: true }) unavailable!: string | null;
  /** The start of the last sweep that went through. */
  @Column('timestamptz') swept_through!: Date;
  @Column('timestamptz') sweep_due_at!: Date;
  @Column('timestamptz') correction_due_at!: Date;
  /** At the last sweep, Sanad held more orders than Salla counted. */
  @Column('boolean') surplus!: boolean;
  /** How many walks in a row were `jumbled` (see `WalkEnd`), and so covered the same changes again. */
  @Column('int') second_looks!: number;
  /** The walks have left a gap that only the whole list can close. */
  @Column('boolean') owes_relist!: boolean;
  /** What a page took in the last long pass, waits included. */
  @Column('int') page_ms!: number;
}
