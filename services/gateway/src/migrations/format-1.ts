import { migration } from '@sanad/database';

export const FORMAT_1 = [
  // Neither table has a retention rule: they say who each name in the audit trails was, and who let them in.
  migration(
    'CreateAccess1798761600100',
    `CREATE TABLE users (
       store_id text NOT NULL,
       id uuid NOT NULL,
       name text NOT NULL,
       role text NOT NULL,
       locations text[],
       sources text[] NOT NULL,
       created_at timestamptz NOT NULL DEFAULT now(),
       created_by text NOT NULL,
       role_set_at timestamptz,
       role_set_by text,
       removed_at timestamptz,
       removed_by text,
       PRIMARY KEY (store_id, id)
     );
     CREATE TABLE keys (
       store_id text NOT NULL,
       id uuid NOT NULL,
       secret_hash text NOT NULL UNIQUE,
       hint text NOT NULL,
       user_id uuid,
       -- A program's. A user's key has the user's.
       name text,
       role text,
       locations text[],
       sources text[],
       created_at timestamptz NOT NULL DEFAULT now(),
       created_by text NOT NULL,
       revoked_at timestamptz,
       revoked_by text,
       PRIMARY KEY (store_id, id),
       FOREIGN KEY (store_id, user_id) REFERENCES users,
       CHECK (num_nonnulls(name, role, sources) = CASE WHEN user_id IS NULL THEN 3 ELSE 0 END)
     )`,
  ),

  migration(
    'CreateSessions1798848000000',
    `CREATE TABLE sessions (
       digest text PRIMARY KEY,
       -- The key that it stands for. Null for the operator's.
       key_hash text REFERENCES keys (secret_hash),
       -- A sign-in link, which becomes a session when it is opened.
       is_link boolean NOT NULL,
       expires_at timestamptz NOT NULL
     )`,
  ),
];
