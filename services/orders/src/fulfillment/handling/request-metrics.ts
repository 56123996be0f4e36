import type { UnitOfWork } from '@sanad/messaging';
import { atFirstUse, LONG_SECONDS } from '@sanad/telemetry';
import type { Handling } from '../../order/handling';

const decided = atFirstUse((meter) =>
  meter.createHistogram('sanad_order_request_seconds', {
    description: 'From asking for a cancel or an address change to its outcome',
    ...LONG_SECONDS,
  }),
);

/** A transaction may save an order more than once. */
const counted = new WeakMap<UnitOfWork, Set<string>>();

/** Those that this transaction has decided. */
export function countRequests(
  work: UnitOfWork,
  orders: { store_id: string; handling: Handling | null }[],
): void {
  for (const { store_id: store, handling } of orders)
    for (const { id, kind, state, asked_at, ended_at } of handling?.requests ?? []) {
      if (ended_at !== work.now || counted.get(work)?.has(id)) continue;
      counted.set(work, (counted.get(work) ?? new Set<string>()).add(id));
      const seconds = (Date.parse(ended_at) - Date.parse(asked_at)) / 1000;
      work.afterCommit(() => decided().record(seconds, { store, kind, outcome: state }));
    }
}
