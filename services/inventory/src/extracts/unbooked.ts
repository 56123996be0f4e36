import type { Unbooked } from '@sanad/extracts';
import { baseOf, sumForItem } from '../orders/demand';
import type { OrderRecord } from '../orders/order-record';
import type { StoreCopy } from '../store-copy/store-copy';

/**
 * Holds what has been booked for one of Salla's orders against its last report. By item, since a move between branches
 * changes no sum; and more may have left than the report says, since units that left are not called back.
 */
export function unbookedIn(
  store: StoreCopy,
  record: Pick<OrderRecord, 'claim' | 'matches' | 'totals'>,
): Unbooked[] {
  if (record.claim.reservation_id) return [];
  const [rows, { totals }] = [[...baseOf(store, record).values()], record];
  return [...new Set([...rows, ...totals].map(({ item }) => item))].sort().flatMap((item) => {
    const asked = {
      wanted: sumForItem(rows, item, (row) => row.wanted),
      shipped: sumForItem(rows, item, (row) => row.shipped),
    };
    const [held, shipped] = [
      sumForItem(totals, item, (row) => row.held),
      sumForItem(totals, item, (row) => row.shipped),
    ];
    const isRight =
      shipped >= asked.shipped && held <= asked.wanted - asked.shipped && held + shipped >= asked.wanted;
    return isRight ? [] : { item, asked, held, shipped };
  });
}
