import { Problem } from '@sanad/http';
import { firstCause, UnitOfWork } from '@sanad/messaging';
import { requestRepublish } from '@sanad/service';
import { RIYADH } from '@sanad/time';
import { DataSource, type EntityManager, IsNull, LessThanOrEqual } from 'typeorm';
import { StoreRow } from './store.entity';

export async function findStore(manager: EntityManager, id: string): Promise<StoreRow> {
  const row = await manager.findOneBy(StoreRow, { id });
  if (!row) throw Problem.of('store_not_found', { store: id });
  return row;
}

export async function storesDue(
  database: DataSource,
  time: 'refresh_due_at' | 'upkeep_at',
): Promise<string[]> {
  const where = {
    [time]: LessThanOrEqual(new Date()),
    ...(time === 'refresh_due_at' && { refresh_pause: IsNull() }),
  };
  return (await database.manager.find(StoreRow, { select: { id: true }, where })).map(({ id }) => id);
}

export const isErased = async (manager: EntityManager, id: string): Promise<boolean> =>
  (await manager.query<unknown[]>('SELECT FROM erased_stores WHERE id = $1', [id])).length > 0;

/** False if it is there already. Follow it with `reviseStore`, which publishes its first version. */
export async function insertStore(work: UnitOfWork, id: string): Promise<boolean> {
  // Salla's times are whole seconds, so a finer one would put an order placed just after it in the past.
  const inserted = await work.manager.query<unknown[]>(
    `INSERT INTO stores (id, version, name, timezone, stock_owner, connected_at)
     VALUES ($1, 0, $1, $2, 'salla', date_trunc('second', $3::timestamptz))
     ON CONFLICT DO NOTHING RETURNING id`,
    [id, RIYADH, work.now],
  );
  return inserted.length > 0;
}

export const republishAllStores = (work: UnitOfWork): Promise<void> =>
  requestRepublish(work, firstCause(), 'SELECT id FROM stores');
