import type { Job } from '@sanad/jobs';
import { BATCH_RECORDS } from '@sanad/messaging';
import type { EntityManager } from 'typeorm';
import { viewOf } from '../../order/order-view';
import type { OrderRow } from '../../order/order.entity';
import { keyOf, type OrderRef } from '../../order/orders.store';
import type { Peer } from '../../order/peers.store';
import { searchKey } from '../../order/references.store';
import { notAwaitingRetry, selectOrderRows, upsertOrderRows } from '../order-rows.store';
import { NEWEST_WORKFLOW, type Placement } from './placement';
import type { PlaceOrder } from './placement-requests';
import { type PlacedOrder, reservedDigestOf } from './repeated-order';

/** An order that a newer release placed is left to the instances that run that release. */
const HAS_KNOWN_WORKFLOW = `workflow <= ${NEWEST_WORKFLOW}`;

export type Waiting = Record<'inventory' | 'provider', number>;

/** To change them, call with the orders locked. */
export async function placementsOf(
  manager: EntityManager,
  refs: OrderRef[],
): Promise<Map<string, Placement>> {
  const rows = await selectOrderRows<{ placement: Placement }>(manager, 'placements', 'placement', refs);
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
  const rows = placements.map(([ref, placement]) => ({
    ...placement,
    ...ref,
    waits_on: waitsOn(placement),
    placement: JSON.stringify(placement),
  }));
  await upsertOrderRows(manager, 'placements', columns, rows);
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

/** Instances count a store's waiting orders one at a time, or together they could pass the cap. */
export async function lockIntake(manager: EntityManager, storeId: string): Promise<void> {
  await manager.query(`SELECT pg_advisory_xact_lock(hashtextextended('sanad.intake ' || $1, 0))`, [storeId]);
}

export const countQueued = (
  manager: EntityManager,
  storeId: string,
): Promise<{ peer: string; count: number }[]> =>
  manager.query(
    'SELECT queued_for AS peer, count(*)::int FROM placements WHERE store_id = $1 AND queued_for IS NOT NULL GROUP BY 1',
    [storeId],
  );

export const duePlacements = (manager: EntityManager, job: Job): Promise<OrderRef[]> =>
  manager.query(
    `SELECT store_id, order_id FROM placements WHERE due_at <= $1 AND ${HAS_KNOWN_WORKFLOW} AND ${notAwaitingRetry(job)}
     ORDER BY due_at LIMIT ${BATCH_RECORDS}`,
    [new Date()],
  );

export const queuedPlacements = (
  manager: EntityManager,
  job: Job,
  peer: Peer,
  limit: number,
): Promise<OrderRef[]> =>
  manager.query(
    `SELECT store_id, order_id FROM placements
     WHERE store_id = $1 AND queued_for = $2 AND ${HAS_KNOWN_WORKFLOW} AND ${notAwaitingRetry(job)}
     ORDER BY since, order_id LIMIT $3`,
    [peer.store_id, peer.peer, limit],
  );

/** The peers that have a queue, or a `placement_degraded` finding to clear. */
export const peersToDrain = (manager: EntityManager): Promise<Peer[]> =>
  manager.query(
    `SELECT * FROM peers WHERE drained_at <= now() - interval '1 second' AND (
       EXISTS (SELECT FROM placements WHERE store_id = peers.store_id AND queued_for = peer)
       OR EXISTS (SELECT FROM standing_findings WHERE store_id = peers.store_id AND kind = 'placement_degraded' AND subject = peer)
     )`,
  );
