import { migration } from '@sanad/database';

/** A row lasts until its task succeeds or is no longer due, so the table has no retention rule. */
export const ExpandFailedTasks1799798400600 = migration(
  'ExpandFailedTasks1799798400600',
  `CREATE TABLE failed_tasks (
     job text NOT NULL,
     store_id text NOT NULL,
     subject text NOT NULL,
     failures int NOT NULL,
     cause text NOT NULL,
     retry_at timestamptz NOT NULL,
     PRIMARY KEY (job, store_id, subject)
   )`,
);
