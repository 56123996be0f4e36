import type { LegacyDatabase } from './database';
import type { DatabaseObject } from './dialect';
import { differencesSql, unanchored } from './differences';
import { ledgerToAdopt, type Target } from './find-ledger';
import { type Ledger, quoted, SUFFIXES } from './ledger';
import { type Break, breakOf } from './reconcile';

const BYPASSES_SHOWN = 10;

export interface Plan {
  ledger: Ledger;
  /** The statements before the anchors, and after them. The door comes last, so having it marks a finished adoption. */
  before: string[];
  after: string[];
  anchors: number;
  /** How many of the anchors would accept a write that went round the door, and the first few. */
  bypasses: number;
  firstBypasses: Break[];
  notes: string[];
  exampleCall: string;
}

/** Before there is a door, a row with no movements has merely not had its opening anchor yet. */
export const isBypass = (hasDoor: boolean, lastAfter: string | null): boolean =>
  hasDoor || lastAfter !== null;

/** Counts what is unusual in the rows, and refuses what no ledger could account for. */
async function census({ dialect, connection }: LegacyDatabase, ledger: Ledger) {
  const { table, quantity, key } = quoted(ledger, dialect.id);
  const counts = [
    `t.${quantity} <> 0`,
    `t.${quantity} IS NULL`,
    `t.${quantity} < 0`,
    // Only PostgreSQL's NaN and infinities.
    `t.${quantity} - t.${quantity} <> 0`,
    key.map(({ theirs }) => `${theirs} IS NULL`).join(' OR '),
  ].map((condition) => `COUNT(CASE WHEN ${condition} THEN 1 END)`);
  const [row = []] = await connection.query(`SELECT ${counts.join(', ')} FROM ${table} t`);
  const [stocked = 0, nulls = 0, negatives = 0, notNumbers = 0, keyless = 0] = row.map(Number);
  if (notNumbers > 0)
    throw new Error(`${ledger.quantity.name} is NaN or infinite in ${notNumbers} of the rows`);
  if (keyless > 0) throw new Error(`The key is NULL in ${keyless} of the rows, so it cannot name them`);

  const keyAsText = key.map(({ column, theirs }) => dialect.keyAsText(column, theirs)).join(', ');
  const [sample] = await connection.query(
    `SELECT ${keyAsText} FROM ${table} t WHERE t.${quantity} >= 1 LIMIT 1`,
  );
  return { stocked, nulls, negatives, sample };
}

async function countAnchors({ dialect, connection }: LegacyDatabase, ledger: Ledger, hasDoor: boolean) {
  const found = { anchors: 0, bypasses: 0, firstBypasses: [] as Break[] };
  await connection.query(dialect.beginSnapshot);
  await connection.scan(differencesSql(dialect, ledger), (rows) => {
    for (const difference of unanchored(rows)) {
      found.anchors += 1;
      if (isBypass(hasDoor, difference.lastAfter) && ++found.bypasses <= BYPASSES_SHOWN)
        found.firstBypasses.push(breakOf(ledger, difference));
    }
  });
  await connection.query('COMMIT');
  return found;
}

/** MySQL would round an anchor to fit, even in strict mode. */
async function refuseCoarserLedger({ dialect, connection }: LegacyDatabase, ledger: Ledger): Promise<void> {
  const name = ledger.stem + SUFFIXES.movements;
  const { columns } = await dialect.describe(connection, { schema: ledger.table.schema, name });
  const coarse = columns
    .filter((column) => ['delta', 'quantity_after'].includes(column.name))
    .find(({ scale }) => scale !== null && scale < (ledger.quantity.scale ?? Infinity));
  if (coarse)
    throw new Error(
      `${ledger.quantity.name} is now ${ledger.quantity.type}, which is finer than ${name}.${coarse.name}. ` +
        'Widen delta and quantity_after there, drop the door, and adopt again',
    );
}

/** Reads, and changes nothing. */
export async function planAdoption(
  database: LegacyDatabase,
  target: Target & { column: string },
): Promise<Plan> {
  const { dialect } = database;
  const { ledger, names } = await ledgerToAdopt(database, target);
  const missing = (objects: DatabaseObject[]): string[] =>
    objects.flatMap(({ name, statements }) => (names.has(name) ? [] : statements));

  const { stocked, nulls, negatives, sample } = await census(database, ledger);
  let anchoring = { anchors: stocked, bypasses: 0, firstBypasses: [] as Break[] };
  if (names.has(ledger.stem + SUFFIXES.movements)) {
    await refuseCoarserLedger(database, ledger);
    anchoring = await countAnchors(database, ledger, names.has(ledger.stem + SUFFIXES.door));
  }

  const { triggers } = ledger.table;
  const key = ledger.key.map((column, n) => (sample ? dialect.keyLiteral(column, sample[n] ?? '') : '?'));
  return {
    ledger,
    before: missing(dialect.storage(ledger)),
    after: missing([dialect.door(ledger)]),
    ...anchoring,
    notes: [
      nulls > 0 &&
        `Rows with a NULL quantity: ${nulls}. They count as 0, and the door refuses them until set to 0.`,
      negatives > 0 &&
        `Rows below zero: ${negatives}. They are anchored as they are, and the door only adds to them.`,
      triggers.length > 0 &&
        `The table's own triggers fire for the door too, which fails if one changes the quantity: ${triggers.join(', ')}.`,
    ].filter((note) => note !== false),
    exampleCall: `${dialect.callWord} ${quoted(ledger, dialect.id).door}(${key.join(', ')}, -1, 'sale', 'checkout', 'order 1001')`,
  };
}
