import type { RemoteWrites } from '@sanad/remote-write';
import type { StoreScope } from '../common/table.store';
import { type Balance, RELOCATION_HOLD } from '../ledger/balance';
import { BALANCES } from '../ledger/ledger.store';
import { storesWhere } from '../store-copy/store-copy.store';
import type { Push, PushEvidence, PushIntent } from './stock-push';

/** Salla does not say how many it takes. */
const CHANGES_PER_CALL = 50;

/** While a branch's last call has yet to leave, its changes add up into the next. */
const READY = `pushable AND location NOT IN (
  SELECT subject FROM remote_writes
  WHERE kind = 'stock_push' AND store_id = balances.store_id AND due_at IS NOT NULL AND state IN ('prepared', 'sending')
)`;

export const storesToPush = storesWhere(
  `can_call AND NOT writes_paused AND EXISTS (SELECT FROM balances WHERE store_id = store_copies.store_id AND ${READY})`,
);

/** Decrements go first: until they land, Salla may sell units that are gone. */
export const balancesToPush = (scope: StoreScope): Promise<Balance[]> =>
  BALANCES.select(scope, `AND ${READY} ORDER BY unsent > 0, location, moved_at LIMIT ${CHANGES_PER_CALL}`);

export function listPushes(
  { manager, storeId }: StoreScope,
  writes: RemoteWrites<PushIntent, PushEvidence>,
  before: string | null | undefined,
  limit: number,
): Promise<Push[]> {
  const page = `AND ($3::uuid IS NULL OR id < $3) ORDER BY id DESC LIMIT ${limit}`;
  return writes.select(manager, storeId, page, before);
}

type PushPreview = Record<'known' | 'differing' | 'moved', string>;

export async function countPushPreview({ manager, storeId }: StoreScope): Promise<PushPreview> {
  const sql = `SELECT count(*) AS known, count(*) FILTER (WHERE difference + unexplained <> 0) AS differing,
       count(*) FILTER (WHERE moved_at > now() - interval '1 day' AND EXISTS (
         SELECT FROM movements WHERE (store_id, item, location) = (balances.store_id, balances.item, balances.location)
           AND NOT salla_applies AND reason <> '${RELOCATION_HOLD}' AND recorded_at > now() - interval '1 day'
       )) AS moved
     FROM balances WHERE store_id = $1 AND salla_quantity IS NOT NULL`;
  return (await manager.query<[PushPreview]>(sql, [storeId]))[0];
}
