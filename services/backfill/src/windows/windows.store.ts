import { queryFirst, queryOne, rowSet } from '@sanad/database';
import { addDays, type Day } from '@sanad/time';
import type { EntityManager } from 'typeorm';
import { v7 as uuidv7 } from 'uuid';
import type { ListedOrder } from '../observing/list-rows';
import type { Days } from './plan';
import { Window } from './window.entity';

export async function addWindow(
  manager: EntityManager,
  backfillId: string,
  { first_day, last_day }: Days,
  { attempts, due_at }: Pick<Window, 'attempts' | 'due_at'> = { attempts: 0, due_at: new Date() },
): Promise<void> {
  const unread = { state: 'unread', cause: null, reading: null, unreadable: 0 } as const;
  await manager.insert(Window, {
    id: uuidv7(),
    backfill_id: backfillId,
    first_day,
    last_day,
    attempts,
    due_at,
    ...unread,
  });
}

/** Keeps the days from `firstDay` on, and leaves the older ones to a window of their own. */
export async function splitWindow(manager: EntityManager, window: Window, firstDay: Day): Promise<void> {
  await addWindow(
    manager,
    window.backfill_id,
    { first_day: window.first_day, last_day: addDays(firstDay, -1) },
    window,
  );
  await manager.update(Window, window.id, { first_day: firstDay });
}

export const windowsOf = (manager: EntityManager, backfillId: string): Promise<Window[]> =>
  manager.find(Window, { where: { backfill_id: backfillId }, order: { last_day: 'DESC' } });

/** Counts the page in its backfill too. Returns how many of the orders the backfill had not listed before. */
export async function insertListed(
  manager: EntityManager,
  backfillId: string,
  readingId: string,
  orders: ListedOrder[],
): Promise<number> {
  const rows = rowSet({ order_id: 'text', placed_at: 'timestamptz', readable: 'boolean' }, orders, 3);
  const [{ count }] = await manager.query<[{ count: number }]>(
    `WITH listed AS (${rows.select}),
     noted AS (INSERT INTO sightings (backfill_id, reading_id, ${rows.names}) SELECT $1, $2, * FROM listed ON CONFLICT DO NOTHING),
     fresh AS (
       SELECT count(*)::int FROM listed
       WHERE (SELECT true FROM sightings WHERE backfill_id = $1 AND order_id = listed.order_id LIMIT 1) IS NULL
     ),
     counted AS (UPDATE backfills SET pages = pages + 1, listed = listed + (SELECT count FROM fresh) WHERE id = $1)
     SELECT count FROM fresh`,
    [backfillId, readingId, ...rows.parameters],
  );
  return count;
}

const IDS_AT_ONCE = 2_000;

export const countListed = (
  manager: EntityManager,
  readingId: string,
  newest: string | null,
): Promise<{ distinct: number; unreadable: number }> =>
  queryOne(
    manager,
    `SELECT count(*)::int AS "distinct", count(*) FILTER (WHERE NOT readable)::int AS unreadable
       FROM sightings WHERE reading_id = $1 AND (placed_at > $2) IS NOT TRUE`,
    [readingId, newest],
  );

export const listReadable = (
  manager: EntityManager,
  readingId: string,
  after: string,
): Promise<{ order_id: string }[]> =>
  manager.query(
    `SELECT order_id FROM sightings WHERE reading_id = $1 AND order_id > $2 AND readable ORDER BY order_id LIMIT ${IDS_AT_ONCE}`,
    [readingId, after],
  );

export const findOldestOutboxRow = (manager: EntityManager): Promise<{ time: string } | undefined> =>
  queryFirst(manager, 'SELECT time FROM outbox ORDER BY seq LIMIT 1');
