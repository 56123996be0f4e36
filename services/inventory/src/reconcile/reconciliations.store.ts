import { type EntityManager, IsNull } from 'typeorm';
import { v7 as uuidv7 } from 'uuid';
import type { StoreScope } from '../common/table.store';
import type { Place } from '../ledger/balance';
import { DELTAS } from '../ledger/ledger.store';
import { Reconciliation } from './reconciliation.entity';

export interface Break extends Place {
  /** The movement at fault, if it is one. */
  seq: number | null;
  check: 'sum' | 'chain' | 'reserved';
  detail: string;
}

const FIGURES = Object.entries(DELTAS);

/**
 * In a whole chain, each movement starts where the one before it ended. So if both ends of every movement are hashed
 * with their places, all cancel but the first start and the last end. That needs no sort, where following the chain
 * does; only a balance that fails it is followed.
 */
const linkOf = (quantity: string, seq: string): string => `hashint8extended(${quantity}, ${seq})`;

const TALLY = `
  CREATE TEMPORARY TABLE tally ON COMMIT DROP AS
  SELECT item, location, balance.version IS NULL AS has_no_balance,
    ${FIGURES.map(([figure]) => `coalesce(balance.${figure}, 0) AS ${figure}, coalesce(sums.${figure}, 0) AS ${figure}_sum`).join()},
    coalesce(last_seq, 0) AS last_seq, coalesce(movements, 0) AS movements, coalesce(holders.quantity, 0) AS holders,
    coalesce(links, 0) = ${linkOf('0', '0')} # ${linkOf('coalesce(sums.on_hand, 0)::bigint', 'coalesce(movements, 0)')} AS is_chained
  FROM (SELECT * FROM balances WHERE store_id = $1) AS balance
  FULL JOIN (
    SELECT item, location, count(*) AS movements, ${FIGURES.map(([figure, delta]) => `sum(${delta}) AS ${figure}`).join()},
      bit_xor(${linkOf('quantity_after - delta', 'seq - 1')} # ${linkOf('quantity_after', 'seq')}) AS links
    FROM movements WHERE store_id = $1 GROUP BY item, location
  ) AS sums USING (item, location)
  FULL JOIN (
    SELECT item, location, sum(quantity) AS quantity FROM holds WHERE store_id = $1 GROUP BY item, location
  ) AS holders USING (item, location)`;

const BREAKS = `
  SELECT item, location, NULL::bigint AS seq, 'sum' AS "check",
    format('%s is %s, and its deltas add up to %s', figure, stored, summed) AS detail
  FROM tally, LATERAL (VALUES ${FIGURES.map(([figure]) => `('${figure}', ${figure}, ${figure}_sum)`).join()})
    AS figures (figure, stored, summed)
  WHERE stored <> summed
  UNION ALL
  SELECT item, location, NULL, 'chain', CASE WHEN has_no_balance THEN 'It has movements, and no balance'
    ELSE format('The balance has made %s movements, and the ledger has %s', last_seq, movements) END
  FROM tally WHERE last_seq <> movements
  UNION ALL
  SELECT item, location, NULL, 'reserved', format('held is %s, and its orders and reservations hold %s', held, holders)
  FROM tally WHERE held <> holders
  UNION ALL
  SELECT item, location, seq, 'chain', CASE WHEN seq <> seq_before + 1 THEN format('It follows movement %s', seq_before)
    ELSE format('quantity_after is %s, and %s with a delta of %s is %s', quantity_after, before, delta, before + delta) END
  FROM tally, LATERAL (
    SELECT seq, delta, quantity_after, lag(seq, 1, 0::bigint) OVER chain AS seq_before,
      lag(quantity_after, 1, 0::bigint) OVER chain AS before
    FROM movements WHERE store_id = $1 AND item = tally.item AND location = tally.location WINDOW chain AS (ORDER BY seq)
  ) AS followed
  WHERE NOT is_chained AND (seq <> seq_before + 1 OR quantity_after <> before + delta)`;

/** Call in a transaction with one snapshot. It locks no balance, and the breaks never leave the database. */
export async function findBreaks(
  { manager, storeId }: StoreScope,
  reconciliationId: string,
): Promise<{ balances: number; movements: number; breaks: number }> {
  await manager.query('SET LOCAL statement_timeout = 0; SET LOCAL jit = off');
  await manager.query(TALLY, [storeId]);
  const [totals] = await manager.query<[{ balances: number; movements: number; breaks: number }]>(
    `WITH found AS (
       INSERT INTO ledger_breaks (reconciliation_id, number, item, location, seq, "check", detail)
       SELECT $2, row_number() OVER (ORDER BY item, location, seq NULLS FIRST, detail), * FROM (${BREAKS}) AS breaks
       RETURNING 1
     )
     SELECT count(*)::int AS balances, coalesce(sum(movements), 0)::float8 AS movements,
       (SELECT count(*)::int FROM found) AS breaks FROM tally`,
    [storeId, reconciliationId],
  );
  return totals;
}

export async function requestReconciliation({ manager, storeId }: StoreScope): Promise<Reconciliation> {
  const id = uuidv7();
  await manager.insert(Reconciliation, { id, store_id: storeId });
  return manager.findOneByOrFail(Reconciliation, { id });
}

/** Must be the first statement of its transaction, whose snapshot it takes. Null if another instance has it. */
export async function claimReconciliation(
  manager: EntityManager,
  id: string,
): Promise<Reconciliation | null> {
  await manager.query('SET TRANSACTION ISOLATION LEVEL REPEATABLE READ');
  return manager.findOne(Reconciliation, {
    where: { id, finished_at: IsNull() },
    lock: { mode: 'pessimistic_write', onLocked: 'skip_locked' },
  });
}

export function listBreaks(manager: EntityManager, id: string, after: string, limit: number) {
  return manager.query<(Break & { number: number })[]>(
    `SELECT number::float8, item, location, seq::float8, "check", detail FROM ledger_breaks
     WHERE reconciliation_id = $1 AND number > $2 ORDER BY ledger_breaks.number LIMIT ${limit}`,
    [id, after],
  );
}
