import { type SimulatedOrder, STATUSES } from './order';
import { dateObject } from './payloads';
import { refundsOf } from './payment-fields';
import type { Readings } from './readings';
import { paged, type Reply } from './replies';

/** An order's status changes and refunds, newest first. Every entry names the status that the order had then. */
export function listHistory(order: SimulatedOrder, readings: Readings, query: URLSearchParams): Reply {
  const changes = order.statusChanges ?? [{ status: order.status, at: order.updatedAt }];
  const refunds = (readings.historyShowsRefunds ? refundsOf(order) : []).map(({ halalas, at }, place) => ({
    id: 2_000 + place,
    status: changes.findLast((change) => change.at <= at)?.status ?? order.status,
    at,
    note: `<span>تم إرجاع مبلغ (${halalas / 100} ر.س) للعميل</span>`,
  }));
  const entries = [
    ...changes.map((change, place) => ({ ...change, id: 1_000 + place, note: '' })),
    ...refunds,
  ];
  return paged(entries.sort((a, b) => a.at - b.at).reverse(), query, ({ id, status, note, at }) => ({
    id: order.reference * 10_000 + id,
    status: STATUSES[status].name,
    note,
    created_at: dateObject(at),
  }));
}
