import type { Instant } from '@sanad/contracts';
import { queryStore, type StoreScope } from '../common/table.store';
import type { Balance, Place } from '../ledger/balance';
import { type Hold, holdsOf } from '../ledger/holds.store';
import { BALANCES } from '../ledger/ledger.store';

const DIFFERS = `read_at IS NOT NULL AND (difference + unexplained <> 0 OR unsent <> 0 OR in_flight <> 0 OR quantity_as_sent IS NOT NULL)
  OR NOT unlimited AND (owed > 0 OR held + blocked > on_hand + greatest(adjustment, 0))`;

export type HoldView = Omit<Hold, 'short'> & { short: number | null };

export function holdsAsOf(scope: StoreScope, place: Place, moment: Instant): Promise<HoldView[]> {
  return queryStore(
    scope,
    `SELECT reference, coalesce(substring(reference FROM '^order:(.*)'), (
         SELECT order_id FROM reservations WHERE store_id = $1 AND id = substring(reference FROM '^reservation:(.*)')
       )) AS order_id, sum(held_delta)::float8 AS quantity, min(occurred_at) AS since, NULL AS short
     FROM movements WHERE store_id = $1 AND item = $2 AND location = $3 AND recorded_at <= $4 AND held_delta <> 0
     GROUP BY reference HAVING sum(held_delta) > 0`,
    place.item,
    place.location,
    moment,
  );
}

export async function holdsNow(scope: StoreScope, { item, location }: Place): Promise<HoldView[]> {
  const balances = await BALANCES.select(scope, 'AND item = $2 AND location = $3', item, location);
  return (await holdsOf(scope, balances)).flat();
}

export type BalanceFilter = { locations?: string[] | null; onlyDiffering?: boolean };
type BalanceQuery = Partial<Place> & { sku?: string; search?: string; limit: number };

/** Returns one more than `limit`, if there is a next page. */
export function searchBalances(
  scope: StoreScope,
  query: BalanceQuery,
  filter: BalanceFilter,
  after: Place,
): Promise<Balance[]> {
  const rest = `AND (item, location) > ($2, $3) AND ($4::text IS NULL OR item = $4) AND ($5::text IS NULL OR location = $5)
     AND ($6::text IS NULL OR item IN (SELECT item FROM items WHERE store_id = $1 AND sku = $6))
     AND ($8::text IS NULL OR item = $8 OR item IN (
       SELECT item FROM items WHERE store_id = $1 AND strpos(lower(concat(sku, ' ', name)), lower($8)) > 0
     ))
     AND ($7::text[] IS NULL OR location = ANY ($7)) AND (${filter.onlyDiffering ? DIFFERS : 'true'}) ORDER BY item, location LIMIT ${query.limit + 1}`;
  const parameters = [query.item, query.location, query.sku, filter.locations, query.search];
  return BALANCES.select(scope, rest, after.item, after.location, ...parameters);
}
