import { migration, type RetentionRule } from '@sanad/database';

export const CreateRemoteWrites1798848000000 = migration(
  'CreateRemoteWrites1798848000000',
  `CREATE TABLE remote_writes (
     id uuid PRIMARY KEY,
     seq bigint GENERATED ALWAYS AS IDENTITY,
     store_id text COLLATE "C" NOT NULL,
     kind text NOT NULL,
     subject text NOT NULL,
     intent json NOT NULL,
     requested_by text NOT NULL,
     because json NOT NULL,
     bulk boolean NOT NULL,
     created_at timestamptz NOT NULL DEFAULT now(),
     state text NOT NULL DEFAULT 'prepared',
     detail text,
     attempt_id uuid,
     sent_at timestamptz,
     reply text,
     evidence json,
     -- Null once it is settled.
     due_at timestamptz DEFAULT now()
   );
   CREATE INDEX remote_writes_of_store ON remote_writes (store_id, kind, id);
   CREATE INDEX remote_writes_open ON remote_writes (kind, store_id, subject, seq) WHERE due_at IS NOT NULL;

   CREATE FUNCTION refuse_new_intent() RETURNS trigger LANGUAGE plpgsql AS $$
     BEGIN RAISE EXCEPTION 'The intent of a remote write never changes'; END $$;
   CREATE TRIGGER intent_is_fixed
     BEFORE UPDATE OF id, store_id, kind, subject, intent, requested_by, because, bulk, created_at ON remote_writes
     EXECUTE FUNCTION refuse_new_intent()`,
);

export const REMOTE_WRITE_RETENTION: RetentionRule = {
  table: 'remote_writes',
  expired: `due_at IS NULL AND created_at < now() - interval '400 days'`,
};
