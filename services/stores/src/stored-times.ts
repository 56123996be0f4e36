import { type StoredTime } from '@sanad/jobs';
import { SWITCHES } from './automation/switches';

const ISO = `'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'`;

export const STORED_TIMES: StoredTime[] = [
  // A switch applies from its time on. The other services correct their own copies of it.
  ...SWITCHES.map((name): StoredTime => ({
    table: 'stores',
    column: `(automation_since ->> '${name}')::timestamptz`,
    needsKnownError: true,
    assign: (corrected) =>
      `automation_since = automation_since::jsonb || jsonb_build_object('${name}', to_char((${corrected}) AT TIME ZONE 'UTC', ${ISO}))`,
  })),
  { table: 'stores', column: 'upkeep_at', longestWaitMs: 6 * 3_600_000, isSmall: true },
  { table: 'stores', column: 'upkeep_at', where: `state = 'checking'`, longestWaitMs: 15_000, isSmall: true },
  {
    table: 'stores',
    column: 'refresh_due_at',
    where: `token_health = 'dead'`,
    longestWaitMs: 900_000,
    isSmall: true,
  },
  { table: 'attempts', column: 'ends_by', where: 'outcome IS NULL', longestWaitMs: 300_000 },
];
