import type { Dialect, Row } from './dialect';
import { isZero, type Key } from './differences';
import { type Ledger, quoted } from './ledger';

export interface BrokenLink {
  key: Key;
  movementId: string;
  /** The movement's `quantity_after` less its delta, and what the movement before it left. */
  startsFrom: string;
  previousAfter: string;
}

const KEY_AT = 4;

/**
 * Each row's movements, newest first, straight off the primary key. With LAG() instead, a million took MariaDB 24 times
 * as long as their sum. The key is the row's own, since a collation may let its movements spell it in several ways.
 */
export function chainSql(dialect: Dialect, ledger: Ledger): string {
  const { table, movements, key } = quoted(ledger, dialect.id);
  return `
    SELECT m.id, m.quantity_after - m.delta, m.quantity_after, CASE WHEN m.is_anchor THEN 1 END,
      ${key.map(({ column, theirs }) => dialect.keyAsText(column, theirs)).join(', ')}
    FROM ${movements} m
    LEFT JOIN ${table} t ON ${key.map(({ theirs, ours }) => `${theirs} = m.${ours}`).join(' AND ')}
    ORDER BY ${key.map(({ ours }) => `m.${ours} DESC`).join(', ')}, m.id DESC`;
}

/** PostgreSQL's NUMERIC may write one number as 1.5 and as 1.50. */
const trimmed = (decimal: string): string =>
  decimal.includes('.') ? decimal.replace(/\.?0*$/, '') : decimal;

function haveSameKey(a: Row, b: Row): boolean {
  for (let n = KEY_AT; n < a.length; n++) if (a[n] !== b[n]) return false;
  return true;
}

/** Follows each row's chain back to its latest anchor, or else to zero. It holds one movement at a time. */
export class ChainWalk {
  movements = 0;
  private newer: Row | null = null;
  private isAnchored = false;

  constructor(private readonly report: (link: BrokenLink) => void) {}

  step(movement: Row): void {
    this.movements += 1;
    if (this.newer && haveSameKey(this.newer, movement)) this.checkLink(movement[2] ?? '');
    else this.endRow();
    this.newer = movement;
    this.isAnchored ||= movement[3] !== null;
  }

  endRow(): void {
    if (!isZero(this.newer?.[1] ?? '0')) this.checkLink('0');
    this.newer = null;
    this.isAnchored = false;
  }

  private checkLink(previousAfter: string): void {
    // A deleted row has no key here, and is judged by its sum alone.
    if (!this.newer || this.isAnchored || this.newer[KEY_AT] === null) return;
    const startsFrom = this.newer[1] ?? '';
    if (startsFrom === previousAfter || trimmed(startsFrom) === trimmed(previousAfter)) return;
    this.report({
      key: this.newer.slice(KEY_AT),
      movementId: this.newer[0] ?? '',
      startsFrom,
      previousAfter,
    });
  }
}
