import type { Outbox, UnitOfWork } from '@sanad/messaging';
import { type Day, dayAt } from '@sanad/time';
import type { PassContext } from '../windows/passes';
import type { Backfill } from './backfill.entity';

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
    const running = await work.manager.query<unknown[]>(
      `SELECT FROM backfills WHERE id = $1 AND state = 'running' AND NOT paused FOR NO KEY UPDATE`,
      [backfill.id],
    );
    if (running.length === 0) throw new Halted();
    return write(work);
  });
}
