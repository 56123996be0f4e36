import type { GaugeRow } from '@sanad/telemetry';
import type { EntityManager } from 'typeorm';

const RECENT = `listed_at > now() - interval '30 days'`;

const secondsSince = (instant: string): string => `coalesce(extract(epoch FROM now() - ${instant}), 0)`;

/** Each reads an index of what is open or recent, so the orders of the past cost nothing. */
const QUERIES = [
  `SELECT id AS store, state, (
     SELECT count(*) FROM orders
     WHERE store_id = store_copies.id AND commercial <> 'closed' AND commercial = state AND ${RECENT}
   ) AS sanad_orders_open
   FROM store_copies, unnest('{pending,on_hold,confirmed}'::text[]) AS state`,

  `SELECT id AS store, peer, count(since) AS sanad_placements_waiting,
     ${secondsSince('min(since)')} AS sanad_placements_oldest_seconds
   FROM store_copies CROSS JOIN unnest('{inventory,provider}'::text[]) AS peer
   LEFT JOIN placements ON store_id = id AND waits_on IS NOT NULL AND waits_on = peer GROUP BY 1, 2`,

  `SELECT store_copies.id AS store, count(operation.id) AS sanad_payments_unknown FROM store_copies
   LEFT JOIN payment_operations AS operation ON store_id = store_copies.id AND state = 'unknown' AND provider IS NOT NULL
   GROUP BY 1`,

  `SELECT copy.id AS store,
     (SELECT count(*) FROM orders WHERE store_id = copy.id AND listed_at > now() - interval '1 hour')
       AS sanad_orders_last_hour,
     (SELECT count(*) FROM orders WHERE store_id = copy.id AND commercial IN ('pending', 'on_hold')
        AND payment = 'authorized' AND ${RECENT}) AS sanad_orders_authorized_unconfirmed,
     waiting AS sanad_fulfillments_waiting, unlabelled AS sanad_parcels_unlabelled,
     ${secondsSince(`(
       SELECT (entry ->> 'queued_at')::timestamptz
       FROM fulfillments JOIN orders ON (orders.store_id, orders.id) = (fulfillments.store_id, order_id),
         json_array_elements(handling -> 'fulfillments') AS entry
       WHERE fulfillments.id = oldest::uuid AND entry ->> 'id' = oldest
     )`)} AS sanad_fulfillments_oldest_seconds
   FROM store_copies AS copy, LATERAL (
     SELECT count(*) FILTER (WHERE state IN ('queued', 'sent')) AS waiting, coalesce(sum(unlabelled), 0) AS unlabelled,
       min(id::text COLLATE "C") FILTER (WHERE state IN ('queued', 'sent')) AS oldest
     FROM fulfillments WHERE store_id = copy.id AND (state IN ('queued', 'sent') OR unlabelled > 0)
   ) AS backlog`,
];

export async function selectGauges(manager: EntityManager): Promise<(GaugeRow & { store: string })[]> {
  const results = [];
  for (const query of QUERIES) results.push(await manager.query<(GaugeRow & { store: string })[]>(query));
  return results.flat();
}
