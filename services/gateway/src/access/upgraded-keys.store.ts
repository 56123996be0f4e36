import type { Binding } from '@sanad/access';
import type { EntityManager } from 'typeorm';
import { MAX_BINDINGS } from './roles';

/**
 * For how long after the upgrade a key may still take a provider or a system. A running adapter polls within seconds, so
 * a key that has only acknowledged in its first hour is an ERP's. A system may wait weeks for its first relocation.
 */
const GRACE: Record<Binding, string> = {
  providers: `CASE WHEN systems = '{}' OR providers <> '{}' THEN interval '7 days' ELSE interval '1 hour' END`,
  systems: `interval '30 days'`,
};

const HOLDERS = `
  SELECT name, providers, systems FROM users WHERE store_id = $1 AND removed_at IS NULL UNION ALL
  SELECT name, providers, systems FROM keys WHERE store_id = $1 AND user_id IS NULL AND revoked_at IS NULL`;

/** Gives the holder's whole list, or undefined if it may not take these. Programs of one name count as one. */
export async function bindUpgradedHolder(
  manager: EntityManager,
  holder: { store: string; id: string },
  binding: Binding,
  ids: string[],
): Promise<string[] | undefined> {
  const update = (table: string, more = ''): string => `
    UPDATE ${table} AS holder SET ${binding} = ARRAY(SELECT DISTINCT unnest(${binding} || $3) ORDER BY 1) ${more}
    WHERE store_id = $1 AND id = $2 AND upgraded_at + ${GRACE[binding]} > now()
      AND cardinality(${binding} || $3) <= ${MAX_BINDINGS}
      AND NOT EXISTS (SELECT FROM (${HOLDERS}) AS other WHERE lower(other.name) <> lower(holder.name) AND other.${binding} && $3)
    RETURNING ${binding} AS ids`;
  const [bound] = await manager.query<{ ids: string[] }[]>(
    `WITH of_user AS (${update('users', ', version = version + 1')}), of_key AS (${update('keys')})
     SELECT ids FROM of_user UNION ALL SELECT ids FROM of_key`,
    [holder.store, holder.id, ids],
  );
  return bound?.ids;
}
