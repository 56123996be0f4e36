import { migration } from '@sanad/database';

export const FORMAT_1 = [
  migration(
    'CreateDeliveries1798675200100',
    `CREATE TABLE deliveries (
       id uuid PRIMARY KEY,
       digest text COLLATE "C" NOT NULL UNIQUE,
       received_at timestamptz NOT NULL,
       store_id text,
       event text,
       outcome text NOT NULL CHECK (outcome IN ('translated', 'ignored', 'parked')),
       cause text CHECK ((cause IS NOT NULL) = (outcome = 'parked')),
       attempts int NOT NULL DEFAULT 1,
       sealed_body bytea NOT NULL
     ) WITH (toast_tuple_target = 8160);
     -- Ciphertext does not compress, so do not try.
     ALTER TABLE deliveries ALTER sealed_body SET STORAGE EXTERNAL;
     CREATE INDEX deliveries_parked ON deliveries (id) WHERE outcome = 'parked';
     CREATE INDEX deliveries_age ON deliveries (received_at)`,
  ),

  migration(
    'CreateWebhookHours1798761600100',
    `CREATE TABLE webhook_hours (
       store_id text NOT NULL,
       -- Counted from the epoch.
       hour int NOT NULL,
       webhooks int NOT NULL,
       -- The hour's last report was that the app is gone, so no more are expected.
       uninstalled boolean NOT NULL,
       PRIMARY KEY (store_id, hour)
     )`,
  ),
];
