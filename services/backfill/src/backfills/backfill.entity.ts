import type { Day } from '@sanad/time';
import { Column, Entity, PrimaryColumn } from 'typeorm';

/** What a backfill will cost. Its counts take in up to two days either side of those that were asked for. */
export interface Estimate {
  orders: number;
  /** The day of the oldest. */
  oldest: Day | null;
  /** What the store's budget gives to work like this. */
  calls_per_minute: number;
  list_calls: number;
  list_seconds: number;
  /** Older orders that are still open come on top. Those that Sanad already has whole come off. */
  detail_orders: number;
  detail_calls: number;
  detail_seconds: number;
}

@Entity('backfills')
export class Backfill {
  @PrimaryColumn('uuid') id!: string;
  @Column('text') store_id!: string;
  /** A correction is the backfill of the last days that each sweep starts. */
  @Column('text') kind!: 'history' | 'correction';
  /** The store's days, both included. Null for no limit. */
  @Column('text', { nullable: true }) from_day!: Day | null;
  @Column('text', { nullable: true }) to_day!: Day | null;
  @Column('text') details!: 'recent' | 'all';
  @Column('text') state!: 'running' | 'completed' | 'incomplete' | 'cancelled';
  /** Apart from `state`, since details are still being read after the list is proven. */
  @Column('boolean') paused!: boolean;
  @Column('text') stage!: 'estimate' | 'windows' | 'total' | 'compare' | 'explain';
  @Column('timestamptz') due_at!: Date;
  /** Why it is waiting, or why it is incomplete. */
  @Column('text', { nullable: true }) cause!: string | null;
  @Column('json', { nullable: true }) estimate!: Estimate | null;
  /** How long the next window should be. */
  @Column('int', { nullable: true }) span_days!: number | null;
  /** Distinct orders. */
  @Column('int') listed!: number;
  @Column('int') pages!: number;
  @Column('int') restarts!: number;
  /** How often it has fallen short of Salla's unfiltered total. */
  @Column('int') total_checks!: number;
  /** Orders of its days that Sanad holds and Salla did not list. */
  @Column('int') unlisted!: number;
  @Column('timestamptz') started_at!: Date;
  @Column('timestamptz', { nullable: true }) finished_at!: Date | null;
}

export type Scope = Pick<Backfill, 'kind' | 'from_day' | 'to_day' | 'details'>;

/** Before any Salla store. */
export const EARLIEST_DAY: Day = '2000-01-01';

export const isWholeHistory = ({ from_day, to_day }: Scope): boolean => from_day === null && to_day === null;

/** What a finding about these days is filed under, so that a later backfill of them clears it. */
export const unprovenDays = ({ kind, from_day, to_day }: Scope) => ({
  kind: 'history_incomplete' as const,
  subject: kind === 'correction' ? 'days:recent' : `days:${from_day ?? ''}..${to_day ?? ''}`,
});
