import type { LegacyDatabase } from './database';
import type { BrokenLink } from './dialect';
import { type Difference, differencesSql, isZero, type Key, readDifference } from './differences';
import type { Ledger } from './ledger';

/** Quantities and keys are text, so that they stay exact in JSON. */
export type Break = { column: string; row: Record<string, string | null> } & (
  | { kind: 'sum'; quantity: string | null; sum: string }
  | { kind: 'deleted'; sum: string }
  | { kind: 'last'; quantity: string | null; quantity_after: string | null }
  | { kind: 'chain'; movement_id: string; starts_from: string; previous_after: string }
);

function placeOf(ledger: Ledger, key: Key): Pick<Break, 'column' | 'row'> {
  const row = Object.fromEntries(ledger.key.map(({ name }, n) => [name, key[n] ?? null]));
  return { column: ledger.quantity.name, row };
}

export function breakOf(ledger: Ledger, { key, isGone, quantity, sum, lastAfter, gap }: Difference): Break {
  const place = placeOf(ledger, key);
  if (isZero(gap)) return { ...place, kind: 'last', quantity, quantity_after: lastAfter };
  return isGone ? { ...place, kind: 'deleted', sum } : { ...place, kind: 'sum', quantity, sum };
}

function breakOfLink(ledger: Ledger, { key, movementId, startsFrom, previousAfter }: BrokenLink): Break {
  const link = { movement_id: movementId, starts_from: startsFrom, previous_after: previousAfter };
  return { ...placeOf(ledger, key), kind: 'chain', ...link };
}

/** Reports breaks in batches, from one read-only snapshot that blocks no writer. Answers how many movements there are. */
export async function reconcile(
  { dialect, connection }: LegacyDatabase,
  ledger: Ledger,
  report: (breaks: Break[]) => Promise<void>,
): Promise<number> {
  await connection.query(dialect.beginSnapshot);
  await connection.scan(differencesSql(dialect, ledger), (rows) =>
    report(rows.map((row) => breakOf(ledger, readDifference(row)))),
  );
  const movements = await dialect.checkChains(connection, ledger, (links) =>
    report(links.map((link) => breakOfLink(ledger, link))),
  );
  await connection.query('COMMIT');
  return movements;
}
