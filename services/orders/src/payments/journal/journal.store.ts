import type { Instant } from '@sanad/contracts';
import { rowSet } from '@sanad/database';
import type { EntityManager } from 'typeorm';
import { keyOf, type OrderRef, refSet } from '../../order/orders.store';
import type { Entry } from './entry';
import { Journal } from './journal';
import { type Operation, uncheckedSince } from './operation';

const OF_THE_ORDER = 'WHERE store_id = wanted.store_id AND order_id = wanted.order_id';

/** To change them, call with the orders locked. */
export async function journalsOf(
  manager: EntityManager,
  refs: OrderRef[],
  now: Instant,
): Promise<Map<string, Journal>> {
  if (refs.length === 0) return new Map();
  const wanted = refSet(refs);
  const rows = await manager.query<
    (OrderRef & { entries: Entry[] | null; operations: Operation[] | null })[]
  >(
    `SELECT wanted.*,
       (SELECT json_agg(entry ORDER BY seq) FROM journal ${OF_THE_ORDER}) AS entries,
       (SELECT json_agg(operation ORDER BY seq) FROM payment_operations ${OF_THE_ORDER}) AS operations
     FROM (SELECT DISTINCT * FROM (${wanted.select}) AS given) AS wanted`,
    wanted.parameters,
  );
  return new Map(rows.map((row) => [keyOf(row), new Journal(now, row.entries ?? [], row.operations ?? [])]));
}

export async function journalOf(manager: EntityManager, ref: OrderRef): Promise<Journal> {
  const now = new Date().toISOString();
  return (await journalsOf(manager, [ref], now)).get(keyOf(ref)) ?? new Journal(now);
}

export async function saveJournals(manager: EntityManager, journals: [OrderRef, Journal][]): Promise<void> {
  const entries = journals.flatMap(([{ store_id, order_id }, { entries: all, storedEntries }]) =>
    all.slice(storedEntries).map((entry, at) => {
      const { id, kind, occurred_at } = entry;
      return {
        store_id,
        order_id,
        seq: storedEntries + at + 1,
        id,
        kind,
        occurred_at,
        entry: JSON.stringify(entry),
      };
    }),
  );
  const place = { store_id: 'text', order_id: 'text', seq: 'int', id: 'uuid', kind: 'text' } as const;
  if (entries.length > 0) {
    const rows = rowSet({ ...place, occurred_at: 'timestamptz', entry: 'json' }, entries);
    await manager.query(`INSERT INTO journal (${rows.names}) ${rows.select}`, rows.parameters);
  }

  const operations = journals.flatMap(([{ store_id, order_id }, journal]) =>
    [...journal.changed].map((operation) => ({
      ...operation,
      store_id,
      order_id,
      seq: journal.operations.indexOf(operation) + 1,
      unchecked_since: uncheckedSince(operation),
      operation: JSON.stringify(operation),
    })),
  );
  if (operations.length === 0) return;
  const lifecycle = {
    state: 'text',
    sent_at: 'timestamptz',
    queries: 'int',
    offered: 'boolean',
    unchecked_since: 'timestamptz',
    operation: 'json',
  } as const;
  const columns = { ...place, provider: 'text', ...lifecycle } as const;
  const rows = rowSet<Pick<(typeof operations)[number], keyof typeof columns>>(columns, operations);
  const replaced = Object.keys(lifecycle).map((name) => `${name} = excluded.${name}`);
  await manager.query(
    `INSERT INTO payment_operations (${rows.names}) ${rows.select}
     ON CONFLICT (store_id, order_id, seq) DO UPDATE SET ${replaced.join()}`,
    rows.parameters,
  );
}
