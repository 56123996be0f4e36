import { pastTimes, type StoredTime } from '@sanad/jobs';
import { REMOTE_WRITE_TIMES } from '@sanad/remote-write';
import type { OrdersSettings } from '../orders-settings';

const DEADLINE_STARTS = ['since', 'asked_at', 'queued_at', 'sent_at', 'told_at', 'sought_at', 'released_at'];

export const storedTimes = ({ paymentSweepMs }: OrdersSettings): StoredTime[] => [
  { table: 'payment_sweeps', column: 'due_at', longestWaitMs: paymentSweepMs, isSmall: true },
  ...pastTimes('peers', ['drained_at', 'unanswered_since'], { isSmall: true }),
  ...pastTimes('store_copies', ['fulfillment_since', 'status_since'], { needsKnownError: true }),
  ...pastTimes('orders', ['updated_at'], { needsKnownError: true }),
  {
    table: 'orders',
    column: 'due_at',
    needsKnownError: true,
    derivedFrom: { document: 'handling', keys: DEADLINE_STARTS },
  },
  {
    table: 'placements',
    column: 'due_at',
    needsKnownError: true,
    derivedFrom: { document: 'placement', keys: DEADLINE_STARTS },
  },
  ...pastTimes('payment_operations', ['sent_at', 'unchecked_since']),
  ...pastTimes('salla_facts', ['found_at', 'missing_at', 'checked_at']),
  { table: 'salla_facts', column: 'check_at', longestWaitMs: 3_600_000 },
  ...REMOTE_WRITE_TIMES,
];

export const OTHER_STORE_ROWS = [
  'store_copies WHERE id = $1',
  'cod_lines WHERE statement_id IN (SELECT id FROM cod_statements WHERE store_id = $1)',
  ...['acknowledgements', 'relocation_ledger'].map(
    (table) => `${table} WHERE relocation_id IN (SELECT id FROM remote_writes WHERE store_id = $1)`,
  ),
];
