import { Column, Entity, PrimaryColumn } from 'typeorm';

/** The numbers are null until it has finished. */
@Entity('reconciliations')
export class Reconciliation {
  @PrimaryColumn('uuid') id!: string;
  @Column('text') store_id!: string;
  @Column({ type: 'timestamptz', insert: false }) requested_at!: Date;
  @Column('timestamptz', { nullable: true }) finished_at!: Date | null;
  @Column('int', { nullable: true }) balances!: number | null;
  @Column('float8', { nullable: true }) movements!: number | null;
  @Column('int', { nullable: true }) breaks!: number | null;
}
