import { DAY_MS } from '@sanad/time';
import type { Book } from '../ledger/book';
import { ordersHoldingSince } from './sweep.store';

const DAYS = 30;
const ORDERS_NAMED = 10;

/** Only a person knows whether such an order's units are still on the shelf. Until then they stay reserved. */
export async function reportLongHolds(book: Book): Promise<void> {
  const since = new Date(Date.parse(book.ledger.now) - DAYS * DAY_MS).toISOString();
  const orders = await ordersHoldingSince(book.work.manager, book.storeId, since, ORDERS_NAMED);
  const oldest = orders.map(({ order_id }) => order_id).join(', ');
  book.report({
    kind: 'stock_held_long',
    subject: `store:${book.storeId}`,
    severity: 'warning',
    detail: orders[0]
      ? `Orders that have reserved stock for over ${DAYS} days without shipping: ${orders[0].total}. The oldest: ${oldest}`
      : null,
  });
}
