import { migration } from '@sanad/database';

export const FORMAT_1 = [
  // A command to Salla is a row of `remote_writes`.
  migration(
    'CreateShipments1798934400000',
    `CREATE TABLE store_copies (
       id text COLLATE "C" PRIMARY KEY,
       version int NOT NULL,
       timezone text NOT NULL,
       connected_at timestamptz NOT NULL,
       can_call boolean NOT NULL,
       pickups_since timestamptz,
       policy json,
       scope_refused_at timestamptz
     );

     CREATE TABLE carriers (
       store_id text COLLATE "C" NOT NULL,
       id text COLLATE "C" NOT NULL,
       hook uuid NOT NULL UNIQUE,
       sealed_secret text,
       terms json NOT NULL,
       PRIMARY KEY (store_id, id)
     );

     CREATE TABLE shipments (
       store_id text COLLATE "C" NOT NULL,
       id text COLLATE "C" NOT NULL,
       order_id text COLLATE "C" NOT NULL,
       version int NOT NULL,
       facts json NOT NULL,
       snapshot json NOT NULL,
       conflicts json NOT NULL,
       times json NOT NULL,
       troubles json NOT NULL,
       -- When to derive it again, though nothing new is received.
       due_at timestamptz,
       -- The rest is copied from those, for lists and measures.
       listed_at timestamptz NOT NULL,
       direction text NOT NULL,
       status text NOT NULL,
       carrier text,
       branch_id text,
       ready_at timestamptz,
       picked_up_at timestamptz,
       pickup_source text,
       accepted_at timestamptz,
       needs_review boolean NOT NULL,
       PRIMARY KEY (store_id, id)
     ) WITH (fillfactor = 80);
     CREATE INDEX shipments_listed ON shipments (store_id, listed_at, id);
     CREATE INDEX shipments_of_order ON shipments (store_id, order_id);
     CREATE INDEX shipments_due ON shipments (due_at) WHERE due_at IS NOT NULL;

     -- Each name that a shipment has had: its id and its waybills.
     CREATE TABLE subjects (
       store_id text COLLATE "C" NOT NULL,
       subject text COLLATE "C" NOT NULL,
       shipment_id text COLLATE "C" NOT NULL,
       PRIMARY KEY (store_id, subject, shipment_id)
     );

     -- Those that observations name, and no shipment has yet.
     CREATE TABLE awaited (
       store_id text COLLATE "C" NOT NULL,
       subject text COLLATE "C" NOT NULL,
       PRIMARY KEY (store_id, subject)
     );

     CREATE TABLE payloads (
       store_id text COLLATE "C" NOT NULL,
       hash text COLLATE "C" NOT NULL,
       sealed bytea NOT NULL,
       PRIMARY KEY (store_id, hash)
     );
     ALTER TABLE payloads ALTER sealed SET STORAGE EXTERNAL;

     CREATE TABLE observations (
       store_id text COLLATE "C" NOT NULL,
       id uuid PRIMARY KEY,
       subject text COLLATE "C" NOT NULL,
       event_key text COLLATE "C" NOT NULL,
       digest text COLLATE "C" NOT NULL,
       source text NOT NULL,
       carrier text,
       source_event_id text NOT NULL,
       type text NOT NULL,
       time_as_sent text NOT NULL,
       timezone text,
       occurred_at timestamptz,
       doubt text CHECK ((doubt IS NULL) <> (occurred_at IS NULL)),
       received_at timestamptz NOT NULL,
       payload_hash text NOT NULL,
       verification text NOT NULL,
       actor text,
       correction json,
       UNIQUE (store_id, event_key, digest)
     );
     CREATE INDEX observations_of_subject ON observations (store_id, subject);

     CREATE TABLE reviews (
       store_id text COLLATE "C" NOT NULL,
       shipment_id text COLLATE "C" NOT NULL,
       seq bigint GENERATED ALWAYS AS IDENTITY,
       observation_id uuid NOT NULL,
       verdict text NOT NULL,
       actor text NOT NULL,
       reason text NOT NULL,
       previous timestamptz,
       reviewed_at timestamptz NOT NULL,
       PRIMARY KEY (store_id, shipment_id, seq)
     );

     CREATE FUNCTION refuse_rewriting() RETURNS trigger LANGUAGE plpgsql AS $$
       BEGIN RAISE EXCEPTION '% is append-only', TG_TABLE_NAME; END $$;
     CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON observations EXECUTE FUNCTION refuse_rewriting();
     CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON payloads EXECUTE FUNCTION refuse_rewriting();
     CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON reviews EXECUTE FUNCTION refuse_rewriting();

     CREATE TABLE unread_calls (
       store_id text COLLATE "C" NOT NULL,
       carrier text COLLATE "C" NOT NULL,
       id uuid NOT NULL,
       received_at timestamptz NOT NULL,
       verification text NOT NULL,
       sealed_body text NOT NULL,
       -- Null while it waits to be read again.
       cause text,
       PRIMARY KEY (store_id, carrier, id)
     );
     CREATE INDEX unread_calls_due ON unread_calls (store_id) WHERE cause IS NULL;

     CREATE TABLE reads (
       store_id text COLLATE "C" NOT NULL,
       kind text NOT NULL,
       id text COLLATE "C" NOT NULL,
       asked_at timestamptz NOT NULL DEFAULT now(),
       asks int NOT NULL DEFAULT 1,
       failures int NOT NULL DEFAULT 0,
       due_at timestamptz NOT NULL DEFAULT now(),
       PRIMARY KEY (store_id, kind, id)
     );
     CREATE INDEX reads_due ON reads (store_id, due_at);

     CREATE INDEX commands_of_shipment ON remote_writes (store_id, subject)`,
  ),

  migration(
    'CreateParcels1799193600000',
    `CREATE TABLE parcels (
       store_id text COLLATE "C" NOT NULL,
       id text COLLATE "C" NOT NULL,
       order_id text COLLATE "C" NOT NULL,
       held json NOT NULL,
       -- Its receiver and address, only while Salla is being asked for its label.
       sealed_contact bytea,
       -- Salla has changed a shipment of its order.
       is_due boolean NOT NULL DEFAULT false,
       created_at timestamptz NOT NULL DEFAULT now(),
       PRIMARY KEY (store_id, id)
     );
     CREATE INDEX parcels_of_order ON parcels (store_id, order_id);
     CREATE INDEX parcels_due ON parcels (store_id) WHERE is_due;

     -- A store has a row only while its label requests fail, and until those that waited have gone.
     CREATE TABLE label_queues (
       store_id text COLLATE "C" PRIMARY KEY,
       -- In a row. Zero while it drains.
       failures int NOT NULL,
       next_at timestamptz NOT NULL,
       probe_id uuid
     )`,
  ),

  migration(
    'AddReadPriority1799280000100',
    `ALTER TABLE reads ADD unknown_since timestamptz;
     CREATE INDEX reads_for_unknowns ON reads (store_id, unknown_since) WHERE unknown_since IS NOT NULL`,
  ),

  // Each keeps payloads from coming back, so they have no retention rule.
  migration(
    'ExpandErasedOrders1799539200100',
    `CREATE TABLE erased_orders (
       store_id text COLLATE "C" NOT NULL,
       order_id text COLLATE "C" NOT NULL,
       PRIMARY KEY (store_id, order_id)
     )`,
  ),
];
