import { escapeIdentifier as id } from 'pg';
import type { BrokenLink, Connection } from '../dialect';
import { type Ledger, quoted } from '../ledger';

/** A window for each row reads straight off the primary key, and takes half the time of one window with PARTITION BY. */
export async function checkChains(
  connection: Connection,
  ledger: Ledger,
  report: (links: BrokenLink[]) => Promise<void>,
): Promise<number> {
  const { table, movements, key } = quoted(ledger, id);
  const brokenLinks = `
    SELECT link.id, link.starts_from, link.previous_after, ${key.map(({ theirs }) => theirs).join(', ')}
    FROM ${table} t, LATERAL (
      SELECT m.id, m.quantity_after - m.delta AS starts_from,
        lead(m.quantity_after, 1, 0::numeric) OVER newest_first AS previous_after,
        bool_or(m.is_anchor) OVER newest_first AS is_anchored
      FROM ${movements} m WHERE ${key.map(({ theirs, ours }) => `m.${ours} = ${theirs}`).join(' AND ')}
      WINDOW newest_first AS (ORDER BY m.id DESC ROWS UNBOUNDED PRECEDING)
    ) link
    WHERE link.starts_from <> link.previous_after AND NOT link.is_anchored`;
  await connection.scan(brokenLinks, (rows) =>
    report(
      rows.map(([movementId, startsFrom, previousAfter, ...key]) => ({
        key,
        movementId: movementId ?? '',
        startsFrom: startsFrom ?? '',
        previousAfter: previousAfter ?? '',
      })),
    ),
  );
  const [[count] = []] = await connection.query(`SELECT count(*) FROM ${movements}`);
  return Number(count);
}
