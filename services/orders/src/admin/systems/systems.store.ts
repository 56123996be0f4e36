import type { EntityManager } from 'typeorm';

export interface System {
  id: string;
  version: number;
  /** It acknowledges orders as well as relocations. */
  orders: boolean;
  orders_since: Date | null;
  registered_at: Date;
}

const COLUMNS = 'id, version, orders_since IS NOT NULL AS orders, orders_since, registered_at';

export const listSystems = (
  manager: EntityManager,
  store: string,
  after: string,
  limit: number,
): Promise<System[]> =>
  manager.query(`SELECT ${COLUMNS} FROM systems WHERE store_id = $1 AND id > $2 ORDER BY id LIMIT $3`, [
    store,
    after,
    limit,
  ]);

export async function findSystem(
  manager: EntityManager,
  store: string,
  id: string,
): Promise<System | undefined> {
  const query = `SELECT ${COLUMNS} FROM systems WHERE store_id = $1 AND id = $2`;
  return (await manager.query<System[]>(query, [store, id]))[0];
}

export async function saveSystem(
  manager: EntityManager,
  store: string,
  { id, orders, version }: Pick<System, 'id' | 'orders' | 'version'>,
): Promise<System> {
  const [system] = await manager.query<[System]>(
    `INSERT INTO systems (store_id, id, orders_since, version) VALUES ($1, $2, CASE WHEN $3 THEN now() END, $4)
     ON CONFLICT (store_id, id)
     DO UPDATE SET orders_since = CASE WHEN $3 THEN coalesce(systems.orders_since, now()) END, version = $4
     RETURNING ${COLUMNS}`,
    [store, id, orders, version],
  );
  return system;
}
