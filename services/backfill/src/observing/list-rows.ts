import type { Instant } from '@sanad/contracts';
import type { Cause, UnitOfWork } from '@sanad/messaging';
import type { ListPage } from '@sanad/salla';
import { digestOf, publishObservation, TOO_LARGE } from './observe';
import { saveRowDigests } from './order-marks.store';
import { park, unpark } from './unreadable-orders.store';

const EVENT = 'order.listed';

export interface ListedOrder {
  order_id: string;
  placed_at: Instant | null;
  readable: boolean;
}

export const unparkListed = (work: UnitOfWork, storeId: string, ids: string[], cause: Cause): Promise<void> =>
  unpark(work, storeId, EVENT, ids, cause);

/** Publishes the rows that say something new, and parks those that cannot be read. Returns one entry for each order. */
export async function observeRows(
  work: UnitOfWork,
  store_id: string,
  page: ListPage,
  cause: Cause,
): Promise<ListedOrder[]> {
  // A row with no id still counts towards Salla's total, under a name that no order has.
  const byId = new Map(page.rows.map((row, at) => [row.orderId ?? `?${String(page.page)} ${at}`, row]));
  const listedOrders: ListedOrder[] = [];
  const readable = [];
  for (const [order_id, row] of byId) {
    const { observation } = row;
    const row_digest = observation && digestOf(observation);
    listedOrders.push({
      order_id,
      placed_at: observation?.fields.placed_at ?? null,
      readable: row_digest !== null,
    });
    if (observation && row_digest) readable.push({ order_id, row_digest, observation });
    else
      await park(
        work,
        { store_id, order_id: row.orderId ?? '', event: EVENT, cause: observation ? TOO_LARGE : row.cause },
        cause,
      );
  }

  const changed = await saveRowDigests(work.manager, store_id, readable);
  for (const { order_id, observation } of readable)
    if (changed.has(order_id)) publishObservation(work, store_id, order_id, observation, cause);
  await unparkListed(
    work,
    store_id,
    readable.map((row) => row.order_id),
    cause,
  );
  return listedOrders;
}
