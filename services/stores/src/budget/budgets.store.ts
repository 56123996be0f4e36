import { DataSource, type EntityManager } from 'typeorm';
import { type Budget, UNLEARNED } from './budget';

export const listBudgets = (manager: EntityManager): Promise<{ store: string; budget: Budget }[]> =>
  manager.query('SELECT store_id AS store, budget FROM budgets');

export function updateBudget<T extends { budget: Budget }>(
  database: DataSource,
  storeId: string,
  decide: (budget: Budget) => T,
): Promise<T> {
  return database.transaction(async (manager) => {
    // The update that changes nothing is what locks the row. No flush is awaited: the next reply makes up for a lost count.
    const [stored] = await manager.query<[{ budget: Budget }]>(
      `INSERT INTO budgets (store_id, budget) VALUES ($1, $2) ON CONFLICT (store_id) DO UPDATE SET store_id = $1
       RETURNING budget, set_config('synchronous_commit', 'off', true)`,
      [storeId, JSON.stringify(UNLEARNED)],
    );
    const decision = decide(stored.budget);
    const budget = JSON.stringify(decision.budget);
    await manager.query('UPDATE budgets SET budget = $2 WHERE store_id = $1', [storeId, budget]);
    return decision;
  });
}
