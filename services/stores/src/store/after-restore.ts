import type { Instant } from '@sanad/contracts';
import { firstCause, type Restore, type UnitOfWork } from '@sanad/messaging';
import { pausedFor, restoreConfirmed, restoreDismissed } from './pauses';
import { reviseStore } from './registry';
import { type StoreChanges, StoreRow } from './store.entity';
import { republishAllStores } from './stores.store';

async function reviseEveryStore(work: UnitOfWork, decide: (store: StoreRow) => StoreChanges): Promise<void> {
  const cause = firstCause();
  for (const { id } of await work.manager.find(StoreRow, { select: { id: true }, order: { id: 'ASC' } }))
    await reviseStore(work, id, cause, decide);
}

export async function pauseStores(work: UnitOfWork, restore: Restore): Promise<void> {
  await reviseEveryStore(work, (store) => pausedFor(store, restore));
  await republishAllStores(work);
}

export function unpauseStores(work: UnitOfWork, after: Instant): Promise<void> {
  return reviseEveryStore(work, (store) => restoreDismissed(store, after));
}

export async function confirmStore(work: UnitOfWork, storeId: string): Promise<void> {
  await reviseStore(work, storeId, firstCause(), restoreConfirmed);
}
