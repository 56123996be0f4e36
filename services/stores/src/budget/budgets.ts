import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import { type Lane, readRateHeaders } from '@sanad/salla';
import { DataSource } from 'typeorm';
import { STORES_SETTINGS, type StoresSettings } from '../stores-settings';
import { admit, allowanceOf, learn, learnFailure } from './budget';
import { BudgetMetrics } from './budget-metrics';
import { updateBudget } from './budgets.store';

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
    const { waitMs } = await updateBudget(this.database, storeId, (stored) =>
      admit(stored, lane, this.settings.backgroundShare, Date.now()),
    );
    return waitMs;
  }

  /** Gives the lower lanes' calls for each minute, and how long the store is now blocked. */
  async learnFrom(storeId: string, reply: Response): Promise<{ allowance: number; blockedMs: number }> {
    const headers = readRateHeaders(reply.headers, Date.now());
    const { budget } = await updateBudget(this.database, storeId, (stored) => ({
      budget: learn(stored, reply.status, headers, Date.now()),
    }));
    return {
      allowance: allowanceOf(budget, this.settings.backgroundShare),
      blockedMs: Math.max(0, budget.blockedUntil - Date.now()),
    };
  }

  async learnNoAnswer(storeId: string): Promise<void> {
    await updateBudget(this.database, storeId, (stored) => ({ budget: learnFailure(stored, Date.now()) }));
  }
}
