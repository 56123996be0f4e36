import { type Lane, LANES } from '@sanad/salla';
import { Gauges, meter } from '@sanad/telemetry';
import type { DataSource } from 'typeorm';
import { listBudgets } from './budgets.store';

const DESCRIPTIONS = {
  sanad_salla_limit: "A store's calls for each minute",
  sanad_salla_remaining: 'What is left of them in this minute',
  sanad_salla_blocked_seconds: 'How much longer Salla has told the store to wait',
};

/** The gauges come from the store's row, since what one instance last received from Salla goes stale. */
export class BudgetMetrics {
  private readonly calls = meter().createCounter('sanad_salla_calls', {
    description: 'Calls to Salla, by store, lane and status',
  });
  private readonly gauges = new Gauges(DESCRIPTIONS, async () => {
    const rows = await listBudgets(this.database.manager);
    // Prometheus sees no increase in a series' first sample.
    for (const { store } of rows) for (const lane of LANES) this.calls.add(0, { store, lane, status: 429 });
    const now = Date.now();
    return rows.map(({ store, budget: { limit, spent, endsAt, blockedUntil } }) => ({
      store,
      sanad_salla_limit: limit,
      sanad_salla_remaining: endsAt <= now ? limit : Math.max(0, limit - spent),
      sanad_salla_blocked_seconds: Math.max(0, blockedUntil - now) / 1000,
    }));
  });

  constructor(private readonly database: DataSource) {}

  called(store: string, lane: Lane, status: number | 'no_answer'): void {
    this.calls.add(1, { store, lane, status });
  }

  stop(): void {
    this.gauges.stop();
  }
}
