import type { EntityManager } from 'typeorm';
import { HAS_PROBES, HAS_UNLOCATED } from '../branches/branches.store';

export const sweepAllStoresNow = (manager: EntityManager): Promise<unknown> =>
  manager.query('UPDATE store_copies SET sweep_due_at = now(), correction_due_at = now()');

export const findDueStores = (manager: EntityManager): Promise<{ id: string }[]> =>
  manager.query(
    `SELECT id FROM store_copies WHERE unavailable IS NULL AND (sweep_due_at <= $1 OR ${HAS_UNLOCATED} OR ${HAS_PROBES} OR id IN (
         SELECT store_id FROM backfills WHERE state = 'running' AND NOT paused AND due_at <= $1
       ))`,
    [new Date()],
  );
