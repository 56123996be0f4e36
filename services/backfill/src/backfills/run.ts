import type { Lease } from '@sanad/leases';
import type { Outbox, UnitOfWork } from '@sanad/messaging';
import type { Lane } from '@sanad/salla';
import { type Day, dayAt } from '@sanad/time';
import { StoreCopy } from '../common/store-copy.entity';
import type { Backfill } from './backfill.entity';
import { lockIfRunning } from './backfills.store';

/** A backfill, during its store's turn. */
export interface Run extends PassContext {
  backfill: Backfill;
}

/** A person has paused or cancelled the backfill. */
export class Halted extends Error {}

export const todayOf = ({ store }: PassContext): Day => dayAt(Date.now(), store.timezone);

/** Commits only while the lease is ours and the backfill is running. */
export function commitStep<T>(
  outbox: Outbox,
  { lease, backfill }: Run,
  write: (work: UnitOfWork) => Promise<T>,
): Promise<T> {
  return outbox.transaction(async (work) => {
    await lease.fence(work.manager);
    const running = await lockIfRunning(work.manager, backfill.id);
    if (running.length === 0) throw new Halted();
    return write(work);
  });
}

/** A store's turn at its order list, under its lease. */
export interface PassContext {
  store: StoreCopy;
  lease: Lease;
  lane: Lane;
}
