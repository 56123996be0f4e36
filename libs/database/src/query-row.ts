import type { EntityManager } from 'typeorm';

export async function queryFirst<Row>(
  manager: EntityManager,
  sql: string,
  parameters?: unknown[],
): Promise<Row | undefined> {
  return (await manager.query<Row[]>(sql, parameters))[0];
}

/** For a query that always returns one row, such as a count. */
export async function queryOne<Row>(
  manager: EntityManager,
  sql: string,
  parameters?: unknown[],
): Promise<Row> {
  return (await manager.query<[Row]>(sql, parameters))[0];
}
