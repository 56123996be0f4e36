import type { UnitOfWork } from '@sanad/messaging';
import type { EntityManager } from 'typeorm';

export async function markFeeds({ manager, restores }: UnitOfWork): Promise<void> {
  await manager.query('INSERT INTO feed_epochs SELECT store_id, $1, last_position FROM feeds', [
    restores.epoch,
  ]);
}

/** After a restore, other events take the lost ones' positions. A cursor among those goes back to where they begin. */
export async function placeSinceRestore(
  manager: EntityManager,
  storeId: string,
  cursor: { position: number; epoch: number },
): Promise<number> {
  const [{ position }] = await manager.query<[{ position: string }]>(
    `SELECT least($3::bigint, coalesce(min(begins_after), 0)) AS position FROM feed_epochs WHERE store_id = $1 AND epoch > $2::bigint`,
    [storeId, cursor.epoch, cursor.position],
  );
  return Number(position);
}
