import { queryFirst, rowSet } from '@sanad/database';
import { UuidPath } from '@sanad/http';
import type { Job } from '@sanad/jobs';
import { BATCH_RECORDS } from '@sanad/messaging';
import { hash } from 'node:crypto';
import type { EntityManager } from 'typeorm';
import { v7 as uuidv7 } from 'uuid';
import { searchKey } from '../../order/references.store';
import { type CodRow, IS_OWED, ORDER_PARCELS, OUTSTANDING, SELECT_COD } from './cod.store';
import type { Line, Outcome } from './match-line';

interface Given {
  lines: { waybill: string; amount: string; currency?: string; row?: number; delivered?: boolean }[];
  name?: string;
  reference?: string;
  actor?: string;
}

/** The same lines in any order are the same statement, unless its reference differs. Then only those that matched no cash order are tried again. */
export async function importStatement(
  manager: EntityManager,
  store: string,
  given: Given,
): Promise<{ statement: Statement; is_repeat: boolean }> {
  const lines = given.lines.map(({ waybill, amount, currency = null, row, delivered = true }, at) => {
    // Without spare zeros, so that 0129.50 and 129.5 give the same digest.
    const plain = amount.replace(/^0+(?=\d)/, '').replace(/\.0*$|(\.\d*[1-9])0+$/, '$1');
    return {
      seq: at + 1,
      row: row ?? at + 1,
      waybill,
      key: searchKey(waybill),
      amount: plain,
      currency,
      delivered,
    };
  });
  const digest = hash(
    'sha256',
    lines
      .map(
        ({ key, amount, currency, delivered }) =>
          `${key} ${amount} ${currency ?? 'SAR'}${delivered ? '' : ' undelivered'}`,
      )
      .sort()
      .concat(given.reference === undefined ? [] : `reference ${searchKey(given.reference)}`)
      .join('\n'),
  );
  const id = uuidv7();
  const [statement] = await manager.query<[Statement]>(
    `INSERT INTO cod_statements (id, store_id, digest, name, actor) VALUES ($1, $2, $3, $4, $5)
     ON CONFLICT (store_id, digest) DO UPDATE SET digest = $3 RETURNING *`,
    [id, store, digest, given.name, given.actor ?? 'api'],
  );
  const is_repeat = statement.id !== id;
  if (is_repeat) {
    const again = `UPDATE cod_lines SET outcome = NULL WHERE statement_id = $1 AND outcome IN ('unknown', 'ambiguous', 'not_cod', 'wrong_parcel')`;
    await manager.query(again, [statement.id]);
  } else {
    const rows = rowSet(
      {
        seq: 'int',
        row: 'int',
        waybill: 'text',
        key: 'text',
        amount: 'text',
        currency: 'text',
        delivered: 'boolean',
      },
      lines,
      2,
    );
    await manager.query(
      `INSERT INTO cod_lines (statement_id, ${rows.names}) SELECT $1, * FROM (${rows.select}) AS lines`,
      [id, ...rows.parameters],
    );
  }
  return { statement, is_repeat };
}

export interface Statement {
  id: string;
  store_id: string;
  name: string | null;
  actor: string;
  imported_at: Date;
}

interface Waybill {
  order_id: string;
  /** Null if no shipment has it. */
  is_return: boolean | null;
}

/** Those of the earlier statements that this one repeats whole, including a line that was paid in full. */
export async function reissuedBy(
  manager: EntityManager,
  { id }: Statement,
  earlier: string[],
): Promise<string[]> {
  const others = [...new Set(earlier)].filter((other) => other !== id);
  if (others.length === 0) return [];
  const rows = await manager.query<{ statement_id: string }[]>(
    `SELECT statement_id FROM cod_lines
     LEFT JOIN (SELECT DISTINCT key, amount, true AS is_repeated FROM cod_lines WHERE statement_id = $1) AS later USING (key, amount)
     WHERE statement_id = ANY ($2) GROUP BY statement_id
     HAVING bool_and(is_repeated IS NOT NULL) AND bool_or(outcome = 'matched')`,
    [id, others],
  );
  return rows.map(({ statement_id }) => statement_id);
}

export async function saveLineOutcomes(
  manager: EntityManager,
  statementId: string,
  lines: {
    seq: number;
    order_id: string | null;
    outcome: string | undefined;
    expected: string | undefined;
  }[],
): Promise<void> {
  const rows = rowSet({ seq: 'int', order_id: 'text', outcome: 'text', expected: 'text' }, lines, 2);
  await manager.query(
    `UPDATE cod_lines SET order_id = v.order_id, outcome = v.outcome, expected = v.expected FROM (${rows.select}) AS v
     WHERE statement_id = $1 AND cod_lines.seq = v.seq`,
    [statementId, ...rows.parameters],
  );
}

export const findUnmatchedLines = (
  manager: EntityManager,
  job: Job,
): Promise<{ store_id: string; statement_id: string; seq: number }[]> =>
  manager.query(
    `SELECT store_id, statement_id, seq FROM cod_lines JOIN cod_statements ON id = statement_id
       WHERE outcome IS NULL AND ${job.notWaiting('store_id', `'statement:' || statement_id || ':line:' || seq`)}
       ORDER BY statement_id, seq LIMIT ${BATCH_RECORDS}`,
  );

export const tryLockStatement = (manager: EntityManager, id: string): Promise<Statement | undefined> =>
  queryFirst(manager, 'SELECT * FROM cod_statements WHERE id = $1 FOR NO KEY UPDATE SKIP LOCKED', [id]);

export const findLinesWithWaybills = (
  manager: EntityManager,
  statementId: string,
  storeId: string,
  seqs: number[],
): Promise<(Line & { waybills: Waybill[] })[]> =>
  manager.query(
    `SELECT *, ARRAY(
         SELECT json_build_object('order_id', order_id, 'is_return', (
           SELECT parcel ->> 'direction' = 'return' FROM parcels
           WHERE (store_id, order_id, id) = ($2, named.order_id, named.subject_id)
         )) FROM outside_references AS named WHERE store_id = $2 AND key = cod_lines.key AND type = 'waybill'
       ) AS waybills FROM cod_lines WHERE statement_id = $1 AND outcome IS NULL AND seq = ANY ($3) ORDER BY seq`,
    [statementId, storeId, seqs],
  );

export const findUnmatchedLine = (manager: EntityManager, statementId: string): Promise<unknown[]> =>
  manager.query('SELECT FROM cod_lines WHERE statement_id = $1 AND outcome IS NULL LIMIT 1', [statementId]);

export const settleShortLines = (
  manager: EntityManager,
  statementId: string,
  storeId: string,
): Promise<unknown> =>
  manager.query(
    `UPDATE cod_lines SET outcome = CASE WHEN ${OUTSTANDING} = 0 THEN 'matched' ELSE 'over' END FROM orders
       WHERE statement_id = $1 AND outcome = 'short' AND orders.store_id = $2 AND orders.id = order_id AND cod = 'remitted'`,
    [statementId, storeId],
  );

export const sumByOutcome = (
  manager: EntityManager,
  statementId: string,
): Promise<{ outcome: Outcome | null; lines: number; amount: string }[]> =>
  manager.query(
    `SELECT outcome, count(*)::int AS lines, (sum(amount::numeric) + 0.00)::text AS amount FROM cod_lines
     WHERE statement_id = $1 GROUP BY outcome ORDER BY outcome`,
    [statementId],
  );

export const listStatements = (
  manager: EntityManager,
  storeId: string,
  before: string | null,
  limit: number,
): Promise<Omit<Statement, 'store_id'>[]> =>
  manager.query(
    `SELECT id, name, actor, imported_at FROM cod_statements WHERE store_id = $1 AND ($2::uuid IS NULL OR id < $2)
       ORDER BY id DESC LIMIT $3`,
    [storeId, before, limit + 1],
  );

export const listStatementLines = (
  manager: EntityManager,
  statementId: string,
  outcome: Outcome | undefined,
  after: string | number,
  limit: number,
): Promise<Line[]> =>
  manager.query(
    'SELECT * FROM cod_lines WHERE statement_id = $1 AND ($2::text IS NULL OR outcome = $2) AND seq > $3 ORDER BY seq LIMIT $4',
    [statementId, outcome, after, limit + 1],
  );

export const listMissingOrders = (
  manager: EntityManager,
  path: UuidPath,
  after: [string | Date, string],
  limit: number,
): Promise<CodRow[]> =>
  manager.query(
    `WITH listed AS MATERIALIZED (
         SELECT orders.id, collected_at, parcel ->> 'carrier_name' AS carrier FROM cod_lines
         JOIN orders ON orders.store_id = $1 AND orders.id = cod_lines.order_id JOIN parcels ON ${ORDER_PARCELS}
         WHERE statement_id = $2
       ), covered AS MATERIALIZED (SELECT carrier, max(collected_at) AS through FROM listed GROUP BY carrier)
       ${SELECT_COD} WHERE store_id = $1 AND ${IS_OWED} AND (snapshot #>> '{payments,cod,remitted,amount}')::numeric = 0
         AND id NOT IN (SELECT id FROM listed) AND (listed_at, id) > ($3, $4) AND EXISTS (
           SELECT FROM parcels JOIN covered ON carrier = parcel ->> 'carrier_name' WHERE ${ORDER_PARCELS} AND orders.collected_at <= through
         )
       ORDER BY listed_at, id LIMIT $5`,
    [path.store, path.id, ...after, limit + 1],
  );

export const findStatement = (
  manager: EntityManager,
  storeId: string,
  id: string,
): Promise<Statement | undefined> =>
  queryFirst(manager, 'SELECT * FROM cod_statements WHERE store_id = $1 AND id = $2', [storeId, id]);
