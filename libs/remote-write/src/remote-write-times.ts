import type { StoredTime } from '@sanad/jobs';

/** A step that comes early only looks again, and puts itself off. */
export const REMOTE_WRITE_TIMES: StoredTime[] = [
  { table: 'remote_writes', column: 'sent_at' },
  {
    table: 'remote_writes',
    column: 'due_at',
    where: `state NOT IN ('accepted_unverified', 'exception')`,
    longestWaitMs: 600_000,
  },
];
