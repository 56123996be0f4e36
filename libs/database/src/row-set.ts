type ColumnType = 'text' | 'uuid' | 'int' | 'bigint' | 'boolean' | 'timestamptz' | 'json' | 'bytea';
type Cell = string | number | boolean | Buffer | null | undefined;

export type Columns<Row> = { [Name in keyof Row]-?: ColumnType };

export interface RowSet {
  /** The column names, quoted and in order. */
  names: string;
  /** A query that yields the rows in the order given, and ends in its FROM clause. */
  select: string;
  parameters: Buffer[];
}

const TEXT_OID = 25;
const BYTEA_OID = 17;

/** Any number of rows as one parameter per column, for set-wise SQL. A `json` cell is JSON text. */
export function rowSet<Row extends { [Name in keyof Row]: Cell }>(
  columns: Columns<Row>,
  rows: readonly Row[],
  firstParameter = 1,
): RowSet {
  const entries = Object.entries(columns) as [keyof Row & string, ColumnType][];
  const names = entries.map(([name]) => `"${name}"`).join(', ');
  const casts = entries.map(([name, type]) => `"${name}"::${type}`).join(', ');
  const arrays = entries.map(
    ([, type], i) => `$${firstParameter + i}::${type === 'bytea' ? 'bytea' : 'text'}[]`,
  );
  return {
    names,
    select: `SELECT ${casts} FROM unnest(${arrays.join(', ')}) AS given (${names})`,
    parameters: entries.map(([name, type]) =>
      binaryArray(
        rows.map((row) => row[name]),
        type === 'bytea' ? BYTEA_OID : TEXT_OID,
      ),
    ),
  };
}

/**
 * PostgreSQL's binary form of an array, which pg passes on as it is. pg's own form spells bytes in hex
 * and escapes every quote of a JSON text, and the server has to undo both.
 */
function binaryArray(cells: Cell[], elementOid: number): Buffer {
  const values = cells.map((cell) =>
    typeof cell === 'number' || typeof cell === 'boolean' ? String(cell) : (cell ?? null),
  );
  const header = [1, 1, elementOid, values.length, 1]; // dimensions, may hold nulls, type, length, first index
  let size = 4 * (header.length + values.length);
  for (const value of values) size += value === null ? 0 : Buffer.byteLength(value);

  const array = Buffer.allocUnsafe(size);
  let at = 0;
  for (const word of header) at = array.writeInt32BE(word, at);
  for (const value of values) {
    const start = at + 4;
    const length =
      value === null ? -1 : typeof value === 'string' ? array.write(value, start) : value.copy(array, start);
    array.writeInt32BE(length, at);
    at = start + Math.max(length, 0);
  }
  return array;
}
