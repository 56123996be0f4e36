import { migration } from '@sanad/database';

/**
 * Keys recorded only the name of whoever issued them, and the operator could give any name. So a key counts as issued by
 * every key of that name that could have done it at the time, and by the operator, with whom every chain began.
 */
const ISSUERS_FROM_NAMES = `
  WITH RECURSIVE named AS (
    SELECT keys.store_id, keys.id, coalesce(user_id, keys.id)::text AS holder, coalesce(users.name, keys.name) AS name,
      keys.created_at, keys.created_by, revoked_at,
      coalesce(users.role, keys.role) = 'admin' OR role_set_at IS NOT NULL AS may_have_been_admin
    FROM keys LEFT JOIN users ON (users.store_id, users.id) = (keys.store_id, user_id)
  ), issued AS (
    SELECT key.id, issuer.id AS issuer_id, issuer.holder FROM named AS key JOIN named AS issuer
      ON issuer.store_id = key.store_id AND issuer.name = key.created_by AND issuer.may_have_been_admin
      AND issuer.created_at < key.created_at
      AND (issuer.revoked_at IS NULL OR issuer.revoked_at > key.created_at - interval '1 minute')
  ), chain AS (
    SELECT * FROM issued UNION
    SELECT chain.id, issued.issuer_id, issued.holder FROM chain JOIN issued ON issued.id = chain.issuer_id
  )
  UPDATE keys SET issuers = found.holders || issuers
  FROM (SELECT id, array_agg(DISTINCT holder) AS holders FROM chain GROUP BY id) AS found WHERE keys.id = found.id`;

const BINDINGS = `
  ADD providers text[] NOT NULL DEFAULT '{}',
  ADD systems text[] NOT NULL DEFAULT '{}',
  -- Set on a holder that could act as any provider and system until then.
  ADD upgraded_at timestamptz`;

export const FORMAT_2 = [
  migration(
    'ExpandOwnKeys1799798400400',
    `ALTER TABLE users ADD version int NOT NULL DEFAULT 1, ${BINDINGS};
     ALTER TABLE keys ADD issuers text[] NOT NULL DEFAULT '{admin}', ADD invited_by text, ADD verified_by text, ${BINDINGS};
     UPDATE users SET upgraded_at = now() WHERE role IN ('integrator', 'admin');
     UPDATE keys SET upgraded_at = now() WHERE role IN ('integrator', 'admin');
     ${ISSUERS_FROM_NAMES};
     CREATE TABLE invitations (
       store_id text NOT NULL,
       user_id uuid NOT NULL,
       token_hash text NOT NULL UNIQUE,
       inviter_id text NOT NULL,
       invited_by text NOT NULL,
       -- Of the key that it will become.
       issuers text[] NOT NULL,
       expires_at timestamptz NOT NULL,
       PRIMARY KEY (store_id, user_id),
       FOREIGN KEY (store_id, user_id) REFERENCES users
     )`,
  ),

  migration('ExpandSuspendedKeys1799798400505', 'ALTER TABLE keys ADD suspended_at timestamptz'),
];
