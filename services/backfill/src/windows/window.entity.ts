import type { Instant } from '@sanad/contracts';
import type { Day } from '@sanad/time';
import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Dates } from './plan';

/** One attempt at a window. Its checkpoint is a range of days, and never a page. */
export interface Reading {
  id: string;
  /** What Salla counted when it began. */
  total: number;
  /** In a window that orders are still arriving in: the newest of those counted. */
  newest: Instant | null;
  /** Only for a window that is too big for one pass, and is read a day at a time: in tiles. */
  tiling?: {
    /** The window's own filter, which gave `total`. */
    dates: Dates;
    /** The first and the last day on which a tile starts. */
    days: [Day, Day];
    today: Day;
    /** Days from a tile's `from_date` to its `to_date`. Each round over `days` adds one. */
    width: number;
    /** Where the next tile starts. */
    next: Day;
    /** The sum of the tiles' totals in this round. */
    reached: number;
    /** The last tile that could not be read whole, even from both ends. */
    tooBig: Day | null;
  };
  /** Once it is read: how many of its orders the orders service last lacked, and since when. */
  absent?: { count: number; since: number };
}

/** A backfill's windows are its days, with none left out. Each goes from `unread` to `read`, and is then `proven`. */
@Entity('windows')
export class Window {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid') backfill_id!: string;
  @Column('text') first_day!: Day;
  @Column('text') last_day!: Day;
  @Column('text') state!: 'unread' | 'read' | 'proven' | 'incomplete';
  /** How many readings of it have failed. */
  @Column('int') attempts!: number;
  @Column('timestamptz') due_at!: Date;
  @Column('text', { nullable: true }) cause!: string | null;
  @Column('json', { nullable: true }) reading!: Reading | null;
  @Column('int') unreadable!: number;
}
