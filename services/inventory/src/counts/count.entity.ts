import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { CountLine, Difference } from './decide-count';

@Entity('counts')
export class Count {
  @PrimaryColumn('uuid') id!: string;
  @Column('text') store_id!: string;
  @Column('text', { nullable: true }) reference!: string | null;
  /** Of its lines, to tell a repeat from another count under the same reference. */
  @Column('text') digest!: string;
  @Column('text') state!: 'applied' | 'held' | 'rejected' | 'compared';
  @Column('timestamptz') as_of!: Date;
  @Column('text') actor!: string;
  @Column('timestamptz') created_at!: Date;
  /** How many lines it has. */
  @Column('int') counted!: number;
  /** All of its lines, while it is held. */
  @Column('json', { nullable: true }) waiting!: CountLine[] | null;
  @Column('json') differences!: Difference[];
}
