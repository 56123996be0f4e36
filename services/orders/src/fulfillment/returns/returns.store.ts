import type { EntityManager } from 'typeorm';
import { type Entry, selectEntries } from '../../lifecycle/current-order.store';
import type { Return } from '../../order/handling';

export const listReturns = (
  manager: EntityManager,
  storeId: string,
  state: string | undefined,
  locations: string[] | null,
  before: string | null,
  limit: number,
): Promise<Entry<Return>[]> =>
  manager.query(
    `${selectEntries('returns')} WHERE found.store_id = $1 AND ($2::text IS NULL OR found.state = $2)
         AND ($3::text[] IS NULL OR location IS NULL OR location = ANY ($3))
         AND ($4::uuid IS NULL OR found.id < $4) ORDER BY found.id DESC LIMIT $5`,
    [storeId, state, locations, before, limit + 1],
  );
