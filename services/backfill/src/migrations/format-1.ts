import { migration } from '@sanad/database';

export const FORMAT_1 = [
  migration(
    'CreateBackfill1798761600100',
    `CREATE TABLE store_copies (
       id text COLLATE "C" PRIMARY KEY,
       version bigint NOT NULL,
       timezone text NOT NULL,
       unavailable text,
       swept_through timestamptz NOT NULL,
       sweep_due_at timestamptz NOT NULL DEFAULT now(),
       correction_due_at timestamptz NOT NULL DEFAULT now(),
       surplus boolean NOT NULL DEFAULT false,
       second_looks int NOT NULL DEFAULT 0,
       owes_relist boolean NOT NULL DEFAULT false,
       page_ms int NOT NULL DEFAULT 0
     );

     -- Days are text: a date column would be read in the machine's zone.
     CREATE TABLE backfills (
       id uuid PRIMARY KEY,
       store_id text COLLATE "C" NOT NULL,
       kind text NOT NULL CHECK (kind IN ('history', 'correction')),
       from_day text,
       to_day text CHECK (from_day <= to_day),
       details text NOT NULL CHECK (details IN ('recent', 'all')),
       state text NOT NULL DEFAULT 'running' CHECK (state IN ('running', 'completed', 'incomplete', 'cancelled')),
       paused boolean NOT NULL DEFAULT false,
       stage text NOT NULL DEFAULT 'estimate',
       due_at timestamptz NOT NULL DEFAULT now(),
       cause text,
       estimate json,
       span_days int,
       listed int NOT NULL DEFAULT 0,
       pages int NOT NULL DEFAULT 0,
       restarts int NOT NULL DEFAULT 0,
       total_checks int NOT NULL DEFAULT 0,
       unlisted int NOT NULL DEFAULT 0,
       started_at timestamptz NOT NULL DEFAULT now(),
       finished_at timestamptz CHECK ((finished_at IS NULL) = (state = 'running'))
     );
     CREATE INDEX backfills_of_store ON backfills (store_id, kind, id);
     CREATE INDEX backfills_active ON backfills (store_id) WHERE state = 'running' OR paused;

     CREATE TABLE windows (
       id uuid PRIMARY KEY,
       backfill_id uuid NOT NULL REFERENCES backfills ON DELETE CASCADE,
       first_day text NOT NULL,
       last_day text NOT NULL CHECK (first_day <= last_day),
       state text NOT NULL CHECK (state IN ('unread', 'read', 'proven', 'incomplete')),
       attempts int NOT NULL,
       due_at timestamptz NOT NULL,
       cause text,
       reading json,
       unreadable int NOT NULL
     );
     CREATE INDEX windows_of_backfill ON windows (backfill_id);

     -- Each order that one reading of a window listed. They are counted here, so memory does not grow with a window.
     CREATE TABLE sightings (
       backfill_id uuid NOT NULL,
       order_id text COLLATE "C" NOT NULL,
       reading_id uuid NOT NULL,
       placed_at timestamptz,
       readable boolean NOT NULL,
       PRIMARY KEY (backfill_id, order_id, reading_id)
     );
     CREATE INDEX sightings_of_reading ON sightings (reading_id, order_id);

     -- Orders that Sanad holds and a backfill's lists left out.
     CREATE TABLE unlisted (
       backfill_id uuid NOT NULL,
       order_id text COLLATE "C" NOT NULL,
       PRIMARY KEY (backfill_id, order_id)
     );

     -- What was last published of each order, so that reading the same again publishes nothing.
     CREATE TABLE order_marks (
       store_id text COLLATE "C" NOT NULL,
       order_id text COLLATE "C" NOT NULL,
       row_digest text,
       details_digest text,
       gone boolean NOT NULL DEFAULT false,
       PRIMARY KEY (store_id, order_id)
     );

     CREATE TABLE reads (
       store_id text COLLATE "C" NOT NULL,
       order_id text COLLATE "C" NOT NULL,
       rank int NOT NULL,
       asks int NOT NULL DEFAULT 1,
       failures int NOT NULL DEFAULT 0,
       due_at timestamptz NOT NULL DEFAULT now(),
       cause json NOT NULL,
       PRIMARY KEY (store_id, order_id)
     ) WITH (autovacuum_vacuum_scale_factor = 0.02);
     CREATE INDEX reads_in_turn ON reads (store_id, rank, due_at);

     CREATE TABLE unreadable_orders (
       id uuid PRIMARY KEY,
       store_id text COLLATE "C" NOT NULL,
       -- Empty if not even the id could be read.
       order_id text COLLATE "C" NOT NULL,
       event text NOT NULL,
       cause text NOT NULL,
       attempts int NOT NULL DEFAULT 1,
       parked_at timestamptz NOT NULL DEFAULT now(),
       UNIQUE (store_id, order_id, event)
     )`,
  ),

  migration(
    'AddLocator1798848000100',
    `ALTER TABLE store_copies ADD locate_after timestamptz NOT NULL DEFAULT now();

     -- Orders whose branch is wanted. A row goes once it has been found or given up on.
     CREATE TABLE unlocated (
       store_id text COLLATE "C" NOT NULL,
       order_id text COLLATE "C" NOT NULL,
       placed_at timestamptz NOT NULL,
       tries int NOT NULL DEFAULT 0,
       due_at timestamptz NOT NULL DEFAULT now(),
       PRIMARY KEY (store_id, order_id)
     );

     -- Questions of a relocation's. One is dropped if its asker stops coming back for the answer.
     CREATE TABLE branch_probes (
       id uuid PRIMARY KEY,
       store_id text COLLATE "C" NOT NULL,
       order_id text COLLATE "C" NOT NULL,
       reference text NOT NULL,
       branches text[] NOT NULL,
       turn int NOT NULL,
       wanted_until timestamptz NOT NULL,
       answer json
     );
     CREATE INDEX branch_probes_of_order ON branch_probes (store_id, order_id);
     CREATE INDEX branch_probes_waiting ON branch_probes (store_id, wanted_until) WHERE answer IS NULL`,
  ),
];
