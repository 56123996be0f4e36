import { eventually } from '@sanad/testing';
import { setTimeout } from 'node:timers/promises';
import { SERVICES } from './deployment';

/** By table: the rows that are no effect of a request. Nor are `due_at`, `review_at` and `rematch_after`, which only schedule work. */
const NO_EFFECT = {
  leases: 'true',
  // It counts reads of Salla.
  budgets: 'true',
  // The audit trail lists all that was said about an order, even if it changed nothing.
  order_audit: `changes::text = '{}'`,
};

/** By table: the rows that stand for work which is about to be done. */
const PENDING = {
  outbox: 'true',
  reads: 'due_at <= now()',
  remote_writes: 'due_at <= now()',
};

/** The tables whose `id` is the store's. */
const STORE_TABLES = ['stores', 'store_copies', 'erased_stores'];

/** From the catalog, so that a new table is covered: each one, with the condition that finds a store's rows in it. */
const TABLES = `
  WITH owned AS (
    SELECT table_name::text AS name, column_name::text AS store FROM information_schema.columns
    WHERE table_schema = 'public' AND (column_name IN ('store_id', 'storeid') OR column_name = 'id' AND table_name = ANY ($1))
  )
  SELECT name, format('%I = $1', store) AS condition FROM owned
  UNION ALL
  SELECT conrelid::regclass::text, format('%I IN (SELECT %I FROM %I WHERE %I = $1)', child.attname, parent.attname, name, store)
  FROM pg_constraint JOIN owned ON name = confrelid::regclass::text
    JOIN pg_attribute AS child ON (child.attrelid, child.attnum) = (conrelid, conkey[1])
    JOIN pg_attribute AS parent ON (parent.attrelid, parent.attnum) = (confrelid, confkey[1])
  WHERE contype = 'f' AND conrelid::regclass::text NOT IN (SELECT name FROM owned)`;

const EVENTS = `
  SELECT concat_ws(' ', 'event', topic, position, headers ->> 'ce_type') AS fact,
    EXISTS (SELECT FROM offsets WHERE offsets.topic = log.topic AND offsets.position < log.position) AS is_pending
  FROM log WHERE headers ->> 'ce_storeid' = $1`;

/** Measures what a request does to one store: its rows in every database, its events, and its writes to Salla. */
export class Effects {
  private constructor(
    private readonly world,
    private readonly queries,
  ) {}

  static async in(world) {
    const queries = new Map();
    for (const service of SERVICES) {
      const tables = await world.sanad.sql(service, TABLES, [STORE_TABLES]);
      const selects = tables.map(
        ({ name, condition }) => `
          SELECT '${service}.${name} ' || (to_jsonb(stored) - 'due_at' - 'review_at' - 'rematch_after')::text AS fact, ${PENDING[name] ?? 'false'} AS is_pending
          FROM ${name} AS stored WHERE ${condition} AND NOT (${NO_EFFECT[name] ?? 'false'})`,
      );
      // Named, so that each connection plans it once.
      queries.set(service, { name: 'effects', text: selects.join(' UNION ALL ') });
    }
    return new Effects(world, queries);
  }

  /** The bus is read last, so that an event on its way there from an outbox is seen in one of the two. */
  private async read(storeId) {
    const { sanad } = this.world;
    const stored = await Promise.all(
      [...this.queries].map(([service, query]) => sanad.sql(service, query, [storeId])),
    );
    const rows = [...stored.flat(), ...(await sanad.sql('bus', EVENTS, [storeId]))];
    const writes = this.world
      .callsOf({ id: storeId })
      .filter(({ method }) => method !== 'GET')
      .map(({ method, path }, at) => `Salla ${at} ${method} ${path}`);
    return {
      facts: new Set([...rows.map(({ fact }) => fact), ...writes]),
      pending: rows.filter(({ is_pending }) => is_pending).map(({ fact }) => fact),
    };
  }

  /** The store's facts, once nothing is due or on its way, and they have stopped changing. */
  settled(storeId) {
    let last = { facts: new Set(), pending: [] };
    return eventually(async () => {
      await setTimeout(100);
      const before = last;
      last = await this.read(storeId);
      // A read is not one instant, so the first of the two must have found nothing pending either.
      expect([...before.pending, ...last.pending, ...changesBetween(before.facts, last.facts)]).toEqual([]);
      return last.facts;
    });
  }

  /** Whatever `act` adds, changes or removes. Work that it leaves for later shows as the row or event that asks for it. */
  async of(storeId, act, triesLeft = 2) {
    const before = await this.settled(storeId);
    await act();
    const changes = changesBetween(before, (await this.read(storeId)).facts);
    // Background work updates rows too. If no table has grown or shrunk, the update is `act`'s only if it recurs.
    return triesLeft > 0 && onlyUpdates(changes) ? this.of(storeId, act, triesLeft - 1) : changes;
  }
}

const changesBetween = (before, after) => [
  ...[...before].filter((fact) => !after.has(fact)).map((fact) => `- ${fact}`),
  ...[...after].filter((fact) => !before.has(fact)).map((fact) => `+ ${fact}`),
];

function onlyUpdates(changes) {
  const tablesWith = (sign) =>
    changes.filter((change) => change[0] === sign).map((change) => change.split(' ')[1]);
  return changes.length > 0 && tablesWith('-').sort().join() === tablesWith('+').sort().join();
}
