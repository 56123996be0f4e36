import type { EntityManager } from 'typeorm';

/** Returns no row if it was sent before. */
export const markTokenSent = (manager: EntityManager, digest: string): Promise<unknown[]> =>
  manager.query(
    `INSERT INTO known_tokens AS known (digest, sent_at) VALUES ($1, now())
       ON CONFLICT (digest) DO UPDATE SET sent_at = now() WHERE known.sent_at IS NULL RETURNING digest`,
    [digest],
  );

export const saveTokenOutcome = (
  manager: EntityManager,
  digest: string,
  outcome: 'granted' | 'refused' | 'unknown' | null,
): Promise<unknown> =>
  manager.query(
    `UPDATE known_tokens SET outcome = $2::text, sent_at = CASE WHEN $2::text IS NOT NULL THEN sent_at END
       WHERE digest = $1 AND outcome IS DISTINCT FROM 'granted'`,
    [digest, outcome],
  );

/** Returns no row if it is known already. */
export const insertToken = (manager: EntityManager, digest: string): Promise<unknown[]> =>
  manager.query('INSERT INTO known_tokens (digest) VALUES ($1) ON CONFLICT DO NOTHING RETURNING digest', [
    digest,
  ]);
