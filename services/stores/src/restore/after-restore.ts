import type { LostTime } from '@sanad/contracts';
import { firstCause, type UnitOfWork } from '@sanad/messaging';
import { askToRepublish } from '@sanad/service';
import { reviseStore } from '../registry';
import { StoreRow } from '../store.entity';
import { pausedFor } from './pauses';

export async function pauseStores(work: UnitOfWork, lost: LostTime): Promise<void> {
  const cause = firstCause();
  for (const { id } of await work.manager.find(StoreRow, { select: { id: true } }))
    await reviseStore(work, id, cause, (store) => pausedFor(store, lost));
  await askToRepublish(work, cause, 'SELECT id FROM stores');
}
