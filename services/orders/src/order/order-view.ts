import { type Instant, type Order } from '@sanad/contracts';
import type { OrderRow } from './order.entity';

export type OrderView = Order & { version: number; updated_at: Instant };

export const viewOf = (row: Pick<OrderRow, 'snapshot' | 'version' | 'updated_at'>): OrderView => ({
  ...row.snapshot,
  version: row.version,
  updated_at: row.updated_at.toISOString(),
});
