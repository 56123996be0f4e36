import { migration } from '@sanad/database';

export const FORMAT_1 = [
  migration(
    'CreateFeed1798675200100',
    `CREATE TABLE feeds (store_id text COLLATE "C" PRIMARY KEY, last_position bigint NOT NULL);

     CREATE TABLE feed_events (
       store_id text COLLATE "C" NOT NULL,
       position bigint NOT NULL,
       event json NOT NULL,
       added_at timestamptz NOT NULL DEFAULT clock_timestamp(),
       PRIMARY KEY (store_id, position)
     ) WITH (toast_tuple_target = 8160);
     CREATE INDEX feed_events_age ON feed_events USING brin (added_at)`,
  ),

  // A store has few webhooks, and a person removes them.
  migration(
    'CreateWebhooks1799452800000',
    `CREATE TABLE webhooks (
       id uuid PRIMARY KEY,
       store_id text COLLATE "C" NOT NULL,
       -- Null for the store's events.
       location text,
       feed text COLLATE "C" NOT NULL,
       url text NOT NULL,
       types text[] NOT NULL,
       sealed_secret bytea NOT NULL,
       sealed_previous bytea,
       previous_until timestamptz,
       paused_by text,
       -- Its place in the feed. Each event up to here that it wants has a delivery.
       queued_through bigint NOT NULL,
       -- Rises with each replay, so that a try which was under way settles nothing.
       replays int NOT NULL DEFAULT 0,
       -- Rounds in a row in which the endpoint was down or asked for a rest.
       outages int NOT NULL DEFAULT 0,
       due_at timestamptz,
       -- False while it rests or has as many pending as it may: a new event is then no reason to look.
       listens boolean NOT NULL DEFAULT true,
       created_at timestamptz NOT NULL DEFAULT now(),
       created_by text NOT NULL
     );
     CREATE INDEX webhooks_of_store ON webhooks (store_id, id);

     CREATE TABLE deliveries (
       webhook_id uuid NOT NULL REFERENCES webhooks ON DELETE CASCADE,
       position bigint NOT NULL,
       event_id text NOT NULL,
       type text NOT NULL,
       key text NOT NULL,
       state text NOT NULL DEFAULT 'pending',
       failures int NOT NULL DEFAULT 0,
       attempts jsonb NOT NULL DEFAULT '[]',
       note text,
       queued_at timestamptz NOT NULL DEFAULT now(),
       due_at timestamptz NOT NULL DEFAULT now(),
       PRIMARY KEY (webhook_id, position)
     );
     CREATE INDEX deliveries_pending ON deliveries (webhook_id, key, position) WHERE state = 'pending';
     CREATE INDEX deliveries_age ON deliveries (queued_at)`,
  ),

  // A row for each feed and restore.
  migration(
    'ExpandFeedEpochs1799539200100',
    `CREATE TABLE feed_epochs (
       store_id text COLLATE "C" NOT NULL,
       epoch int NOT NULL,
       begins_after bigint NOT NULL,
       PRIMARY KEY (store_id, epoch)
     )`,
  ),
];
