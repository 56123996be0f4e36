import { escapeIdentifier as id, escapeLiteral as text } from 'pg';
import type { Column, Connection, Row, Table, TableName } from '../dialect';

const OBSTACLES: Partial<Record<string, string>> = {
  v: 'it is a view. Adopt the table under it',
  m: 'it is a materialized view. Adopt the table under it',
  f: "it is a foreign table, which is outside this database's transactions",
  unlogged: 'it is unlogged, so a crash would empty it and leave its movements',
  inherited: 'other tables inherit from it, and its key is not unique across them',
};

const INTEGERS = ['smallint', 'integer', 'bigint'];
const FLOATS = ['real', 'double precision'];

export async function tablesCalled(connection: Connection, wanted: string): Promise<TableName[]> {
  const rows = await connection.query(`
    SELECT nspname, relname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
    WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND (
      lower(relname::text) = lower(${text(wanted)} COLLATE "C") AND pg_table_is_visible(c.oid)
      OR lower(nspname || '.' || relname) = lower(${text(wanted)} COLLATE "C"))`);
  return rows.map(([schema, name]) => ({ schema: schema ?? '', name: name ?? '' }));
}

function columnOf([name, type, collation, base, generated]: Row): Column {
  const isInteger = INTEGERS.includes(base ?? '');
  const isFloat = FLOATS.includes(base ?? '');
  return {
    name: name ?? '',
    type: `${type ?? ''}${collation ? ` COLLATE ${collation}` : ''}`,
    // Any integer that a caller passes widens to bigint, but none narrows.
    argumentType: isFloat ? null : isInteger ? 'bigint' : (base ?? null),
    kind: isInteger || base === 'numeric' ? 'exact' : isFloat ? 'float' : 'other',
    // The ledger's NUMERIC holds anything, and the door asks the column's own type what fits.
    precision: null,
    scale: null,
    isGenerated: generated === 't',
  };
}

export async function describe(connection: Connection, { schema, name }: TableName): Promise<Table> {
  const oid = `${text(`${id(schema)}.${id(name)}`)}::regclass`;
  const [[kind] = []] = await connection.query(`
    SELECT CASE
      WHEN relpersistence = 'u' THEN 'unlogged'
      WHEN relkind = 'r' AND EXISTS (SELECT FROM pg_inherits WHERE inhparent = c.oid) THEN 'inherited'
      ELSE relkind::text END
    FROM pg_class c WHERE oid = ${oid}`);
  const columns = await connection.query(`
    SELECT attname, format_type(atttypid, atttypmod),
      CASE WHEN attcollation <> typcollation THEN attcollation::regcollation END,
      format_type(CASE WHEN typtype = 'd' THEN typbasetype ELSE atttypid END, NULL),
      attgenerated <> '' OR attidentity = 'a'
    FROM pg_attribute JOIN pg_type t ON t.oid = atttypid
    WHERE attrelid = ${oid} AND attnum > 0 AND NOT attisdropped ORDER BY attnum`);
  const keys = await connection.query(`
    SELECT indisprimary, (
      SELECT json_agg(attname ORDER BY place)
      FROM unnest(indkey) WITH ORDINALITY k (number, place)
      JOIN pg_attribute ON attrelid = indrelid AND attnum = number WHERE place <= indnkeyatts)
    FROM pg_index
    WHERE indrelid = ${oid} AND indisunique AND indisvalid AND indpred IS NULL AND indexprs IS NULL`);
  const triggers = await connection.query(
    `SELECT tgname FROM pg_trigger WHERE tgrelid = ${oid} AND NOT tgisinternal ORDER BY tgname`,
  );
  return {
    schema,
    name,
    obstacle: OBSTACLES[kind ?? ''] ?? null,
    columns: columns.map(columnOf),
    uniqueKeys: keys.map(([isPrimary, names]) => ({
      isPrimary: isPrimary === 't',
      columns: JSON.parse(names ?? '[]') as string[],
    })),
    triggers: triggers.map(([trigger]) => trigger ?? ''),
  };
}

/** A trigger's function is left out: it has the trigger's name, and guards nothing by itself. */
export function objectsIn(connection: Connection, schema: string): Promise<Row[]> {
  const oid = `${text(id(schema))}::regnamespace`;
  return connection.query(`
    SELECT relname, obj_description(oid, 'pg_class') FROM pg_class WHERE relnamespace = ${oid}
    UNION ALL SELECT proname, NULL FROM pg_proc WHERE pronamespace = ${oid} AND prorettype <> 'trigger'::regtype
    UNION ALL SELECT tgname, NULL FROM pg_trigger JOIN pg_class c ON c.oid = tgrelid WHERE relnamespace = ${oid}`);
}
