import { Injectable } from '@nestjs/common';
import type { Instant } from '@sanad/contracts';
import { rowSet } from '@sanad/database';
import type { EntityManager } from 'typeorm';
import { keyOf, type OrderRef, refSet } from '../../../order/orders.store';
import { FactsCodec } from './facts-codec';
import type { SallaFacts } from './merge-facts';

export interface HeldFacts extends OrderRef {
  facts: SallaFacts;
  /** The last reads that found it, and that got a 404. The later one stands, whichever arrives first. */
  found_at: Instant | null;
  missing_at: Instant | null;
  /** A list has shown it. Salla does not say whether its lists have drafts. */
  listed: boolean;
  /** The earliest stamps that show it shipped, and cancelled or returned. Stock moves as of these. */
  shipped_at: Instant | null;
  called_off_at: Instant | null;
  /** The latest stamp that confirms it had not shipped. A shipment before this was taken back. */
  unshipped_at: Instant | null;
  /** When its transactions and history were last read. */
  checked_at: Instant | null;
}

export interface SettledFacts extends HeldFacts {
  /** When to derive it again and recheck it. Null once it is closed. */
  review_at: Instant | null;
  /** When to read its transactions and history. */
  check_at: Instant | null;
  /** Salla's list should have it. */
  listable: boolean;
}

type Row = OrderRef & { facts: Buffer; listed: boolean } & Record<
    'found_at' | 'missing_at' | 'shipped_at' | 'called_off_at' | 'unshipped_at' | 'checked_at',
    Date | null
  >;

@Injectable()
export class SallaFactsStore {
  private readonly codec = new FactsCodec();

  /** Call with the orders locked. */
  async load(manager: EntityManager, refs: OrderRef[]): Promise<Map<string, HeldFacts>> {
    const wanted = refSet(refs);
    const rows = await manager.query<Row[]>(
      `SELECT held.* FROM (SELECT DISTINCT * FROM (${wanted.select}) AS given) AS wanted,
       LATERAL (
         SELECT store_id, order_id, facts, found_at, missing_at, listed, shipped_at, called_off_at, unshipped_at, checked_at
         FROM salla_facts WHERE store_id = wanted.store_id AND order_id = wanted.order_id LIMIT 1
       ) AS held`,
      wanted.parameters,
    );
    return new Map(
      rows.map((row) => [
        keyOf(row),
        {
          ...row,
          facts: this.codec.decode(row.facts),
          found_at: row.found_at?.toISOString() ?? null,
          missing_at: row.missing_at?.toISOString() ?? null,
          shipped_at: row.shipped_at?.toISOString() ?? null,
          called_off_at: row.called_off_at?.toISOString() ?? null,
          unshipped_at: row.unshipped_at?.toISOString() ?? null,
          checked_at: row.checked_at?.toISOString() ?? null,
        },
      ]),
    );
  }

  async save(manager: EntityManager, held: SettledFacts[]): Promise<void> {
    const rows = rowSet(
      {
        store_id: 'text',
        order_id: 'text',
        facts: 'bytea',
        found_at: 'timestamptz',
        missing_at: 'timestamptz',
        listed: 'boolean',
        shipped_at: 'timestamptz',
        called_off_at: 'timestamptz',
        unshipped_at: 'timestamptz',
        checked_at: 'timestamptz',
        check_at: 'timestamptz',
        review_at: 'timestamptz',
        listable: 'boolean',
      },
      held.map((order) => ({ ...order, facts: this.codec.encode(order.facts) })),
    );
    await manager.query(
      `INSERT INTO salla_facts (${rows.names}) ${rows.select}
       ON CONFLICT (store_id, order_id) DO UPDATE SET facts = excluded.facts, found_at = excluded.found_at,
         missing_at = excluded.missing_at, listed = excluded.listed,
         shipped_at = excluded.shipped_at, called_off_at = excluded.called_off_at,
         unshipped_at = excluded.unshipped_at, checked_at = excluded.checked_at, check_at = excluded.check_at,
         review_at = excluded.review_at, listable = excluded.listable`,
      rows.parameters,
    );
  }
}
