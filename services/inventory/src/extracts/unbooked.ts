import type { Unbooked } from '@sanad/extracts';
import { baseOf, sumForItem } from '../orders/asked';
import type { OrderRecord } from '../orders/order-record';
import type { StoreCopy } from '../store-copies/store-copy';

/**
 * Holds what has been booked for one of Salla's orders against its last word. By item, since a move between branches
 * changes no sum; and more may have left than the word says, since units that left are not called back.
 */
export function unbookedIn(
  store: StoreCopy,
  record: Pick<OrderRecord, 'claim' | 'matches' | 'totals'>,
): Unbooked[] {
  if (record.claim.reservation_id) return [];
  const [rows, { totals }] = [[...baseOf(store, record).values()], record];
  return [...new Set([...rows, ...totals].map(({ item }) => item))].sort().flatMap((item) => {
    const asked = {
      wanted: sumForItem(rows, item, ({ wanted }) => wanted),
      shipped: sumForItem(rows, item, ({ shipped }) => shipped),
    };
    const [held, shipped] = [
      sumForItem(totals, item, (total) => total.held),
      sumForItem(totals, item, (total) => total.shipped),
    ];
    const isRight =
      shipped >= asked.shipped && held <= asked.wanted - asked.shipped && held + shipped >= asked.wanted;
    return isRight ? [] : { item, asked, held, shipped };
  });
}
