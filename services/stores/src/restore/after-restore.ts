import type { Instant } from '@sanad/contracts';
import { firstCause, type Restore, type UnitOfWork } from '@sanad/messaging';
import { requestRepublish } from '@sanad/service';
import { reviseStore } from '../registry';
import type { StoreChanges } from '../store.entity';
import { StoreRow } from '../store.entity';
import { pausedFor, restoreConfirmed, restoreDismissed } from './pauses';

async function reviseEveryStore(work: UnitOfWork, decide: (store: StoreRow) => StoreChanges): Promise<void> {
  const cause = firstCause();
  for (const { id } of await work.manager.find(StoreRow, { select: { id: true }, order: { id: 'ASC' } }))
    await reviseStore(work, id, cause, decide);
}

export async function pauseStores(work: UnitOfWork, restore: Restore): Promise<void> {
  await reviseEveryStore(work, (store) => pausedFor(store, restore));
  await requestRepublish(work, firstCause(), 'SELECT id FROM stores');
}

export function unpauseStores(work: UnitOfWork, after: Instant): Promise<void> {
  return reviseEveryStore(work, (store) => restoreDismissed(store, after));
}

export async function confirmStore(work: UnitOfWork, storeId: string): Promise<void> {
  await reviseStore(work, storeId, firstCause(), restoreConfirmed);
}
