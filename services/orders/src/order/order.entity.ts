import type { Address, Order, Person } from '@sanad/contracts';
import { Column, Entity, PrimaryColumn } from 'typeorm';

/** The personal part of an order. It is given by the API, and never in a public event. */
export interface Contact {
  customer: Person;
  receiver: Person | null;
  shipping_address: Address | null;
}

export const NO_CONTACT: Contact = {
  customer: { name: null, phone: null, email: null },
  receiver: null,
  shipping_address: null,
};

@Entity('orders')
export class OrderRow {
  @PrimaryColumn('text') store_id!: string;
  @PrimaryColumn('text') id!: string;
  @Column('int') version!: number;
  @Column('timestamptz') updated_at!: Date;
  /** The order as its newest event has it. */
  @Column('json') snapshot!: Order;
  @Column('json') contact!: Contact;

  // Copied from the snapshot, for lists to filter and sort on.
  @Column('text', { nullable: true }) reference!: string | null;
  @Column('timestamptz', { nullable: true }) placed_at!: Date | null;
  /** `placed_at`, or the last change while that is unknown. */
  @Column('timestamptz') listed_at!: Date;
  @Column('text') status!: string;
  @Column('text') commercial!: string;
  @Column('text') payment!: string;
  @Column('text') fulfillment!: string;
  @Column('text') shipping!: string;
  @Column('text') return!: string;
  @Column('text', { nullable: true }) cod!: string | null;
  /** When its cash was collected at the door. */
  @Column('timestamptz', { nullable: true }) collected_at!: Date | null;
}
