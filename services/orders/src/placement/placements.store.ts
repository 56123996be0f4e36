import { rowSet } from '@sanad/database';
import type { EntityManager } from 'typeorm';
import { keyOf, type OrderRef, refSet } from '../core/orders.store';
import type { Placement } from './placement';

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
