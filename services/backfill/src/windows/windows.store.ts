import { addDays, type Day } from '@sanad/time';
import type { EntityManager } from 'typeorm';
import { v7 as uuidv7 } from 'uuid';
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
