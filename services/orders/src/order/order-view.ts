import type { Instant, Order } from '@sanad/contracts';
import type { OrderRow } from './order.entity';
import { withOrderDefaults } from './stored-defaults';

export type OrderView = Order & { version: number; updated_at: Instant };

export const viewOf = (row: Pick<OrderRow, 'snapshot' | 'version' | 'updated_at'>): OrderView => ({
  ...withOrderDefaults(row.snapshot),
  version: row.version,
  updated_at: row.updated_at.toISOString(),
});
