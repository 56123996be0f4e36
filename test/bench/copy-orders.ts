import type { Pool } from 'pg';

/** The columns that differ in a copy, as SQL that can use `copy`. The first names the order. */
export type Copied = Record<string, string>;

/** Adds a copy of each row of these orders for each number from `from` to `to`, one number after the other. */
export async function copyRows(
  pool: Pool,
  table: string,
  changes: Copied,
  orderIds: string[],
  [from, to]: [number, number],
): Promise<void> {
  const [named = ''] = Object.keys(changes);
  const { rows } = await pool.query<{ name: string }>(
    `SELECT attname AS name FROM pg_attribute WHERE attrelid = $1::regclass AND attnum > 0 AND NOT attisdropped AND attidentity = ''`,
    [table],
  );
  await pool.query(
    `WITH originals AS MATERIALIZED (SELECT * FROM ${table} WHERE ${named} = ANY ($1))
     INSERT INTO ${table} (${rows.map(({ name }) => `"${name}"`).join()})
     SELECT copied.* FROM generate_series($2::int, $3::int) AS copy, LATERAL (
       SELECT ${rows.map(({ name }) => changes[name] ?? `"${name}"`).join()} FROM originals OFFSET 0
     ) AS copied`,
    [orderIds, from, to],
  );
}
