import { rowSet } from '@sanad/database';
import type { EntityManager } from 'typeorm';
import { viewOf } from '../../order/order-view';
import type { OrderRow } from '../../order/order.entity';
import { keyOf, type OrderRef, refSet } from '../../order/orders.store';
import { searchKey } from '../../order/references.store';
import type { Placement } from './placement';
import type { PlaceOrder } from './placement-requests';
import { type PlacedOrder, reservedDigestOf } from './repeated-order';

export type Waiting = Record<'inventory' | 'provider', number>;

/** To change them, call with the orders locked. */
export async function placementsOf(
  manager: EntityManager,
  refs: OrderRef[],
): Promise<Map<string, Placement>> {
  const wanted = refSet(refs);
  const rows = await manager.query<(OrderRef & { placement: Placement })[]>(
    `SELECT held.* FROM (SELECT DISTINCT * FROM (${wanted.select}) AS given) AS wanted,
     LATERAL (
       SELECT store_id, order_id, placement FROM placements
       WHERE store_id = wanted.store_id AND order_id = wanted.order_id LIMIT 1
     ) AS held`,
    wanted.parameters,
  );
  return new Map(rows.map((row) => [keyOf(row), row.placement]));
}

/** The placed orders that have one of these requests' references, or else its payment or reservation. Oldest first. */
export async function ordersReferencedBy(
  manager: EntityManager,
  storeId: string,
  requests: PlaceOrder[],
): Promise<PlacedOrder[]> {
  const references = requests.flatMap(({ reference }) => reference ?? []);
  const payments = requests.flatMap(({ reference, payment: { paid } }) =>
    paid && reference === undefined ? searchKey(paid.reference) : [],
  );
  const digests = requests.flatMap((asked) => reservedDigestOf(asked) ?? []);
  if (references.length + payments.length + digests.length === 0) return [];
  const rows = await manager.query<(OrderRow & { digest: string | null })[]>(
    `SELECT snapshot, version, orders.updated_at, contact, placement ->> 'request_digest' AS digest
     FROM (
       SELECT id FROM orders WHERE store_id = $1 AND reference = ANY ($2)
       UNION SELECT order_id FROM outside_references WHERE store_id = $1 AND key = ANY ($3)
       UNION SELECT result_id FROM recent_writes WHERE store_id = $1 AND identity = ANY ($4)
     ) AS found
     JOIN orders ON orders.store_id = $1 AND orders.id = found.id
     JOIN placements ON placements.store_id = $1 AND placements.order_id = found.id ORDER BY found.id`,
    [storeId, references, payments, digests],
  );
  return rows.map((row) => ({
    order: viewOf(row),
    contact: row.contact,
    request_digest: row.digest ?? undefined,
  }));
}

export function waitsOn({ phase, waiting }: Placement): keyof Waiting | null {
  if (phase !== 'placing' || waiting.some(({ on }) => on === 'customer')) return null;
  return waiting.some(({ step }) => step === 'authorize') ? 'provider' : 'inventory';
}

export async function savePlacements(
  manager: EntityManager,
  placements: [OrderRef, Placement][],
): Promise<void> {
  const columns = {
    workflow: 'int',
    waits_on: 'text',
    queued_for: 'text',
    due_at: 'timestamptz',
    since: 'timestamptz',
    placement: 'json',
  } as const;
  const rows = rowSet(
    { store_id: 'text', order_id: 'text', ...columns },
    placements.map(([{ store_id, order_id }, placement]) => {
      const { workflow, queued_for, due_at, since } = placement;
      return {
        store_id,
        order_id,
        workflow,
        waits_on: waitsOn(placement),
        queued_for,
        due_at,
        since,
        placement: JSON.stringify(placement),
      };
    }),
  );
  await manager.query(
    `INSERT INTO placements (${rows.names}) ${rows.select} ON CONFLICT (store_id, order_id)
     DO UPDATE SET ${Object.keys(columns)
       .map((name) => `${name} = excluded.${name}`)
       .join()}`,
    rows.parameters,
  );
}

export async function countWaiting(
  manager: EntityManager,
  storeId: string,
): Promise<Waiting & { oldest: Date | null }> {
  const [counts] = await manager.query<[Waiting & { oldest: Date | null }]>(
    `SELECT count(*) FILTER (WHERE waits_on = 'inventory')::int AS inventory,
       count(*) FILTER (WHERE waits_on = 'provider')::int AS provider, min(since) AS oldest
     FROM placements WHERE store_id = $1 AND waits_on IS NOT NULL`,
    [storeId],
  );
  return counts;
}
