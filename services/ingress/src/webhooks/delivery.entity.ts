import type { Webhook } from '@sanad/salla';
import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A webhook as it arrived. The body is sealed: it may hold tokens, and does hold customers' details. */
@Entity('deliveries')
export class Delivery {
  @PrimaryColumn('uuid') id!: string;
  @Column('timestamptz') received_at!: Date;
  @Column('text', { nullable: true }) store_id!: string | null;
  @Column('text', { nullable: true }) event!: string | null;
  @Column('text') outcome!: Webhook['outcome'];
  @Column('text', { nullable: true }) cause!: string | null;
  @Column('int') attempts!: number;
  @Column('bytea') sealed_body!: Buffer;
}
