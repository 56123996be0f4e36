import type { Instant, Side } from '@sanad/contracts';
import type { OrderExtract } from '@sanad/extracts';
import type { Deadlines } from './deadlines';

export interface Difference {
  kind: string;
  subject: string;
  severity: 'serious' | 'warning';
  detail: string;
  sides: Side[];
  ref?: string | null;
  /** It is no difference until then. */
  dueAt?: Instant;
}

/** What every check goes by. */
export interface Look {
  order: OrderExtract;
  deadlines: Deadlines;
  /** When the owners were read. */
  now: Instant;
}

export const about = ({ order_id }: OrderExtract, ...parts: string[]): string =>
  ['order', order_id, ...parts].join(':');

const NAMED = 10;

export const listed = (parts: string[]): string =>
  [...parts.slice(0, NAMED), ...(parts.length > NAMED ? ['more'] : [])].join('; ');
