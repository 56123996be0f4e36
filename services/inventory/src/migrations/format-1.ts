import { migration } from '@sanad/database';

const PLACE = `store_id text COLLATE "C" NOT NULL, item text COLLATE "C" NOT NULL, location text COLLATE "C" NOT NULL`;

const LEDGER = `
  CREATE TABLE balances (
    ${PLACE},
    on_hand bigint NOT NULL CHECK (on_hand >= 0),
    held bigint NOT NULL CHECK (held >= 0),
    blocked bigint NOT NULL CHECK (blocked BETWEEN 0 AND on_hand),
    owed bigint NOT NULL CHECK (owed >= 0),
    safety_stock bigint NOT NULL,
    adjustment bigint NOT NULL,
    unlimited boolean NOT NULL,
    last_seq bigint NOT NULL,
    version bigint NOT NULL,
    moved_at timestamptz,
    counted_at timestamptz,
    anchored_at timestamptz,
    anchor_doubt bigint NOT NULL,
    doubt_until timestamptz,
    read_at timestamptz,
    salla_quantity bigint,
    unexplained bigint NOT NULL,
    suspect bigint NOT NULL,
    suspect_at timestamptz,
    difference bigint NOT NULL,
    untold bigint NOT NULL,
    unseen bigint NOT NULL,
    unsent bigint NOT NULL,
    in_flight bigint NOT NULL,
    pushable boolean NOT NULL,
    PRIMARY KEY (store_id, item, location)
  ) WITH (fillfactor = 70);
  CREATE INDEX balances_to_push ON balances (store_id, location) WHERE pushable;

  CREATE TABLE movements (
    ${PLACE},
    seq bigint NOT NULL,
    delta bigint NOT NULL,
    quantity_after bigint NOT NULL CHECK (quantity_after >= 0),
    held_delta bigint NOT NULL,
    blocked_delta bigint NOT NULL,
    owed_delta bigint NOT NULL,
    safety_stock_delta bigint NOT NULL,
    adjustment_delta bigint NOT NULL,
    occurred_at timestamptz NOT NULL,
    recorded_at timestamptz NOT NULL CHECK (occurred_at <= recorded_at),
    salla_applies boolean NOT NULL,
    reason text NOT NULL,
    actor text NOT NULL,
    reference text,
    PRIMARY KEY (store_id, item, location, seq)
  );
  CREATE FUNCTION refuse_rewriting() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN RAISE EXCEPTION '% is append-only', TG_TABLE_NAME; END $$;
  CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON movements EXECUTE FUNCTION refuse_rewriting();

  CREATE TABLE policies (
    store_id text COLLATE "C" NOT NULL,
    version int NOT NULL,
    terms json NOT NULL,
    created_at timestamptz NOT NULL,
    PRIMARY KEY (store_id, version)
  );
  CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON policies EXECUTE FUNCTION refuse_rewriting()`;

const STORES_AND_ITEMS = `
  CREATE TABLE store_copies (
    store_id text COLLATE "C" PRIMARY KEY,
    version int NOT NULL,
    timezone text NOT NULL,
    stock_owner text NOT NULL,
    pushes_since timestamptz,
    writes_paused boolean NOT NULL,
    can_call boolean NOT NULL,
    locations json NOT NULL,
    policy_version int NOT NULL,
    stocked_since timestamptz,
    rematch_after text COLLATE "C",
    sweep json,
    sweep_due_at timestamptz,
    swept_at timestamptz,
    catalogued_at timestamptz,
    reconcile_at timestamptz
  );

  CREATE TABLE items (
    store_id text COLLATE "C" NOT NULL,
    item text COLLATE "C" NOT NULL,
    sku text COLLATE "C",
    name text,
    kind text NOT NULL CHECK (kind IN ('goods', 'bundle', 'intangible')),
    components json NOT NULL,
    pooled boolean NOT NULL,
    kind_by_person boolean NOT NULL,
    known_since timestamptz NOT NULL,
    listed_at timestamptz,
    PRIMARY KEY (store_id, item)
  ) WITH (fillfactor = 70);
  CREATE INDEX items_by_sku ON items (store_id, sku);

  -- What Salla's product list said, which its quantities do not.
  CREATE TABLE products (
    store_id text COLLATE "C" NOT NULL,
    id text COLLATE "C" NOT NULL,
    kind text NOT NULL,
    components json NOT NULL,
    pooled boolean NOT NULL,
    PRIMARY KEY (store_id, id)
  );

  -- The item that a person said a line means. The label is a digest of what the line says.
  CREATE TABLE mappings (
    store_id text COLLATE "C" NOT NULL,
    label text COLLATE "C" NOT NULL,
    item text COLLATE "C" NOT NULL,
    PRIMARY KEY (store_id, label)
  )`;

const HOLDERS = `
  CREATE TABLE reservations (
    store_id text COLLATE "C" NOT NULL,
    id text COLLATE "C" NOT NULL,
    order_id text COLLATE "C",
    version int NOT NULL,
    revision int NOT NULL,
    state text NOT NULL CHECK (state IN ('held', 'used', 'released', 'expired')),
    lines json NOT NULL,
    expires_at timestamptz,
    extended_by text,
    reason text,
    policy_version int NOT NULL,
    created_at timestamptz NOT NULL,
    PRIMARY KEY (store_id, id)
  );
  CREATE INDEX reservations_held ON reservations (store_id, expires_at) WHERE state = 'held';

  CREATE TABLE order_stock (
    store_id text COLLATE "C" NOT NULL,
    order_id text COLLATE "C" NOT NULL,
    claim json NOT NULL,
    matches json NOT NULL,
    totals json NOT NULL,
    holding boolean NOT NULL,
    unmatched_at timestamptz,
    locate_asked boolean NOT NULL,
    relocation json,
    PRIMARY KEY (store_id, order_id)
  );
  CREATE INDEX order_stock_holding ON order_stock (store_id) WHERE holding;
  CREATE INDEX order_stock_unmatched ON order_stock (store_id, order_id) WHERE unmatched_at IS NOT NULL;

  -- Who holds what, by the holders' own records. A balance's "held" must be their sum.
  CREATE VIEW holds AS
    SELECT store_id, item, location, 'reservation:' || id AS reference, order_id, quantity - shipped AS quantity,
      created_at AS since, false AS sold_by_salla
    FROM reservations, json_to_recordset(lines) AS line (item text COLLATE "C", location text COLLATE "C", quantity bigint, shipped bigint)
    WHERE state = 'held' AND quantity > shipped
    UNION ALL
    SELECT store_id, item, location, 'order:' || order_id, order_id, held, (claim ->> 'placed_at')::timestamptz, true
    FROM order_stock, json_to_recordset(totals) AS total (item text COLLATE "C", location text COLLATE "C", held bigint)
    WHERE holding AND held > 0
    UNION ALL
    SELECT store_id, item, (relocation ->> 'location') COLLATE "C", 'relocation:' || (relocation ->> 'id'), order_id, held,
      (relocation ->> 'since')::timestamptz, false
    FROM order_stock, json_to_recordset(relocation -> 'lines') AS line (item text COLLATE "C", held bigint)
    WHERE holding AND held > 0`;

const CHECKS = `
  CREATE TABLE counts (
    id uuid PRIMARY KEY,
    store_id text COLLATE "C" NOT NULL,
    reference text,
    digest text NOT NULL,
    state text NOT NULL CHECK (state IN ('applied', 'held', 'rejected', 'compared')),
    as_of timestamptz NOT NULL,
    actor text NOT NULL,
    created_at timestamptz NOT NULL,
    counted int NOT NULL,
    waiting json,
    differences json NOT NULL
  );
  CREATE INDEX counts_of_store ON counts (store_id, id);
  CREATE UNIQUE INDEX counts_once ON counts (store_id, reference) WHERE state IN ('applied', 'held');

  CREATE TABLE reconciliations (
    id uuid PRIMARY KEY,
    store_id text COLLATE "C" NOT NULL,
    requested_at timestamptz NOT NULL DEFAULT now(),
    finished_at timestamptz,
    balances int,
    movements float8,
    breaks int
  );
  CREATE INDEX reconciliations_waiting ON reconciliations (id) WHERE finished_at IS NULL;

  CREATE TABLE ledger_breaks (
    reconciliation_id uuid NOT NULL REFERENCES reconciliations ON DELETE CASCADE,
    number bigint NOT NULL,
    item text NOT NULL,
    location text NOT NULL,
    seq bigint,
    "check" text NOT NULL,
    detail text NOT NULL,
    PRIMARY KEY (reconciliation_id, number)
  )`;

/** An order is one holder of a balance, whichever of its `lists` have the units. */
const holdsView = (lists: string): string => `
  CREATE OR REPLACE VIEW holds AS
    SELECT store_id, item, location, 'reservation:' || id AS reference, order_id, quantity - shipped AS quantity,
      created_at AS since, false AS sold_by_salla
    FROM reservations, json_to_recordset(lines) AS line (item text COLLATE "C", location text COLLATE "C", quantity bigint, shipped bigint)
    WHERE state = 'held' AND quantity > shipped
    UNION ALL
    SELECT store_id, item, location, 'order:' || order_id, order_id, held, since, true
    FROM order_stock, LATERAL (
      SELECT item, location, sum(held)::bigint AS held, min(coalesce(since, (claim ->> 'placed_at')::timestamptz)) AS since
      FROM (VALUES ${lists}) AS lists (list),
        json_to_recordset(list) AS total (item text COLLATE "C", location text COLLATE "C", held bigint, since timestamptz)
      WHERE held > 0 GROUP BY item, location
    ) AS its
    WHERE holding
    UNION ALL
    SELECT store_id, item, (relocation ->> 'location') COLLATE "C", 'relocation:' || (relocation ->> 'id'), order_id, held,
      (relocation ->> 'since')::timestamptz, false
    FROM order_stock, json_to_recordset(relocation -> 'lines') AS line (item text COLLATE "C", held bigint)
    WHERE holding AND held > 0`;

export const FORMAT_1 = [
  migration('CreateInventory1798848000100', LEDGER, STORES_AND_ITEMS, HOLDERS, CHECKS),

  migration(
    'AddReships1799107200000',
    `ALTER TABLE order_stock
       ADD reships json NOT NULL DEFAULT '[]',
       ADD restocks json NOT NULL DEFAULT '[]',
       ADD reservation_ids json NOT NULL DEFAULT '[]';
     ${holdsView('(totals), (reships)')}`,
  ),

  migration(
    'IndexReservationsByOrder1799280000100',
    'CREATE INDEX reservations_of_order ON reservations (store_id, order_id) WHERE order_id IS NOT NULL',
  ),

  migration('ExpandSuspectReads1799625600000', 'ALTER TABLE balances ADD suspect_until timestamptz'),
];
