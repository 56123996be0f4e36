import type { BrokenLink, Connection, Row } from '../dialect';
import { isZero } from '../differences';
import { type Ledger, quoted } from '../ledger';
import { id, keyAsText } from './quote';

/** The places in a row of `movementsSql`. Its key takes the rest. */
const [ID, STARTS_FROM, QUANTITY_AFTER, KEY_AT] = [0, 1, 2, 3];

/**
 * Newest first, straight off the primary key. An anchor comes with no id, which saves sending a column.
 * The key is the row's own, since a collation may let its movements spell it in several ways.
 */
function movementsSql(ledger: Ledger): string {
  const { table, movements, key } = quoted(ledger, id);
  return `
    SELECT IF(m.is_anchor, NULL, m.id), m.quantity_after - m.delta, m.quantity_after,
      ${key.map(({ column, theirs }) => keyAsText(column, theirs)).join(', ')}
    FROM ${movements} m
    LEFT JOIN ${table} t ON ${key.map(({ theirs, ours }) => `${theirs} = m.${ours}`).join(' AND ')}
    ORDER BY ${key.map(({ ours }) => `m.${ours} DESC`).join(', ')}, m.id DESC`;
}

function haveSameKey(a: Row, b: Row): boolean {
  for (let n = KEY_AT; n < a.length; n++) if (a[n] !== b[n]) return false;
  return true;
}

/** Walks the movements here, one at a time. With LAG(), a million took MariaDB 5.5 s, against 0.2 s for their sum. */
export async function checkChains(
  connection: Connection,
  ledger: Ledger,
  report: (links: BrokenLink[]) => Promise<void>,
): Promise<number> {
  const broken: BrokenLink[] = [];
  let count = 0;
  let newer: Row | undefined;
  let isAnchored = false;

  /** With no older movement, the newer one was its row's first. */
  const checkLinkTo = (older: Row | undefined): void => {
    // A deleted row has no key here.
    if (!newer || isAnchored || newer[KEY_AT] === null) return;
    const startsFrom = newer[STARTS_FROM] ?? '';
    // Both have the column's scale, so equal numbers are equal text.
    if (older ? startsFrom === older[QUANTITY_AFTER] : isZero(startsFrom)) return;
    broken.push({
      key: newer.slice(KEY_AT),
      movementId: newer[ID] ?? '',
      startsFrom,
      previousAfter: older?.[QUANTITY_AFTER] ?? '0',
    });
  };

  await connection.scan(movementsSql(ledger), (movements) => {
    count += movements.length;
    for (const movement of movements) {
      const isSameRow = newer !== undefined && haveSameKey(newer, movement);
      checkLinkTo(isSameRow ? movement : undefined);
      isAnchored = (isSameRow && isAnchored) || movement[ID] === null;
      newer = movement;
    }
    return report(broken.splice(0));
  });
  checkLinkTo(undefined);
  await report(broken);
  return count;
}
