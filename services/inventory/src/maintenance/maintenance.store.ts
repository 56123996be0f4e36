import type { RetentionRule } from '@sanad/database';
import { pastTimes, type StoredTime } from '@sanad/jobs';
import { BATCH_RECORDS, firstCause, type UnitOfWork } from '@sanad/messaging';
import { REMOTE_WRITE_TIMES } from '@sanad/remote-write';
import { requestRepublish } from '@sanad/service';
import type { EntityManager } from 'typeorm';
import type { StoreScope } from '../common/table.store';
import type { InventorySettings } from '../inventory-settings';
import type { Balance } from '../ledger/balance';
import { BALANCES } from '../ledger/ledger.store';

const LONGEST_SWEEP_REST_MS = 3_600_000;

export const storedTimes = ({ stockSweepMs }: InventorySettings): StoredTime[] => [
  // First, so that no sweep goes on to compare its start with the corrected times of its reads.
  {
    table: 'store_copies',
    column: `(sweep ->> 'started_at')::timestamptz`,
    isSmall: true,
    assign: () => 'sweep = NULL',
  },
  ...pastTimes('store_copies', ['swept_at', 'catalogued_at', 'stocked_since'], {
    isSmall: true,
  }),
  {
    table: 'store_copies',
    column: 'sweep_due_at',
    longestWaitMs: Math.max(stockSweepMs, LONGEST_SWEEP_REST_MS),
    isSmall: true,
  },
  ...pastTimes('balances', [
    'moved_at',
    'counted_at',
    'anchored_at',
    'doubt_until',
    'read_at',
    'suspect_at',
    'suspect_until',
    'missing_at',
  ]),
  ...pastTimes('store_copies', ['pushes_since'], { needsKnownError: true }),
  ...pastTimes('items', ['known_since', 'listed_at']),
  ...pastTimes('counts', ['as_of', 'created_at'], { needsKnownError: true }),
  {
    table: 'movements',
    column: 'recorded_at',
    needsKnownError: true,
    // A time that Salla or a person gave is right as it is.
    assign: (corrected, shift) =>
      `recorded_at = ${corrected}, occurred_at = least(${corrected}, CASE WHEN occurred_at > now() THEN occurred_at - ${shift} ELSE occurred_at END)`,
  },
  {
    table: 'reservations',
    column: 'created_at',
    needsKnownError: true,
    assign: (corrected, shift) => `created_at = ${corrected}, expires_at = expires_at - ${shift}`,
  },
  ...REMOTE_WRITE_TIMES,
];

/** The stores service will say the same, but a change that was pushed already could be pushed before it is received. */
export async function holdPushes(work: UnitOfWork): Promise<void> {
  await work.manager.query('UPDATE store_copies SET writes_paused = true');
  await requestRepublish(work, firstCause(), 'SELECT store_id FROM store_copies');
}

/** Movements and policies are the books, and are kept. So is one row for each order, which a late report must find. */
export const INVENTORY_RETENTION: RetentionRule[] = [
  { table: 'reservations', expired: `state <> 'held' AND created_at < now() - interval '400 days'` },
  { table: 'counts', expired: `state <> 'held' AND created_at < now() - interval '400 days'` },
  { table: 'earlier_bundles', expired: `replaced_at < now() - interval '400 days'` },
  { table: 'reconciliations', expired: `finished_at < now() - interval '90 days'` },
];

/** Each count has a partial index of just its rows. Checks are few: one a night, kept for 90 days. */
const OF_EACH_STORE = `
  SELECT store_id AS store, held.*,
    (SELECT count(*) FROM order_stock WHERE store_id = copy.store_id AND unmatched_at IS NOT NULL)
      AS sanad_stock_unmatched_orders,
    (SELECT count(*) FROM balances WHERE store_id = copy.store_id AND pushable) AS sanad_stock_unpushed,
    CASE WHEN can_call THEN extract(epoch FROM now() - swept_at) END AS sanad_stock_sweep_age_seconds,
    breaks AS sanad_ledger_breaks,
    extract(epoch FROM now() - coalesce(finished_at, stocked_since)) AS sanad_ledger_check_age_seconds
  FROM store_copies AS copy
  LEFT JOIN (
    SELECT DISTINCT ON (store_id) store_id, breaks, finished_at FROM reconciliations
    WHERE finished_at IS NOT NULL ORDER BY store_id, finished_at DESC
  ) AS checked USING (store_id), LATERAL (
    SELECT count(*) AS sanad_reservations_held,
      coalesce(sum((SELECT sum((line ->> 'quantity')::bigint) FROM json_array_elements(lines) AS line))
        FILTER (WHERE expires_at IS NOT NULL), 0) AS sanad_reservations_unbought_units,
      count(*) FILTER (WHERE expires_at < now()) AS sanad_reservations_overdue,
      greatest(0, extract(epoch FROM now() - min(expires_at))) AS sanad_reservations_overdue_seconds
    FROM reservations WHERE store_id = copy.store_id AND state = 'held'
  ) AS held`;

export const readStockMetrics = (manager: EntityManager): Promise<{ store: string }[]> =>
  manager.query(OF_EACH_STORE);

export function balancesAfter(scope: StoreScope, itemAndLocation: string[]): Promise<Balance[]> {
  const page = `AND (item, location) > ($2, $3) ORDER BY item, location LIMIT ${BATCH_RECORDS}`;
  return BALANCES.select(scope, page, ...itemAndLocation);
}
