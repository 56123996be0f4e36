import type { Instant } from '@sanad/contracts';
import { allowRewriting } from '@sanad/database';
import { type Job, type Jobs, storeTask } from '@sanad/jobs';
import type { DataSource, EntityManager } from 'typeorm';

/** Work that was under way may yet write a row, so a store is swept again each minute for a while. */
const IS_DUE = `swept_at IS NULL OR (swept_at < erased_at + interval '10 minutes' AND swept_at < now() - interval '1 minute')`;

/** What follows `DELETE FROM` for a store's rows that no `store_id` column finds. `$1` is the store. */
export type OtherRows = string[];

export interface Erasure {
  erased_at: Instant;
  is_done: boolean;
}

/** Deletes all that a service holds of each store that has been erased. */
export class StoreEraser {
  private readonly job: Job;

  constructor(
    private readonly database: DataSource,
    private readonly otherRows: OtherRows,
    jobs: Jobs,
  ) {
    this.job = jobs.start('store erasure', () => this.sweepDue(), { pollMs: 60_000 });
  }

  async erase(storeId: string): Promise<void> {
    await this.database.query('INSERT INTO erased_stores (id) VALUES ($1) ON CONFLICT DO NOTHING', [storeId]);
    this.job.wake();
  }

  async read(storeId: string): Promise<Erasure | null> {
    const [row] = await this.database.query<{ erased_at: Date; is_done: boolean }[]>(
      'SELECT erased_at, swept_at IS NOT NULL AS is_done FROM erased_stores WHERE id = $1',
      [storeId],
    );
    return row ? { ...row, erased_at: row.erased_at.toISOString() } : null;
  }

  /** Lets the store be connected again, from nothing. */
  lift(storeId: string): Promise<void> {
    return this.database.transaction(async (manager) => {
      const [, lifted] = await manager.query<[unknown[], number]>('DELETE FROM erased_stores WHERE id = $1', [
        storeId,
      ]);
      if (lifted > 0) await this.sweep(manager, storeId);
    });
  }

  private async sweepDue(): Promise<boolean> {
    const due = await this.database.query<{ id: string }[]>(`SELECT id FROM erased_stores WHERE ${IS_DUE}`);
    return this.job.runEach(
      due.map(({ id }) => id),
      storeTask,
      (id) => this.database.transaction((manager) => this.sweepIfDue(manager, id)),
    );
  }

  private async sweepIfDue(manager: EntityManager, storeId: string): Promise<boolean> {
    const [due] = await manager.query<{ id: string }[]>(
      `SELECT id FROM erased_stores WHERE id = $1 AND (${IS_DUE}) FOR UPDATE SKIP LOCKED`,
      [storeId],
    );
    if (!due) return false;
    await this.sweep(manager, due.id);
    await manager.query('UPDATE erased_stores SET swept_at = clock_timestamp() WHERE id = $1', [due.id]);
    return true;
  }

  /** In one transaction, so that no worker meets half a store. */
  private async sweep(manager: EntityManager, storeId: string): Promise<void> {
    await manager.query('SET LOCAL statement_timeout = 0');
    await allowRewriting(manager);
    // From the catalog, so that no table can be forgotten.
    const tables = await manager.query<{ rows: string }[]>(
      `SELECT format('%I WHERE store_id = $1', table_name) AS rows
       FROM information_schema.columns JOIN information_schema.tables USING (table_schema, table_name)
       WHERE table_schema = 'public' AND table_type = 'BASE TABLE' AND column_name = 'store_id' ORDER BY table_name`,
    );
    for (const rows of [...this.otherRows, ...tables.map((table) => table.rows)])
      await manager.query(`DELETE FROM ${rows}`, [storeId]);
  }
}
