import type { StoredTime } from '@sanad/jobs';

/** A step that runs too early only checks again, and reschedules itself. */
export const REMOTE_WRITE_TIMES: StoredTime[] = [
  { table: 'remote_writes', column: 'sent_at' },
  {
    table: 'remote_writes',
    column: 'due_at',
    where: `state NOT IN ('accepted_unverified', 'exception')`,
    longestWaitMs: 600_000,
  },
];
