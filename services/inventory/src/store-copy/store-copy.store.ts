import type { EntityManager } from 'typeorm';
import { queryStore, type StoreScope, StoreTable } from '../common/table.store';
import { type StoreCopy, unknownStore } from './store-copy';

export const STORE_COPIES = new StoreTable<StoreCopy>('store_copies', [], {
  version: 'int',
  timezone: 'text',
  stock_owner: 'text',
  pushes_since: 'timestamptz',
  writes_paused: 'boolean',
  can_call: 'boolean',
  locations: 'json',
  policy_version: 'int',
  stocked_since: 'timestamptz',
  rematch_after: 'text',
  sweep: 'json',
  sweep_due_at: 'timestamptz',
  swept_at: 'timestamptz',
  orders_through: 'timestamptz',
  catalogued_at: 'timestamptz',
  reconcile_at: 'timestamptz',
});

export async function readStoreCopy(scope: StoreScope): Promise<StoreCopy> {
  return (await STORE_COPIES.select(scope, ''))[0] ?? unknownStore();
}

export async function lockStore(scope: StoreScope): Promise<void> {
  await queryStore(scope, `SELECT pg_advisory_xact_lock(${STORE_LOCK})`);
}

/** Finds the stores that a background job has work for. */
export type DueStores = (manager: EntityManager) => Promise<string[]>;

export const storesWhere =
  (condition: string, parameters = (): unknown[] => []): DueStores =>
  async (manager) => {
    const sql = `SELECT store_id FROM store_copies WHERE ${condition}`;
    return (await manager.query<{ store_id: string }[]>(sql, parameters())).map((row) => row.store_id);
  };

export const storesToReconcile = storesWhere('reconcile_at <= now()');
export const storesToSweep = storesWhere('sweep_due_at <= $1', () => [new Date()]);

export const storesToRematch = (
  manager: EntityManager,
): Promise<{ store_id: string; rematch_after: string }[]> =>
  manager.query('SELECT store_id, rematch_after FROM store_copies WHERE rematch_after IS NOT NULL');

export const STORE_LOCK = `hashtextextended('sanad.stock ' || $1, 0)`;
