import type { Money, Order } from '@sanad/contracts';
import { rowSet } from '@sanad/database';
import { type Cause, type FindingUpdate, reviseFindings, type UnitOfWork } from '@sanad/messaging';
import type { GaugeRow } from '@sanad/telemetry';
import type { Day } from '@sanad/time';
import type { EntityManager } from 'typeorm';
import { isSallaMismatch } from '../documents/match-salla';
import { type Unresolved, type UnresolvedKind, WITHOUT_VAT } from '../documents/unresolved';
import type { Period } from './period';

export interface UnresolvedChange {
  order: Order;
  before: Unresolved[];
  after: Unresolved[];
  cause: Cause;
}

export interface UnresolvedView extends Unresolved {
  order_id: string;
  order_reference: string | null;
  order_total: Money | null;
}

/** A store may issue no tax invoices in Salla, or have begun to later. */
const APPLIES = `(kind <> 'salla_invoice_missing' OR day >= (SELECT invoicing_since FROM store_copies WHERE id = unresolved.store_id))`;

const IN_PERIOD = `FROM unresolved WHERE store_id = $1 AND day BETWEEN $2 AND $3 AND ${APPLIES}`;

/** Ends the discrepancy of each mismatch with Salla that is over. `DiscrepancyReporter` raises the new ones. */
export async function saveUnresolved(
  work: UnitOfWork,
  storeId: string,
  changes: UnresolvedChange[],
): Promise<void> {
  const ended = changes.flatMap(({ order, before, after }) =>
    before.flatMap(({ kind }) =>
      after.some((other) => other.kind === kind) ? [] : { order_id: order.id, kind },
    ),
  );
  const standing = changes.flatMap(({ order, after }) =>
    after.map((unresolved) => ({
      ...unresolved,
      order_id: order.id,
      order_reference: order.reference,
      order_total: order.total && JSON.stringify(order.total),
      unreported_since: isSallaMismatch(unresolved.kind) ? work.now : null,
    })),
  );
  if (ended.length > 0) {
    const rows = rowSet({ order_id: 'text', kind: 'text' }, ended, 2);
    await work.manager.query(
      `DELETE FROM unresolved WHERE ctid = ANY (ARRAY(
         SELECT (SELECT ctid FROM unresolved WHERE store_id = $1 AND order_id = ended.order_id AND kind = ended.kind)
         FROM (${rows.select}) AS ended
       ))`,
      [storeId, ...rows.parameters],
    );
  }
  if (standing.length > 0) {
    const changing = {
      day: 'text',
      detail: 'text',
      order_reference: 'text',
      order_total: 'json',
      unreported_since: 'timestamptz',
    } as const;
    const rows = rowSet({ order_id: 'text', kind: 'text', ...changing }, standing, 2);
    await work.manager.query(
      `INSERT INTO unresolved (store_id, ${rows.names}) SELECT $1, * FROM (${rows.select}) AS given
       ON CONFLICT (store_id, order_id, kind) DO UPDATE SET ${Object.keys(changing)
         .map((name) => `${name} = excluded.${name}`)
         .join()}`,
      [storeId, ...rows.parameters],
    );
  }
  const cleared = ended.flatMap(({ order_id, kind }): FindingUpdate | [] =>
    isSallaMismatch(kind) ? { kind, subject: `order:${order_id}`, severity: 'warning', detail: null } : [],
  );
  if (changes[0]) await reviseFindings(work, storeId, cleared, changes[0].cause);
}

export function countUnresolved(
  manager: EntityManager,
  storeId: string,
  { from, to }: Period,
): Promise<{ kind: UnresolvedKind; count: number }[]> {
  return manager.query(`SELECT kind, count(*)::int ${IN_PERIOD} GROUP BY kind`, [storeId, from, to]);
}

/** By kind, day and order. */
export function listUnresolved(
  manager: EntityManager,
  storeId: string,
  { from, to }: Period,
  { kind, after = ['', '', ''], limit }: { kind?: string; after?: string[]; limit: number },
): Promise<UnresolvedView[]> {
  return manager.query(
    `SELECT kind, day, order_id, order_reference, order_total, detail ${IN_PERIOD}
       AND ($4::text IS NULL OR kind = $4) AND (kind, day, order_id) > ($5, $6, $7) ORDER BY kind, day, order_id LIMIT $8`,
    [storeId, from, to, kind, ...after, limit],
  );
}

export async function ordersWithoutVat(
  manager: EntityManager,
  storeId: string,
  { from, to }: Period,
): Promise<{ count: number; order_ids: string[] }> {
  const those = 'FROM unresolved WHERE store_id = $1 AND kind = ANY ($4) AND day BETWEEN $2 AND $3';
  const [row] = await manager.query<[{ count: number; order_ids: string[] }]>(
    `SELECT (SELECT count(*)::int ${those}), ARRAY(SELECT order_id ${those} ORDER BY day, order_id LIMIT 100) AS order_ids`,
    [storeId, from, to, WITHOUT_VAT],
  );
  return row;
}

export function totalsWithoutVat(
  manager: EntityManager,
  storeId: string,
  { from, to }: Period,
): Promise<{ currency: string | null; count: number; total: string | null }[]> {
  return manager.query(
    `SELECT order_total ->> 'currency' AS currency, count(*)::int, sum((order_total ->> 'amount')::numeric) AS total
     ${IN_PERIOD} AND kind = ANY ($4) GROUP BY 1 ORDER BY 1`,
    [storeId, from, to, WITHOUT_VAT],
  );
}

/** An order whose VAT is unknown will be booked in an open month, if ever, so it is listed there. */
export async function carryOrdersWithoutVat(
  manager: EntityManager,
  storeId: string,
  { from, to }: Period,
  day: Day,
): Promise<void> {
  await manager.query(
    'UPDATE unresolved SET day = $4 WHERE store_id = $1 AND day BETWEEN $2 AND $3 AND kind = ANY ($5)',
    [storeId, from, to, day, WITHOUT_VAT],
  );
}

export function unresolvedInOpenMonths(manager: EntityManager): Promise<GaugeRow[]> {
  return manager.query(
    `SELECT store_id AS store, kind, count(*) AS sanad_books_unresolved FROM unresolved
     WHERE (store_id, left(day, 7)) NOT IN (SELECT store_id, month FROM closings) AND ${APPLIES} GROUP BY store_id, kind`,
  );
}

/** A missing document is given `graceMs` to arrive. */
const isDueAfter = (graceMs: number): string =>
  `unreported_since <= now() - CASE WHEN kind LIKE '%missing' THEN interval '${graceMs} milliseconds' ELSE interval '0' END`;

export async function storesWithMismatchesDue(manager: EntityManager, graceMs: number): Promise<string[]> {
  const rows = await manager.query<{ store_id: string }[]>(
    `SELECT DISTINCT store_id FROM unresolved WHERE unreported_since IS NOT NULL AND ${isDueAfter(graceMs)}`,
  );
  return rows.map(({ store_id }) => store_id);
}

/** Marks the next ones as reported, and gives them. Call with the store locked. */
export async function takeMismatchesDue(
  manager: EntityManager,
  storeId: string,
  { graceMs, limit }: { graceMs: number; limit: number },
): Promise<(UnresolvedView & { applies: boolean | null })[]> {
  const [rows] = await manager.query<[(UnresolvedView & { applies: boolean | null })[], number]>(
    `UPDATE unresolved SET unreported_since = NULL WHERE ctid = ANY (ARRAY(
       SELECT ctid FROM unresolved WHERE store_id = $1 AND unreported_since IS NOT NULL AND ${isDueAfter(graceMs)} LIMIT ${limit}
     )) RETURNING kind, order_id, detail, ${APPLIES} AS applies`,
    [storeId],
  );
  return rows;
}
