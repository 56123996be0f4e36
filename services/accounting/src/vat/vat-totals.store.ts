import { rowSet } from '@sanad/database';
import type { Day } from '@sanad/time';
import type { EntityManager } from 'typeorm';
import type { Period } from '../entries/period';
import { SUMS, type VatTotal } from './vat-totals';

const KEY = 'currency, rate, category, is_adjustment';

/** Call with the store locked. */
export async function addVatTotals(
  manager: EntityManager,
  storeId: string,
  totals: (VatTotal & { date: Day })[],
): Promise<void> {
  if (totals.length === 0) return;
  const rows = rowSet(
    {
      ...({
        date: 'text',
        currency: 'text',
        rate: 'text',
        category: 'text',
        is_adjustment: 'boolean',
      } as const),
      ...({
        documents: 'bigint',
        net: 'bigint',
        vat: 'bigint',
        net_sar: 'bigint',
        vat_sar: 'bigint',
        unconverted: 'bigint',
      } as const),
    },
    totals,
    2,
  );
  await manager.query(
    `INSERT INTO vat_totals AS stored (store_id, ${rows.names}) SELECT $1, * FROM (${rows.select}) AS given
     ON CONFLICT (store_id, date, ${KEY}) DO UPDATE SET ${SUMS.map((name) => `${name} = stored.${name} + excluded.${name}`).join()}`,
    [storeId, ...rows.parameters],
  );
}

export function readVatTotals(
  manager: EntityManager,
  storeId: string,
  { from, to }: Period,
): Promise<VatTotal[]> {
  return manager.query(
    `SELECT ${KEY}, ${SUMS.map((name) => `sum(${name})::float8 AS ${name}`).join()}
     FROM vat_totals WHERE store_id = $1 AND date BETWEEN $2 AND $3 GROUP BY ${KEY}`,
    [storeId, from, to],
  );
}
