import { pastTimes, type StoredTime } from '@sanad/jobs';
import { REMOTE_WRITE_TIMES } from '@sanad/remote-write';
import type { OrdersSettings } from './orders-settings';

export const storedTimes = ({ paymentSweepMs }: OrdersSettings): StoredTime[] => [
  { table: 'payment_sweeps', column: 'due_at', longestWaitMs: paymentSweepMs, isSmall: true },
  ...pastTimes('peers', ['drained_at', 'unanswered_since'], { isSmall: true }),
  ...pastTimes('store_copies', ['fulfillment_since', 'status_since'], { isSmall: true }),
  {
    table: 'orders',
    column: 'updated_at',
    assign: (corrected, shift) => `updated_at = ${corrected}, due_at = due_at - ${shift}`,
  },
  {
    table: 'placements',
    column: 'since',
    assign: (corrected, shift) => `since = ${corrected}, due_at = due_at - ${shift}`,
  },
  ...pastTimes('payment_operations', ['sent_at', 'unchecked_since']),
  ...pastTimes('salla_facts', ['found_at', 'missing_at', 'checked_at']),
  { table: 'salla_facts', column: 'check_at', longestWaitMs: 3_600_000 },
  ...REMOTE_WRITE_TIMES,
];
