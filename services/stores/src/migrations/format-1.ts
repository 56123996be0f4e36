import { migration } from '@sanad/database';

export const FORMAT_1 = [
  migration(
    'CreateStores1798675200100',
    `CREATE TABLE stores (
       id text COLLATE "C" PRIMARY KEY,
       version int NOT NULL,
       name text NOT NULL,
       timezone text NOT NULL,
       stock_owner text NOT NULL CHECK (stock_owner IN ('salla', 'ledger')),
       connected_at timestamptz NOT NULL,
       sealed_tokens bytea
     )`,
  ),

  migration(
    'AddConnections1798761600100',
    `ALTER TABLE stores
       ADD locations json,
       ADD state text NOT NULL DEFAULT 'no_token',
       ADD reason text,
       ADD installed boolean NOT NULL DEFAULT false,
       ADD token_generation int NOT NULL DEFAULT 0,
       ADD token_health text NOT NULL DEFAULT 'working',
       ADD authorized_at timestamptz,
       ADD uninstall_reported_at timestamptz,
       ADD missing_scopes json NOT NULL DEFAULT '{}',
       ADD refresh_due_at timestamptz,
       ADD upkeep_at timestamptz;
     UPDATE stores SET state = 'checking', upkeep_at = now(), refresh_due_at = now() + interval '1 day'
     WHERE sealed_tokens IS NOT NULL;

     -- Every token that any store has had, by digest. Setting sent_at is the one ticket to use a refresh token.
     CREATE TABLE known_tokens (
       digest text PRIMARY KEY,
       sent_at timestamptz,
       outcome text CHECK (outcome IN ('granted', 'refused', 'unknown'))
     );

     CREATE TABLE budgets (
       store_id text PRIMARY KEY,
       budget json NOT NULL
     ) WITH (fillfactor = 50)`,
  ),

  migration(
    'AddAutomation1798848000100',
    `ALTER TABLE stores
       ADD automation_since json NOT NULL DEFAULT '{"fulfillment": null, "status": null, "pickup": null, "stock": null}',
       ADD writes_paused boolean NOT NULL DEFAULT false;

     -- A row is the one ticket to send a write. Its outcome is null until the call has ended.
     CREATE TABLE attempts (
       id uuid PRIMARY KEY,
       store_id text COLLATE "C" NOT NULL,
       ends_by timestamptz NOT NULL,
       outcome json
     )`,
  ),

  migration(
    'ExpandRestoredStores1799539200100',
    'ALTER TABLE stores ADD restored json, ADD refresh_pause text',
  ),
];
