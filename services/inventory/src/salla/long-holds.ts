import { DAY_MS } from '@sanad/time';
import type { StockBatch } from '../stock/stock-batch';
import { ordersHoldingSince } from './sweep.store';

const DAYS = 30;
const ORDERS_NAMED = 10;

/** Only a person knows whether such an order's units are still on the shelf. Until then they stay reserved. */
export async function reportLongHolds(batch: StockBatch): Promise<void> {
  const since = new Date(Date.parse(batch.ledger.now) - DAYS * DAY_MS).toISOString();
  const orders = await ordersHoldingSince(batch, since, ORDERS_NAMED);
  const oldest = orders.map(({ order_id }) => order_id).join(', ');
  batch.report({
    kind: 'stock_held_long',
    subject: `store:${batch.storeId}`,
    severity: 'warning',
    detail: orders[0]
      ? `Orders that have reserved stock for over ${DAYS} days without shipping: ${orders[0].total}. The oldest: ${oldest}`
      : null,
  });
}
