import type { Instant, Side } from '@sanad/contracts';
import type { OrderExtract } from '@sanad/extracts';
import type { DiscrepancyKind } from '@sanad/messaging';
import type { Deadlines } from '../deadlines/deadlines';

export interface Difference {
  kind: DiscrepancyKind;
  subject: string;
  severity: 'serious' | 'warning';
  detail: string;
  sides: Side[];
  ref?: string | null;
  /** It counts as a difference only from this time. */
  dueAt?: Instant;
}

/** What every comparison needs. */
export interface OrderSnapshot {
  order: OrderExtract;
  deadlines: Deadlines;
  /** When the owners were read. */
  now: Instant;
}

export const subjectOf = ({ order_id }: OrderExtract, ...parts: string[]): string =>
  ['order', order_id, ...parts].join(':');

const NAMED = 10;

export const joinFirstTen = (parts: string[]): string =>
  [...parts.slice(0, NAMED), ...(parts.length > NAMED ? ['more'] : [])].join('; ');
