import { Injectable } from '@nestjs/common';
import { rowSet } from '@sanad/database';
import type { EntityManager } from 'typeorm';
import { keyOf, type OrderRef, refSet } from '../core/orders.store';
import { FactsCodec } from './facts-codec';
import type { SallaFacts } from './merge-facts';

export type HeldFacts = OrderRef & { facts: SallaFacts };

@Injectable()
export class SallaFactsStore {
  private readonly codec = new FactsCodec();

  /** Call with the orders locked. */
  async load(manager: EntityManager, refs: OrderRef[]): Promise<Map<string, HeldFacts>> {
    const wanted = refSet(refs);
    const rows = await manager.query<(OrderRef & { facts: Buffer })[]>(
      `SELECT held.* FROM (SELECT DISTINCT * FROM (${wanted.select}) AS given) AS wanted,
       LATERAL (SELECT * FROM salla_facts WHERE store_id = wanted.store_id AND order_id = wanted.order_id LIMIT 1) AS held`,
      wanted.parameters,
    );
    return new Map(rows.map((row) => [keyOf(row), { ...row, facts: this.codec.decode(row.facts) }]));
  }

  async save(manager: EntityManager, held: HeldFacts[]): Promise<void> {
    const rows = rowSet(
      { store_id: 'text', order_id: 'text', facts: 'bytea' },
      held.map((order) => ({ ...order, facts: this.codec.encode(order.facts) })),
    );
    await manager.query(
      `INSERT INTO salla_facts (${rows.names}) ${rows.select}
       ON CONFLICT (store_id, order_id) DO UPDATE SET facts = excluded.facts`,
      rows.parameters,
    );
  }
}
