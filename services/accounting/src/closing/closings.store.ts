import type { MonthClosing } from '@sanad/contracts';
import type { EntityManager } from 'typeorm';
import type { AccountCodes } from '../journal/accounts';

/** Newest first. */
export async function listClosings(manager: EntityManager, storeId: string): Promise<MonthClosing[]> {
  const rows = await manager.query<(Omit<MonthClosing, 'closed_at'> & { closed_at: Date })[]>(
    'SELECT month, closed_at, actor FROM closings WHERE store_id = $1 ORDER BY month DESC',
    [storeId],
  );
  return rows.map((row) => ({ ...row, closed_at: row.closed_at.toISOString() }));
}

export async function insertClosing(
  manager: EntityManager,
  storeId: string,
  { month, closed_at, actor }: MonthClosing,
  accounts: AccountCodes,
): Promise<void> {
  await manager.query('INSERT INTO closings VALUES ($1, $2, $3, $4, $5)', [
    storeId,
    month,
    closed_at,
    actor,
    JSON.stringify(accounts),
  ]);
}
