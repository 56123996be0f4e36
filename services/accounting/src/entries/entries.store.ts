import type { AccountingDocument, Instant, JournalEntry } from '@sanad/contracts';
import { queryInIndexOrder, rowSet } from '@sanad/database';
import type { EntityManager } from 'typeorm';
import type { Calendar } from '../documents/calendar';
import type { Period } from './period';
import { type BookEntry, entryIn, type Labels, storedBody, type StoredEntry } from './stored-entry';

export const DOCUMENT_TYPES = ['invoice', 'credit_note'];
export const SETTLEMENT_TYPES = ['payment', 'refund', 'payout'];

export async function insertEntries(
  manager: EntityManager,
  storeId: string,
  calendar: Calendar,
  entries: { body: BookEntry; source?: JournalEntry }[],
): Promise<void> {
  if (entries.length === 0) return;
  const rows = rowSet(
    {
      order_id: 'text',
      id: 'text',
      type: 'text',
      date: 'text',
      booked_at: 'timestamptz',
      body: 'json',
      source: 'json',
    },
    entries.map(({ body, source }) => ({
      order_id: body.order_id,
      id: body.id,
      type: body.type,
      date: body.date,
      booked_at: body.date === body.original_date ? body.occurred_at : calendar.startOf(body.date),
      body: JSON.stringify(storedBody(body)),
      source: source && JSON.stringify(source),
    })),
    2,
  );
  await manager.query(
    `INSERT INTO entries (store_id, ${rows.names}) SELECT $1, * FROM (${rows.select}) AS given`,
    [storeId, ...rows.parameters],
  );
}

export async function saveLabels(
  manager: EntityManager,
  storeId: string,
  documents: AccountingDocument[],
): Promise<void> {
  if (documents.length === 0) return;
  const rows = rowSet(
    { order_id: 'text', id: 'text', labels: 'json' },
    documents.map(({ order_id, id, salla_number, lines }) => ({
      order_id,
      id,
      labels: JSON.stringify({ salla_number, items: lines.map(({ item }) => item) } satisfies Labels),
    })),
    2,
  );
  // By row address, since a join would scan the store's entries while the table's statistics are young.
  await manager.query(
    `UPDATE entries SET labels = given.labels FROM (
       SELECT labels, (SELECT ctid FROM entries WHERE store_id = $1 AND order_id = wanted.order_id AND id = wanted.id) AS place
       FROM (${rows.select}) AS wanted
     ) AS given WHERE entries.ctid = given.place`,
    [storeId, ...rows.parameters],
  );
}

/** Where an entry stands in its store's lists. */
export type ListPlace = [date: string, bookedAt: Instant, position: string];

export interface EntryFilter extends Period {
  types: string[];
  order_id?: string;
  /** Leaves out what was posted after `lastPosition` gave this. */
  through?: string;
}

export type ListedEntry = StoredEntry & { date: string; booked_at: string; position: string };

export const placeOfEntry = ({ date, booked_at, position }: ListedEntry): ListPlace => [
  date,
  new Date(booked_at).toISOString(),
  position,
];

/** A refund and its reversal on one day cancel out, so the list of refunds has neither. */
const IS_NOT_UNDONE = `NOT EXISTS (
  SELECT FROM entries AS other WHERE other.store_id = $1 AND other.order_id = entries.order_id AND other.date = entries.date
    AND other.type = 'refund' AND (other.body ->> 'reverses' = entries.id OR other.id = entries.body ->> 'reverses') OFFSET 0
)`;

/** Oldest first. `asRefunds` gives only the refunds that stand, each with its journal entry. */
export function listEntries(
  manager: EntityManager,
  storeId: string,
  { from, to, start, end, types, order_id, through }: EntryFilter,
  { after, limit, asRefunds = false }: { after: ListPlace | null; limit: number; asRefunds?: boolean },
): Promise<ListedEntry[]> {
  const sql = `SELECT date, to_json(booked_at) #>> '{}' AS booked_at, position, body, labels, ${asRefunds ? 'source' : 'NULL AS source'} FROM entries
    WHERE store_id = $1 AND (date, booked_at, position) > ($2, $3, $4) AND date <= $5 AND type = ANY ($6)
      AND booked_at >= $7 AND booked_at < $8 AND ($9::text IS NULL OR order_id = $9) AND ($10::bigint IS NULL OR position <= $10)
      ${asRefunds ? `AND type = 'refund' AND ${IS_NOT_UNDONE}` : ''}
    ORDER BY date, entries.booked_at, position LIMIT $11`;
  const place = after ?? [from, '-infinity', 0];
  const parameters = [
    storeId,
    ...place,
    to,
    types,
    start ?? '-infinity',
    end ?? 'infinity',
    order_id,
    through,
    limit,
  ];
  return order_id === undefined
    ? queryInIndexOrder(manager, sql, parameters)
    : manager.query(sql, parameters);
}

/** Every entry of the store that has been committed has at most this position, and every later one a higher. */
export function lastPosition(manager: EntityManager, storeId: string): Promise<string> {
  return manager.transaction(async (transaction) => {
    // Waits for a posting that is under way, whose positions are drawn already.
    await transaction.query('SELECT FROM store_copies WHERE id = $1 FOR SHARE', [storeId]);
    const [{ position }] = await transaction.query<[{ position: string }]>(
      `SELECT coalesce(pg_sequence_last_value(pg_get_serial_sequence('entries', 'position')), 0) AS position`,
    );
    return position;
  });
}

export async function entriesAfter(
  manager: EntityManager,
  storeId: string,
  { from, to }: Period,
  position: string,
): Promise<BookEntry[]> {
  const rows = await manager.query<StoredEntry[]>(
    'SELECT body, labels FROM entries WHERE store_id = $1 AND position > $4 AND date BETWEEN $2 AND $3',
    [storeId, from, to, position],
  );
  return rows.map(entryIn);
}
