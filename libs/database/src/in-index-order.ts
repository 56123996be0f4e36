import type { EntityManager } from 'typeorm';

/**
 * Runs the query for one page of a long list. A table's statistics trail a burst of new rows, and the planner would
 * then sort the whole list for each page.
 */
export const queryInIndexOrder = <Row>(
  manager: EntityManager,
  sql: string,
  parameters: unknown[],
): Promise<Row[]> =>
  manager.transaction(async (transaction) => {
    await transaction.query(
      'SET LOCAL enable_sort = off; SET LOCAL enable_seqscan = off; SET LOCAL jit = off',
    );
    return transaction.query<Row[]>(sql, parameters);
  });
