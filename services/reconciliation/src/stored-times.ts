import { pastTimes, type StoredTime } from '@sanad/jobs';

export const STORED_TIMES: StoredTime[] = [
  { table: 'stores', column: 'full_run_at', isSmall: true },
  ...pastTimes('discrepancies', ['opened_at', 'heard_at', 'closed_at']),
  ...pastTimes('marks', ['awaits']),
  {
    table: 'marks',
    column: 'changed_at',
    assign: (corrected) => `changed_at = ${corrected}, due_at = now()`,
  },
  ...pastTimes('runs', ['compared_at']),
  { table: 'runs', column: 'due_at', longestWaitMs: 0 },
  { table: 'alerts', column: 'due_at', longestWaitMs: 1_200_000 },
];
