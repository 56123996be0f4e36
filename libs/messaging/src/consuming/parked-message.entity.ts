import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('dead_letters')
export class ParkedMessage {
  @PrimaryColumn('uuid') id!: string;
  @Column({ type: 'bigint', insert: false }) seq!: string;
  @Column('text') topic!: string;
  @Column('text') store_id!: string;
  @Column('text') key!: string;
  @Column('text', { nullable: true }) order_id!: string | null;
  @Column('bytea') value!: Buffer;
  @Column('json') headers!: Record<string, string>;
  /** Null while it only waits behind another. */
  @Column('text', { nullable: true }) cause!: string | null;
  @Column('int') attempts!: number;
  @Column({ type: 'timestamptz', insert: false }) parked_at!: Date;
}
