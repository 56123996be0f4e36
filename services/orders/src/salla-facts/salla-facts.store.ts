import { rowSet } from '@sanad/database';
import type { EntityManager } from 'typeorm';
import { keyOf, type OrderRef, refSet } from '../core/orders.store';
import type { SallaFacts } from './merge-facts';

export type HeldFacts = OrderRef & { facts: SallaFacts };

/** Call with the orders locked. */
export async function loadFacts(manager: EntityManager, refs: OrderRef[]): Promise<Map<string, HeldFacts>> {
  const wanted = refSet(refs);
  const rows = await manager.query<HeldFacts[]>(
    `SELECT held.* FROM (SELECT DISTINCT * FROM (${wanted.select}) AS given) AS wanted,
     LATERAL (SELECT * FROM salla_facts WHERE store_id = wanted.store_id AND order_id = wanted.order_id LIMIT 1) AS held`,
    wanted.parameters,
  );
  return new Map(rows.map((row) => [keyOf(row), row]));
}

export async function saveFacts(manager: EntityManager, held: HeldFacts[]): Promise<void> {
  const rows = rowSet(
    { store_id: 'text', order_id: 'text', facts: 'json' },
    held.map((order) => ({ ...order, facts: JSON.stringify(order.facts) })),
  );
  await manager.query(
    `INSERT INTO salla_facts (${rows.names}) ${rows.select}
     ON CONFLICT (store_id, order_id) DO UPDATE SET facts = excluded.facts`,
    rows.parameters,
  );
}
