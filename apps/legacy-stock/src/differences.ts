import type { Dialect, Row } from './dialect';
import { type Ledger, quoted } from './ledger';

/** A key's values as text, in the order of its columns. */
export type Key = Row;

/** A row, or the movements of a deleted one, that the ledger does not account for. */
export interface Difference {
  key: Key;
  isGone: boolean;
  quantity: string | null;
  sum: string;
  /** The last movement's `quantity_after`, or null if there is no movement. */
  lastAfter: string | null;
  /** The quantity less the sum. A NULL quantity, or a deleted row, counts as zero. */
  gap: string;
}

export const isZero = (decimal: string): boolean => /^-?0*\.?0*$/.test(decimal);

/** A condition that holds for these keys, in the user's table or in the movements. */
export function among(dialect: Dialect, ledger: Ledger, side: 'theirs' | 'ours', keys: Key[]): string {
  const { key: parts } = quoted(ledger, dialect.id);
  const [only] = parts;
  if (only && parts.length === 1)
    return `${only[side]} IN (${keys.map(([value]) => dialect.keyLiteral(only.column, value ?? '')).join(', ')})`;
  const equals = (key: Key): string =>
    parts.map((part, n) => `${part[side]} = ${dialect.keyLiteral(part.column, key[n] ?? '')}`).join(' AND ');
  return `(${keys.map(equals).join(' OR ')})`;
}

/**
 * Every difference, or only those of some keys, for `readDifference`. The second half finds rows with no movement,
 * which took MariaDB nearly four times as long with NOT EXISTS.
 */
export function differencesSql(dialect: Dialect, ledger: Ledger, keys?: Key[]): string {
  const { table, movements, quantity, key } = quoted(ledger, dialect.id);
  const each = (format: (part: (typeof key)[number]) => string, separator = ', '): string =>
    key.map(format).join(separator);
  const only = (side: 'theirs' | 'ours'): string => (keys ? among(dialect, ledger, side, keys) : 'TRUE');
  return `
    SELECT CASE WHEN ${each(({ theirs }) => `${theirs} IS NULL`, ' AND ')} THEN 1 ELSE 0 END AS is_gone,
      t.${quantity} AS quantity, s.total, m.quantity_after, COALESCE(t.${quantity}, 0) - s.total AS gap,
      ${each(({ column, ours }) => `${dialect.keyAsText(column, `s.${ours}`)} AS ${ours}`)}
    FROM (
      SELECT ${each(({ ours }) => ours)}, SUM(delta) AS total, MAX(id) AS last_id
      FROM ${movements} WHERE ${only('ours')} GROUP BY ${each(({ ours }) => ours)}
    ) s
    LEFT JOIN ${movements} m ON ${each(({ ours }) => `m.${ours} = s.${ours}`, ' AND ')} AND m.id = s.last_id
    LEFT JOIN ${table} t ON ${each(({ theirs, ours }) => `${theirs} = s.${ours}`, ' AND ')}
    WHERE COALESCE(t.${quantity}, 0) <> s.total OR m.quantity_after <> s.total
    UNION ALL
    SELECT 0, t.${quantity}, 0, NULL, t.${quantity}, ${each(({ column, theirs }) => dialect.keyAsText(column, theirs))}
    FROM ${table} t
    LEFT JOIN ${movements} m ON ${each(({ theirs, ours }) => `m.${ours} = ${theirs}`, ' AND ')}
    WHERE ${only('theirs')} AND t.${quantity} <> 0 AND ${each(({ ours }) => `m.${ours} IS NULL`, ' AND ')}`;
}

export function readDifference([
  isGone,
  quantity = null,
  sum,
  lastAfter = null,
  gap,
  ...key
]: Row): Difference {
  return { key, isGone: isGone === '1', quantity, sum: sum ?? '0', lastAfter, gap: gap ?? '0' };
}

/** The differences that an anchor would close. A wrong `quantity_after` beside a right sum is not one. */
export const unanchored = (rows: Row[]): Difference[] =>
  rows.map(readDifference).filter(({ gap }) => !isZero(gap));
