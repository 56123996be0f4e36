import { firstCause, UnitOfWork } from '@sanad/messaging';
import { requestRepublish } from '@sanad/service';
import type { Day, Month } from '@sanad/time';
import type { EntityManager } from 'typeorm';
import { Calendar } from '../documents/calendar';

export interface StoreCopy {
  id: string;
  calendar: Calendar;
  first_seen_at: Date;
  load_after: string | null;
  invoicing_since: Day | null;
}

type Row = Omit<StoreCopy, 'calendar'> & { timezone: string; closed: Month[] };

export async function findStore(manager: EntityManager, id: string): Promise<StoreCopy | undefined> {
  const [row] = await manager.query<Row[]>(
    `SELECT id, timezone, first_seen_at, load_after, invoicing_since, ARRAY(SELECT month FROM closings WHERE store_id = $1) AS closed
     FROM store_copies WHERE id = $1`,
    [id],
  );
  if (!row) return undefined;
  const { timezone, closed, ...store } = row;
  return { ...store, calendar: new Calendar(timezone, closed) };
}

/** A new one is then loaded from the API. */
export async function addStores(manager: EntityManager, ids: string[]): Promise<void> {
  await manager.query(
    'INSERT INTO store_copies (id) SELECT unnest($1::text[]) ORDER BY 1 ON CONFLICT DO NOTHING',
    [ids],
  );
}

/** Whatever changes a store's books takes this first, so no entry can slip into a month while it is being closed. Adds the store if it is new. */
export async function lockStore(manager: EntityManager, id: string): Promise<StoreCopy> {
  const locked = await manager.query<unknown[]>('SELECT FROM store_copies WHERE id = $1 FOR NO KEY UPDATE', [
    id,
  ]);
  // In a statement of its own, which sees a closing that committed while the lock was awaited.
  const store = locked.length > 0 ? await findStore(manager, id) : undefined;
  if (store) return store;
  await addStores(manager, [id]);
  return lockStore(manager, id);
}

export async function setTimezone(manager: EntityManager, id: string, timezone: string): Promise<void> {
  await manager.query(
    'INSERT INTO store_copies (id, timezone) VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET timezone = $2',
    [id, timezone],
  );
}

/** A missing invoice that this day makes a discrepancy may have been passed over already, so it is reported now. */
export async function setInvoicingSince(
  manager: EntityManager,
  { id, invoicing_since }: StoreCopy,
  day: Day,
): Promise<void> {
  await manager.query(
    `WITH saved AS (UPDATE store_copies SET invoicing_since = $2 WHERE id = $1)
     UPDATE unresolved SET unreported_since = coalesce(unreported_since, now())
     WHERE store_id = $1 AND kind = 'salla_invoice_missing' AND day >= $2 AND ($3::text IS NULL OR day < $3)`,
    [id, day, invoicing_since],
  );
}

export const republishEveryStore = (work: UnitOfWork): Promise<void> =>
  requestRepublish(work, firstCause(), 'SELECT id FROM store_copies');

export const OTHER_STORE_ROWS = ['store_copies WHERE id = $1'];
