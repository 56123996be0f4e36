import { migration } from '@sanad/database';

/** A row for each restore, and one for each store, so neither needs a retention rule. */
export const ExpandRestores1799539200000 = migration(
  'ExpandRestores1799539200000',
  `CREATE TABLE restores (lost_from timestamptz NOT NULL, lost_until timestamptz PRIMARY KEY);

   CREATE TABLE republications (
     store_id text COLLATE "C" PRIMARY KEY,
     cause json NOT NULL,
     requested_at timestamptz NOT NULL,
     -- Where the next page starts. Null once there is none.
     place text,
     published int NOT NULL,
     stepped_at timestamptz NOT NULL
   )`,
);

/** The gateway has it too, and had no table of restores. */
export const ExpandRestoreDetection1799798400501 = migration(
  'ExpandRestoreDetection1799798400501',
  `CREATE TABLE IF NOT EXISTS restores (lost_from timestamptz NOT NULL, lost_until timestamptz PRIMARY KEY);
   ALTER TABLE restores ADD state text NOT NULL DEFAULT 'declared', ADD is_handled boolean NOT NULL DEFAULT true;

   -- One row: where the database was when the service last started.
   CREATE TABLE database_identity (server text NOT NULL, timeline text NOT NULL, noted_at timestamptz NOT NULL)`,
);

/** After a restore, a record on Kafka that is newer than this, and than the outbox, is one that the database has forgotten. */
export const ExpandOutboxProgress1799798400502 = migration(
  'ExpandOutboxProgress1799798400502',
  `CREATE TABLE outbox_progress (sent_until text COLLATE "C" NOT NULL);
   INSERT INTO outbox_progress VALUES ('');
   CREATE FUNCTION note_outbox_progress() RETURNS trigger LANGUAGE plpgsql AS $$
   BEGIN
     UPDATE outbox_progress SET sent_until = newest
     FROM (SELECT max(time COLLATE "C") AS newest FROM sent) AS batch WHERE newest > sent_until;
     RETURN NULL;
   END $$;
   CREATE TRIGGER note_outbox_progress AFTER DELETE ON outbox REFERENCING OLD TABLE AS sent
     FOR EACH STATEMENT EXECUTE FUNCTION note_outbox_progress()`,
);
