import { Column, Entity, PrimaryColumn } from 'typeorm';

/** Each field that changed, with its values. `contact` is named without them. */
export type Changes = Record<string, { from?: unknown; to?: unknown }>;

/** One report or action on an order, whether or not it changed anything. */
@Entity('order_audit')
export class AuditEntry {
  @PrimaryColumn('text') store_id!: string;
  @PrimaryColumn('text') order_id!: string;
  @PrimaryColumn('bigint') seq!: string;
  @Column('timestamptz') recorded_at!: Date;
  @Column('text') actor!: string;
  @Column('text') action!: string;
  /** The reason that a person gave. */
  @Column('text', { nullable: true }) reason!: string | null;
  @Column('text') source!: string;
  /** When the change happened, by the actor's own clock. */
  @Column('timestamptz', { nullable: true }) stamp!: Date | null;
  /** The order's version afterwards. */
  @Column('int') version!: number;
  @Column('json') changes!: Changes;
  @Column('text') correlation_id!: string;
  @Column('text') causation_id!: string;
}
