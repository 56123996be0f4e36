import { type Day, type Month, monthOf } from '@sanad/time';
import type { EntityManager } from 'typeorm';
import { type AccountCodes, DEFAULT_CODES } from './accounts';

export async function readAccounts(
  manager: EntityManager,
  storeId: string,
): Promise<{ codes: AccountCodes; version: number }> {
  const [row] = await manager.query<{ accounts: Partial<AccountCodes>; accounts_version: number }[]>(
    'SELECT accounts, accounts_version FROM store_copies WHERE id = $1',
    [storeId],
  );
  return { codes: { ...DEFAULT_CODES, ...row?.accounts }, version: row?.accounts_version ?? 0 };
}

export async function saveAccounts(
  manager: EntityManager,
  storeId: string,
  codes: AccountCodes,
  version: number,
): Promise<void> {
  await manager.query('UPDATE store_copies SET accounts = $2, accounts_version = $3 WHERE id = $1', [
    storeId,
    JSON.stringify(codes),
    version,
  ]);
}

/** A closed month keeps the codes that it was closed with. */
export async function accountsByDay(
  manager: EntityManager,
  storeId: string,
): Promise<(day: Day) => AccountCodes> {
  const { codes } = await readAccounts(manager, storeId);
  const closings = await manager.query<{ month: Month; accounts: AccountCodes }[]>(
    'SELECT month, accounts FROM closings WHERE store_id = $1',
    [storeId],
  );
  const closed = new Map(closings.map(({ month, accounts }) => [month, accounts]));
  return (day) => closed.get(monthOf(day)) ?? codes;
}
