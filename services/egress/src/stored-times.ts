import { type StoredTime } from '@sanad/jobs';

export const STORED_TIMES: StoredTime[] = [
  { table: 'webhooks', column: 'due_at', longestWaitMs: 600_000 },
  {
    table: 'deliveries',
    column: 'queued_at',
    assign: (corrected, shift) => `queued_at = ${corrected}, due_at = due_at - ${shift}`,
  },
];
