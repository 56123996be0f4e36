import { migration, type RetentionRule } from '@sanad/database';
import { TOPIC_RETENTION_DAYS } from './bus/bus';

export const CreateMessaging1798675200001 = migration(
  'CreateMessaging1798675200001',
  `-- The layout of Debezium's outbox event router, plus one text column for each header.
   CREATE TABLE outbox (
     seq bigint GENERATED ALWAYS AS IDENTITY (CACHE 1) PRIMARY KEY,
     id uuid NOT NULL,
     aggregatetype text NOT NULL,
     aggregateid text NOT NULL,
     type text NOT NULL,
     payload bytea NOT NULL CHECK (octet_length(payload) <= 900000),
     specversion text NOT NULL DEFAULT '1.0',
     contenttype text NOT NULL DEFAULT 'application/avro',
     source text NOT NULL,
     time text NOT NULL,
     storeid text NOT NULL,
     correlationid text NOT NULL,
     causationid text NOT NULL,
     traceparent text
   ) WITH (
     toast_tuple_target = 8160,
     autovacuum_vacuum_scale_factor = 0,
     autovacuum_vacuum_threshold = 5000,
     vacuum_truncate = false
   );

   CREATE TABLE inbox (
     message_id uuid PRIMARY KEY,
     received_at timestamptz NOT NULL DEFAULT now()
   );
   CREATE INDEX inbox_age ON inbox USING brin (received_at);

   CREATE TABLE dead_letters (
     id uuid PRIMARY KEY,
     seq bigint GENERATED ALWAYS AS IDENTITY,
     topic text NOT NULL,
     store_id text NOT NULL,
     key text NOT NULL,
     value bytea NOT NULL,
     headers json NOT NULL,
     cause text,
     attempts int NOT NULL,
     parked_at timestamptz NOT NULL DEFAULT now()
   );
   CREATE INDEX dead_letters_queue ON dead_letters (topic, key, store_id, seq)`,
);

export const CreateStandingFindings1798761600001 = migration(
  'CreateStandingFindings1798761600001',
  `CREATE TABLE standing_findings (
     store_id text NOT NULL,
     kind text NOT NULL,
     subject text NOT NULL,
     severity text NOT NULL,
     detail text NOT NULL,
     raised_at timestamptz NOT NULL DEFAULT now(),
     PRIMARY KEY (store_id, kind, subject)
   )`,
);

export const AddDeadLetterOrders1799280000000 = migration(
  'AddDeadLetterOrders1799280000000',
  `ALTER TABLE dead_letters ADD order_id text;
   UPDATE dead_letters SET order_id = key WHERE key ~ '^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$'
     AND topic ~ '^sanad.(orders|shipments|backfill|internal.observations|internal.labels)'`,
);

export const AddFindingSides1799280000001 = migration(
  'AddFindingSides1799280000001',
  'ALTER TABLE standing_findings ADD sides json, ADD ref text',
);

/** A row bars its store for good, so it has no retention rule. */
export const ExpandErasedStores1799539200002 = migration(
  'ExpandErasedStores1799539200002',
  `CREATE TABLE erased_stores (
     id text COLLATE "C" PRIMARY KEY,
     erased_at timestamptz NOT NULL DEFAULT now(),
     swept_at timestamptz
   )`,
);

/** How long a consumer remembers an event's id. */
export const INBOX_DAYS = TOPIC_RETENTION_DAYS + 7;

/** The outbox empties itself, and a dead letter or a finding stays until it is dealt with. */
export const INBOX_RETENTION: RetentionRule = {
  table: 'inbox',
  expired: `received_at < now() - interval '${INBOX_DAYS} days'`,
};
