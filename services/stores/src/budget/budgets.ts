import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import { type Lane, readRateHeaders } from '@sanad/salla';
import { DataSource } from 'typeorm';
import { STORES_SETTINGS, type StoresSettings } from '../stores-settings';
import { admit, allowanceOf, type Budget, learn, learnFailure, UNLEARNED } from './budget';
import { BudgetMetrics } from './budget-metrics';

/** Each store's budget is one row, so that every instance draws on the same one and no store on another's. */
@Injectable()
export class Budgets implements OnModuleDestroy {
  readonly metrics: BudgetMetrics;

  constructor(
    private readonly database: DataSource,
    @Inject(STORES_SETTINGS) private readonly settings: StoresSettings,
  ) {
    this.metrics = new BudgetMetrics(database);
  }

  onModuleDestroy(): void {
    this.metrics.stop();
  }

  /** Zero if the call may go now. */
  async waitMs(storeId: string, lane: Lane): Promise<number> {
    const { waitMs } = await this.update(storeId, (held) =>
      admit(held, lane, this.settings.backgroundShare, Date.now()),
    );
    return waitMs;
  }

  /** Gives the lower lanes' calls for each minute, and how long the store is now blocked. */
  async learnFrom(storeId: string, reply: Response): Promise<{ allowance: number; blockedMs: number }> {
    const headers = readRateHeaders(reply.headers, Date.now());
    const { budget } = await this.update(storeId, (held) => ({
      budget: learn(held, reply.status, headers, Date.now()),
    }));
    return {
      allowance: allowanceOf(budget, this.settings.backgroundShare),
      blockedMs: Math.max(0, budget.blockedUntil - Date.now()),
    };
  }

  async learnNoAnswer(storeId: string): Promise<void> {
    await this.update(storeId, (held) => ({ budget: learnFailure(held, Date.now()) }));
  }

  private update<T extends { budget: Budget }>(storeId: string, decide: (held: Budget) => T): Promise<T> {
    return this.database.transaction(async (manager) => {
      // The update that changes nothing is what locks the row. No flush is awaited: the next reply makes up for a lost count.
      const [held] = await manager.query<[{ budget: Budget }]>(
        `INSERT INTO budgets (store_id, budget) VALUES ($1, $2) ON CONFLICT (store_id) DO UPDATE SET store_id = $1
         RETURNING budget, set_config('synchronous_commit', 'off', true)`,
        [storeId, JSON.stringify(UNLEARNED)],
      );
      const decision = decide(held.budget);
      await manager.query('UPDATE budgets SET budget = $2 WHERE store_id = $1', [
        storeId,
        JSON.stringify(decision.budget),
      ]);
      return decision;
    });
  }
}
