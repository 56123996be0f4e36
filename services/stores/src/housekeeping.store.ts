import type { RetentionRule } from '@sanad/database';
import type { StoredTime } from '@sanad/jobs';
import { SWITCHES } from './store/switches';

/** An attempt that is forgotten reads as not sent, so one that may have been sent is kept longer than any outage. */
export const ATTEMPT_RETENTION: RetentionRule = {
  table: 'attempts',
  expired: `ends_by < now() - CASE outcome ->> 'outcome' WHEN 'not_sent' THEN interval '1 day' ELSE interval '400 days' END`,
};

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

export const OTHER_STORE_ROWS = ['stores WHERE id = $1'];
