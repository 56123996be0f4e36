import { createHash } from 'node:crypto';
import type { Column, Dialect, Table } from './dialect';

/**
 * One quantity column of a user's table, and the names of what stands beside it: an append-only table of movements,
 * and the "door", a routine that changes the quantity and writes its movement together. An "anchor" is a movement
 * that makes a row's movements add up to its quantity, and a "bypass" is a write that did not use the door.
 */
export interface Ledger {
  table: Table;
  quantity: Column;
  key: Column[];
  /** Each of our objects is called this, and then its suffix. */
  stem: string;
}

export const SUFFIXES = {
  movements: '_movements',
  door: '_move',
  guard: '_no_change',
  deleteGuard: '_no_delete',
};

/** The SQLSTATEs that the door and the guards raise, the same on every server. */
export const REFUSALS = {
  oversell: 'SN001',
  unknownRow: 'SN002',
  badArgument: 'SN003',
  unusableRow: 'SN004',
  appendOnly: 'SN005',
};

/** PostgreSQL's limit, which is within MySQL's 64 characters. */
const NAME_BYTES = 63;
const STEM_BYTES = NAME_BYTES - Math.max(...Object.values(SUFFIXES).map((suffix) => suffix.length));

/** Lower case and without punctuation, so that the door can mostly be called without quotes. */
const plain = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}_]/gu, '_');

function withHash(name: string, source: string[], bytes: number): string {
  const hash = `_${createHash('sha256').update(JSON.stringify(source)).digest('hex').slice(0, 8)}`;
  const letters = Array.from(name);
  while (Buffer.byteLength(letters.join('') + hash) > bytes) letters.pop();
  return letters.join('') + hash;
}

/** The readable stem, unless it is too long or the schema already has one of its names. */
export function chooseStem(table: string, column: string, taken: Set<string>): string {
  const stem = plain(`${table}_${column}`);
  const isFree = Object.values(SUFFIXES).every((suffix) => !taken.has(stem + suffix));
  return isFree && Buffer.byteLength(stem) <= STEM_BYTES ? stem : withHash(stem, [table, column], STEM_BYTES);
}

/** The prefix keeps a key called `id` or `reference` apart from the ledger's own columns. */
function ledgerColumn({ name }: Column): string {
  const prefixed = `row_${name}`;
  return Buffer.byteLength(prefixed) <= NAME_BYTES ? prefixed : withHash(prefixed, [name], NAME_BYTES);
}

/** The ledger's names, quoted for SQL. A key column is `theirs` in the user's table, `t`, and `ours` in the movements. */
export function quoted({ table, quantity, key, stem }: Ledger, id: Dialect['id']) {
  const inSchema = (name: string): string => `${id(table.schema)}.${id(name)}`;
  return {
    inSchema,
    table: inSchema(table.name),
    movements: inSchema(stem + SUFFIXES.movements),
    door: inSchema(stem + SUFFIXES.door),
    quantity: id(quantity.name),
    key: key.map((column) => ({ column, theirs: `t.${id(column.name)}`, ours: id(ledgerColumn(column)) })),
  };
}

/** What was adopted. It is the movements table's comment, so it is made and dropped with that table. */
export interface Label {
  table: string;
  column: string;
  key: string[];
}

const LABEL_START = 'Sanad ledger of ';

export function labelOf({ table, quantity, key }: Ledger): string {
  const label: Label = { table: table.name, column: quantity.name, key: key.map(({ name }) => name) };
  return LABEL_START + JSON.stringify(label);
}

export function readLabel(comment: string): Label | null {
  return comment.startsWith(LABEL_START) ? (JSON.parse(comment.slice(LABEL_START.length)) as Label) : null;
}
