import { migration } from '@sanad/database';

const DISCREPANCIES = `
  CREATE TABLE alerts (
    id uuid PRIMARY KEY,
    cause text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    -- When a discrepancy last became part of its incident.
    joined_at timestamptz NOT NULL DEFAULT now(),
    -- Null while the incident is being gathered.
    message jsonb,
    delivered text[] NOT NULL DEFAULT '{}',
    failures int NOT NULL DEFAULT 0,
    error text,
    -- Null once every channel has it.
    due_at timestamptz
  );
  CREATE INDEX alerts_of_cause ON alerts (cause, id);
  CREATE INDEX alerts_due ON alerts (due_at) WHERE due_at IS NOT NULL;

  CREATE TABLE discrepancies (
    id uuid PRIMARY KEY,
    -- Empty if it is of no store.
    store_id text COLLATE "C" NOT NULL,
    kind text COLLATE "C" NOT NULL,
    subject text COLLATE "C" NOT NULL,
    order_id text COLLATE "C",
    owner text NOT NULL,
    severity text NOT NULL,
    cause text COLLATE "C" NOT NULL,
    detail text NOT NULL,
    sides json NOT NULL,
    ref text,
    state text NOT NULL CHECK (state IN ('open', 'accepted', 'explained', 'closed')),
    version int NOT NULL,
    times_opened int NOT NULL,
    opened_at timestamptz NOT NULL,
    closed_at timestamptz CHECK ((closed_at IS NOT NULL) = (state = 'closed')),
    -- When its owner's report was last taken, so that an older reading cannot undo a newer one.
    heard_at timestamptz NOT NULL,
    assignee text,
    -- These two start afresh each time that it opens.
    fixed_at timestamptz,
    alert_id uuid REFERENCES alerts ON DELETE SET NULL,
    UNIQUE (store_id, subject, kind)
  );
  CREATE INDEX discrepancies_listed ON discrepancies (store_id, state, id);
  CREATE INDEX discrepancies_open ON discrepancies (cause, store_id, id) WHERE state = 'open';
  CREATE INDEX discrepancies_of_order ON discrepancies (store_id, order_id) WHERE order_id IS NOT NULL;
  CREATE INDEX discrepancies_of_alert ON discrepancies (alert_id) WHERE alert_id IS NOT NULL;
  CREATE INDEX discrepancies_untold ON discrepancies (cause) WHERE state = 'open' AND severity = 'serious' AND alert_id IS NULL;

  CREATE TABLE history (
    discrepancy_id uuid NOT NULL REFERENCES discrepancies ON DELETE CASCADE,
    seq bigint GENERATED ALWAYS AS IDENTITY,
    at timestamptz NOT NULL,
    event text NOT NULL,
    actor text NOT NULL,
    text text,
    PRIMARY KEY (discrepancy_id, seq)
  );

  -- What a person was shown of a cause, and has yet to act on.
  CREATE TABLE previews (
    id uuid NOT NULL,
    discrepancy_id uuid NOT NULL,
    version int NOT NULL,
    action text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (id, discrepancy_id)
  )`;

const COMPARING = `
  CREATE TABLE stores (
    id text COLLATE "C" PRIMARY KEY,
    deadlines json,
    full_run_at timestamptz NOT NULL DEFAULT now()
  );

  -- The orders that are to be compared: each has changed, differs, or has a deadline ahead.
  CREATE TABLE marks (
    store_id text COLLATE "C" NOT NULL,
    order_id text COLLATE "C" NOT NULL,
    due_at timestamptz NOT NULL,
    changed_at timestamptz,
    differs boolean NOT NULL DEFAULT false,
    -- The differences that may be only in flight, and the time that the services must have handled everything up to.
    suspects json NOT NULL DEFAULT '[]',
    awaits timestamptz,
    PRIMARY KEY (store_id, order_id)
  ) WITH (fillfactor = 70, autovacuum_vacuum_scale_factor = 0.02);
  CREATE INDEX marks_due ON marks (store_id, due_at);
  CREATE INDEX marks_awaiting ON marks (store_id, awaits) WHERE awaits IS NOT NULL;

  CREATE TABLE runs (
    id uuid PRIMARY KEY,
    store_id text COLLATE "C" NOT NULL,
    scope text NOT NULL CHECK (scope IN ('changed', 'full')),
    state text NOT NULL DEFAULT 'queued',
    -- The last order that has been compared.
    checkpoint text COLLATE "C" NOT NULL DEFAULT '',
    compared int NOT NULL DEFAULT 0,
    unreachable text[] NOT NULL DEFAULT '{}',
    requested_by text NOT NULL,
    requested_at timestamptz NOT NULL DEFAULT now(),
    compared_at timestamptz,
    finished_at timestamptz,
    due_at timestamptz DEFAULT now()
  );
  CREATE INDEX runs_of_store ON runs (store_id, id);
  CREATE INDEX runs_due ON runs (due_at) WHERE due_at IS NOT NULL`;

export const FORMAT_1 = [migration('CreateReconciliation1799280000100', DISCREPANCIES, COMPARING)];
