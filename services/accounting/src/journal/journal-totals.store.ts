import { rowSet } from '@sanad/database';
import type { EntityManager } from 'typeorm';
import { DOCUMENT_TYPES, SETTLEMENT_TYPES } from '../entries/entries.store';
import type { Period } from '../entries/period';
import type { JournalTotal } from './journal-totals';

const KEY = 'date, type, currency, is_converted, account, vat_rate';

const COLUMNS = {
  date: 'text',
  type: 'text',
  currency: 'text',
  is_converted: 'boolean',
  account: 'text',
  vat_rate: 'text',
  minor: 'bigint',
  sar: 'bigint',
} as const;

/** Call with the store locked. */
export async function addJournalTotals(
  manager: EntityManager,
  storeId: string,
  totals: JournalTotal[],
): Promise<void> {
  if (totals.length === 0) return;
  const rows = rowSet(COLUMNS, totals, 2);
  await manager.query(
    `INSERT INTO journal_totals AS stored (store_id, ${rows.names}) SELECT $1, * FROM (${rows.select}) AS given
     ON CONFLICT (store_id, ${KEY}) DO UPDATE SET minor = stored.minor + excluded.minor, sar = stored.sar + excluded.sar`,
    [storeId, ...rows.parameters],
  );
}

/** By day and type, with debits first. */
export function readJournalTotals(
  manager: EntityManager,
  storeId: string,
  { from, to }: Period,
  leftOut: JournalTotal[],
): Promise<JournalTotal[]> {
  const rows = rowSet(COLUMNS, leftOut, 5);
  return manager.query(
    `SELECT ${KEY}, sum(minor)::float8 AS minor, sum(sar)::float8 AS sar FROM (
       SELECT ${KEY}, minor, sar FROM journal_totals WHERE store_id = $1 AND date BETWEEN $2 AND $3
       UNION ALL SELECT ${KEY}, -minor, -sar FROM (${rows.select}) AS given
     ) AS totals GROUP BY ${KEY} HAVING sum(minor) <> 0 OR sum(sar) <> 0
     ORDER BY date, array_position($4, type), currency, is_converted DESC, sum(minor) < 0, account, vat_rate`,
    [storeId, from, to, [...DOCUMENT_TYPES, ...SETTLEMENT_TYPES], ...rows.parameters],
  );
}
