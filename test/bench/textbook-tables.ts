import { Column, CreateDateColumn, Entity, Index, PrimaryColumn, PrimaryGeneratedColumn } from 'typeorm';

@Entity()
export class Delivery {
  @PrimaryColumn('text') digest!: string;
  @Column('bytea') body!: Buffer;
  @CreateDateColumn({ type: 'timestamptz' }) received_at!: Date;
}

@Entity()
export class OutboxRow {
  @PrimaryGeneratedColumn() seq!: number;
  @Column('uuid') id!: string;
  @Column('text') topic!: string;
  @Column('text') key!: string;
  @Column('text') payload!: string;
}

@Entity()
export class InboxRow {
  @PrimaryColumn('uuid') id!: string;
}

@Entity()
@Index(['store_id', 'status'])
export class OrderRow {
  @PrimaryColumn('text') store_id!: string;
  @PrimaryColumn('text') id!: string;
  @Column('int') version!: number;
  @Column('text') status!: string;
  @Column('numeric') total!: number;
  @Column('jsonb') details!: object;
}

@Entity()
export class AuditRow {
  @PrimaryGeneratedColumn() seq!: number;
  @Column('text') order_id!: string;
  @Column('int') version!: number;
  @Column('text') event!: string;
}
