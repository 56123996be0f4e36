import { migration } from '@sanad/database';

/** The flags that an order could carry when this migration was released. */
const FLAGS = {
  total_mismatch: "The order's parts do not add up to Salla's total, which is taken as true",
  amount_rounded: 'Salla gave an amount with more decimals than its currency has, and it was rounded',
  unknown_status: 'Salla gave a status that Sanad does not know; the states follow the last known one',
  missing_in_salla:
    'Salla says that it has no such order. It may have been deleted; nothing has been cancelled',
};

export const FORMAT_1 = [
  migration(
    'CreateOrders1798675200100',
    `CREATE TABLE orders (
       store_id text COLLATE "C" NOT NULL,
       id text COLLATE "C" NOT NULL,
       version int NOT NULL CHECK (version > 0),
       reference text COLLATE "C",
       placed_at timestamptz,
       listed_at timestamptz NOT NULL,
       updated_at timestamptz NOT NULL,
       status text COLLATE "C" NOT NULL,
       commercial text NOT NULL,
       payment text NOT NULL,
       fulfillment text NOT NULL,
       shipping text NOT NULL,
       return text NOT NULL,
       snapshot json NOT NULL,
       contact json NOT NULL,
       PRIMARY KEY (store_id, id)
     ) WITH (toast_tuple_target = 8160);
     CREATE INDEX orders_newest ON orders (store_id, listed_at, id);
     CREATE INDEX orders_by_status ON orders (store_id, status, listed_at, id);
     CREATE INDEX orders_by_reference ON orders (store_id, reference);

     CREATE TABLE order_audit (
       store_id text COLLATE "C" NOT NULL,
       order_id text COLLATE "C" NOT NULL,
       seq bigint GENERATED ALWAYS AS IDENTITY,
       recorded_at timestamptz NOT NULL,
       actor text NOT NULL,
       action text NOT NULL,
       source text NOT NULL,
       stamp timestamptz,
       version int NOT NULL,
       changes json NOT NULL,
       correlation_id text NOT NULL,
       causation_id text NOT NULL,
       PRIMARY KEY (store_id, order_id, seq)
     );

     CREATE TABLE salla_facts (
       store_id text COLLATE "C" NOT NULL,
       order_id text COLLATE "C" NOT NULL,
       facts bytea NOT NULL,
       PRIMARY KEY (store_id, order_id)
     ) WITH (toast_tuple_target = 8160);

     CREATE TABLE store_copies (
       id text COLLATE "C" PRIMARY KEY,
       version bigint NOT NULL,
       timezone text NOT NULL,
       connected_at timestamptz NOT NULL
     )`,
  ),

  migration(
    'AddReviews1798761600100',
    `-- Every order that is there already gets one review, which gives it its activity.
     ALTER TABLE salla_facts
       ADD found_at timestamptz,
       ADD missing_at timestamptz,
       ADD listed boolean NOT NULL DEFAULT false,
       ADD review_at timestamptz DEFAULT now(),
       ADD listable boolean NOT NULL DEFAULT true;
     CREATE INDEX salla_facts_due ON salla_facts (review_at) WHERE review_at IS NOT NULL;

     ALTER TABLE store_copies ADD readable boolean NOT NULL DEFAULT false;

     CREATE TABLE status_maps (
       store_id text COLLATE "C" PRIMARY KEY,
       map json NOT NULL,
       -- The last order id that follows this map. Null once all do.
       applied_through text COLLATE "C"
     )`,
  ),

  migration(
    'AddStockTold1798848000100',
    `ALTER TABLE orders ADD stock_told text;
     ALTER TABLE salla_facts ADD shipped_at timestamptz, ADD called_off_at timestamptz;
     -- A review tells inventory of each order that holds stock.
     UPDATE salla_facts SET review_at = now() FROM orders
     WHERE (orders.store_id, orders.id) = (salla_facts.store_id, order_id) AND snapshot ->> 'activity' = 'open'`,
  ),

  // A relocation itself is a row of `remote_writes`.
  migration(
    'AddRelocations1798848000200',
    `ALTER TABLE orders ADD allocation json;
     -- Or each order would get a new version for gaining the field.
     UPDATE orders SET snapshot = (left(snapshot::text, -1) || ',"allocation":null}')::json;

     CREATE UNIQUE INDEX relocations_by_key ON remote_writes (store_id, (intent ->> 'operation_key')) WHERE kind = 'relocation';
     CREATE INDEX relocations_of_order ON remote_writes (store_id, subject) WHERE kind = 'relocation';

     CREATE INDEX relocations_unread ON remote_writes (sent_at) WHERE state = 'confirmed' AND evidence ->> 'quantities_show' IS NULL;

     CREATE TABLE relocation_ledger (
       relocation_id uuid NOT NULL REFERENCES remote_writes,
       seq bigint GENERATED ALWAYS AS IDENTITY,
       recorded_at timestamptz NOT NULL DEFAULT clock_timestamp(),
       kind text NOT NULL,
       actor text NOT NULL,
       content json NOT NULL,
       PRIMARY KEY (relocation_id, seq)
     );
     CREATE FUNCTION refuse_rewriting() RETURNS trigger LANGUAGE plpgsql AS $$
       BEGIN RAISE EXCEPTION '% is append-only', TG_TABLE_NAME; END $$;
     CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON relocation_ledger EXECUTE FUNCTION refuse_rewriting();

     CREATE TABLE relocation_policies (store_id text COLLATE "C" PRIMARY KEY, terms json NOT NULL);

     CREATE TABLE systems (
       store_id text COLLATE "C" NOT NULL,
       id text COLLATE "C" NOT NULL,
       registered_at timestamptz NOT NULL DEFAULT now(),
       PRIMARY KEY (store_id, id)
     );

     -- One for each system that was registered when the move became known.
     CREATE TABLE acknowledgements (
       relocation_id uuid NOT NULL REFERENCES remote_writes,
       system text COLLATE "C" NOT NULL,
       acknowledged_at timestamptz,
       reference text,
       PRIMARY KEY (relocation_id, system)
     )`,
  ),

  migration(
    'AddParcels1798934400000',
    `CREATE TABLE parcels (
       store_id text COLLATE "C" NOT NULL,
       order_id text COLLATE "C" NOT NULL,
       id text COLLATE "C" NOT NULL,
       version int NOT NULL,
       parcel json NOT NULL,
       PRIMARY KEY (store_id, order_id, id)
     )`,
  ),

  migration(
    'AddJournal1799020800000',
    `CREATE TABLE journal (
       store_id text COLLATE "C" NOT NULL,
       order_id text COLLATE "C" NOT NULL,
       seq int NOT NULL,
       id uuid NOT NULL,
       kind text NOT NULL,
       occurred_at timestamptz NOT NULL,
       entry json NOT NULL,
       PRIMARY KEY (store_id, order_id, seq)
     );
     CREATE INDEX journal_refunds ON journal (store_id, occurred_at, id) WHERE kind = 'refund';
     CREATE UNIQUE INDEX journal_refund_ids ON journal (id) WHERE kind = 'refund';
     CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON journal EXECUTE FUNCTION refuse_rewriting();

     CREATE TABLE payment_operations (
       store_id text COLLATE "C" NOT NULL,
       order_id text COLLATE "C" NOT NULL,
       seq int NOT NULL,
       id uuid NOT NULL UNIQUE,
       kind text NOT NULL,
       provider text COLLATE "C",
       state text NOT NULL,
       sent_at timestamptz,
       queries int NOT NULL,
       offered boolean NOT NULL,
       operation json NOT NULL,
       PRIMARY KEY (store_id, order_id, seq)
     );
     CREATE INDEX operations_open ON payment_operations (sent_at) WHERE state IN ('pending', 'unknown') AND provider IS NOT NULL;
     CREATE INDEX operations_offered ON payment_operations (store_id, provider, id) WHERE offered;
     CREATE INDEX operations_refunds ON payment_operations (store_id, id) WHERE kind = 'refund';

     CREATE TABLE policies (
       store_id text COLLATE "C" NOT NULL,
       name text NOT NULL,
       version int NOT NULL,
       terms json NOT NULL,
       PRIMARY KEY (store_id, name)
     );

     CREATE TABLE outside_references (
       store_id text COLLATE "C" NOT NULL,
       order_id text COLLATE "C" NOT NULL,
       subject_type text COLLATE "C" NOT NULL,
       subject_id text COLLATE "C" NOT NULL,
       system text COLLATE "C" NOT NULL,
       type text COLLATE "C" NOT NULL,
       id text COLLATE "C" NOT NULL,
       -- The id as it is searched for.
       key text COLLATE "C" NOT NULL,
       seq bigint GENERATED ALWAYS AS IDENTITY,
       actor text NOT NULL,
       PRIMARY KEY (store_id, order_id, subject_type, subject_id, system, type, id)
     );
     CREATE INDEX outside_references_by_key ON outside_references (store_id, key);
     CREATE INDEX parcels_by_id ON parcels (store_id, id);

     ALTER TABLE store_copies ADD stock_owner text, ADD locations json;

     ALTER TABLE order_audit ADD reason text;
     ALTER TABLE orders ADD troubles text, ADD cod text, ADD collected_at timestamptz;
     CREATE INDEX orders_with_cash_out ON orders (store_id, cod, listed_at, id) WHERE cod IN ('due', 'collected');
     UPDATE orders SET snapshot =
       (left(snapshot::text, -1) || ',"channel":null,"stop_reason":null,"payments":null,"invoices":null}')::json;
     -- A review gives each order its journal.
     UPDATE salla_facts SET review_at = now()`,
  ),

  migration(
    'AddSallaPayments1799020800100',
    `CREATE TABLE salla_payments (
       store_id text COLLATE "C" NOT NULL,
       kind text COLLATE "C" NOT NULL,
       id text COLLATE "C" NOT NULL,
       -- Empty for a transaction that has no order.
       order_id text COLLATE "C" NOT NULL,
       status text,
       rank int NOT NULL,
       payment json NOT NULL,
       PRIMARY KEY (store_id, kind, id)
     );
     CREATE INDEX salla_payments_of_order ON salla_payments (store_id, order_id);

     CREATE TABLE payment_sweeps (
       store_id text COLLATE "C" PRIMARY KEY,
       due_at timestamptz NOT NULL DEFAULT now(),
       -- An update came while it was under way, so another follows at once.
       again boolean NOT NULL DEFAULT false,
       list int NOT NULL DEFAULT 0,
       page int NOT NULL DEFAULT 1,
       -- As the list's first page gave it.
       total int NOT NULL DEFAULT 0,
       -- By list: the rows that Salla counted and that a whole walk did not find.
       unfound json NOT NULL DEFAULT '{}'
     )`,
  ),

  migration(
    'AddPlacements1799020800200',
    `CREATE TABLE placements (
       store_id text COLLATE "C" NOT NULL,
       order_id text COLLATE "C" NOT NULL,
       workflow int NOT NULL,
       -- 'inventory' or 'provider' while it is undecided and counts against the store's cap.
       waits_on text,
       queued_for text COLLATE "C",
       due_at timestamptz,
       since timestamptz NOT NULL,
       placement json NOT NULL,
       PRIMARY KEY (store_id, order_id)
     ) WITH (toast_tuple_target = 8160);
     CREATE INDEX placements_waiting ON placements (store_id) WHERE waits_on IS NOT NULL;
     CREATE INDEX placements_queued ON placements (store_id, queued_for, since, order_id) WHERE queued_for IS NOT NULL;
     CREATE INDEX placements_due ON placements (due_at) WHERE due_at IS NOT NULL;

     -- Inventory and each payment provider, as a store's orders find them.
     CREATE TABLE peers (
       store_id text COLLATE "C" NOT NULL,
       peer text COLLATE "C" NOT NULL,
       -- The first request since its last answer.
       unanswered_since timestamptz,
       -- When a queued order was last let through.
       drained_at timestamptz NOT NULL DEFAULT now(),
       PRIMARY KEY (store_id, peer)
     )`,
  ),

  migration(
    'AddStatements1799020800300',
    `CREATE TABLE cod_statements (
       id uuid PRIMARY KEY,
       store_id text COLLATE "C" NOT NULL,
       -- Of its waybills and amounts, in no order.
       digest text NOT NULL,
       name text,
       actor text NOT NULL,
       imported_at timestamptz NOT NULL DEFAULT now(),
       UNIQUE (store_id, digest)
     );

     CREATE TABLE cod_lines (
       statement_id uuid NOT NULL REFERENCES cod_statements,
       seq int NOT NULL,
       "row" int NOT NULL,
       waybill text NOT NULL,
       key text COLLATE "C" NOT NULL,
       amount text NOT NULL,
       currency text,
       -- Null until it has been matched.
       outcome text,
       order_id text COLLATE "C",
       expected text,
       PRIMARY KEY (statement_id, seq)
     );
     CREATE INDEX cod_lines_unmatched ON cod_lines (statement_id, seq) WHERE outcome IS NULL`,
  ),

  migration(
    'AddHandling1799107200000',
    `ALTER TABLE store_copies ADD fulfillment_since timestamptz, ADD status_since timestamptz;

     -- created_at is null for those that were there before it.
     ALTER TABLE orders ADD handling json, ADD due_at timestamptz, ADD created_at timestamptz;
     CREATE INDEX orders_due ON orders (due_at) WHERE due_at IS NOT NULL;
     -- Or each order would get a new version for gaining the field.
     UPDATE orders SET snapshot = (left(snapshot::text, -1) || ',"handling":null}')::json;

     -- These two only find what an order's handling holds.
     CREATE TABLE fulfillments (
       id uuid PRIMARY KEY,
       store_id text COLLATE "C" NOT NULL,
       order_id text COLLATE "C" NOT NULL,
       location text COLLATE "C" NOT NULL,
       state text NOT NULL,
       is_reship boolean NOT NULL,
       -- Its warehouse has a command to answer.
       offered boolean NOT NULL,
       -- Its parcels that wait for a label.
       unlabelled int NOT NULL,
       wants_reallocation boolean NOT NULL
     );
     CREATE INDEX fulfillments_of_store ON fulfillments (store_id, id);
     CREATE INDEX fulfillments_offered ON fulfillments (store_id, location, id) WHERE offered;
     CREATE INDEX fulfillments_waiting ON fulfillments (store_id, location, id) WHERE state IN ('queued', 'sent') OR unlabelled > 0;
     CREATE INDEX fulfillments_short ON fulfillments (id) WHERE wants_reallocation;

     CREATE TABLE returns (
       id uuid PRIMARY KEY,
       store_id text COLLATE "C" NOT NULL,
       order_id text COLLATE "C" NOT NULL,
       location text COLLATE "C",
       state text NOT NULL
     );
     CREATE INDEX returns_of_store ON returns (store_id, id)`,
  ),

  migration(
    'AddReconciling1799280000100',
    `ALTER TABLE orders ADD stock_asked text;
     -- Deriving an order fills that in, and gives its findings their sides.
     UPDATE orders SET due_at = now() WHERE troubles IS NOT NULL OR snapshot ->> 'activity' = 'open';

     ALTER TABLE payment_operations ADD unchecked_since timestamptz;
     CREATE INDEX operations_unchecked ON payment_operations (unchecked_since) WHERE unchecked_since IS NOT NULL;

     ALTER TABLE systems ADD orders_since timestamptz;
     CREATE TABLE bookings (
       store_id text COLLATE "C" NOT NULL,
       order_id text COLLATE "C" NOT NULL,
       system text COLLATE "C" NOT NULL,
       version int NOT NULL,
       booked_at timestamptz NOT NULL DEFAULT now(),
       PRIMARY KEY (store_id, order_id, system)
     )`,
    [
      `INSERT INTO standing_findings (store_id, kind, subject, severity, detail, raised_at)
       SELECT store_id, flag, 'order:' || id, 'warning', $1::json ->> flag, updated_at
       FROM orders, json_array_elements_text(snapshot -> 'flags') AS flag`,
      [JSON.stringify(FLAGS)],
    ],
  ),

  // Each leaves out the state that most orders end in, which the newest orders supply quickly enough.
  migration(
    'IndexStates1799280000200',
    `CREATE INDEX orders_by_commercial ON orders (store_id, commercial, listed_at, id) WHERE commercial <> 'closed';
     CREATE INDEX orders_by_payment ON orders (store_id, payment, listed_at, id) WHERE payment <> 'captured';
     CREATE INDEX orders_by_fulfillment ON orders (store_id, fulfillment, listed_at, id) WHERE fulfillment <> 'fulfilled';
     CREATE INDEX orders_by_shipping ON orders (store_id, shipping, listed_at, id) WHERE shipping <> 'delivered';
     CREATE INDEX orders_by_return ON orders (store_id, "return", listed_at, id) WHERE "return" <> 'none'`,
  ),

  migration(
    'ExpandRestoredStores1799539200100',
    'ALTER TABLE store_copies ADD is_restored boolean NOT NULL DEFAULT false',
  ),

  // Each keeps details from coming back, so they have no retention rule.
  migration(
    'ExpandErasures1799539200200',
    `CREATE TABLE erasures (
       store_id text COLLATE "C" NOT NULL,
       -- customer:ID or order:ID
       subject text COLLATE "C" NOT NULL,
       erased_at timestamptz NOT NULL,
       actor text NOT NULL,
       reason text NOT NULL,
       PRIMARY KEY (store_id, subject)
     );
     ALTER TABLE store_copies ADD has_erasures boolean NOT NULL DEFAULT false`,
  ),
];
