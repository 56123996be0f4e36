import { Gauges, meter } from '@sanad/telemetry';
import type { DataSource } from 'typeorm';
import type { RemoteWrite } from './remote-write';

export class WriteMetrics {
  private readonly states = meter().createCounter('sanad_remote_writes', {
    description: 'Writes to Salla, counted as they enter each state',
  });
  private readonly lag = meter().createHistogram('sanad_remote_write_lag_seconds', {
    description: 'From sending a write to the verdict on it',
    unit: 's',
    advice: { explicitBucketBoundaries: [1, 5, 30, 120, 600, 1_800, 7_200] },
  });
  /** Those that have had a write, and so are given a zero once all are settled. */
  private readonly stores = new Set<string>();
  private readonly gauges = new Gauges(
    { sanad_remote_write_age_seconds: "The age of a store's oldest write that is not settled" },
    async () => {
      const rows = await this.database.query<{ store_id: string; age: number }[]>(
        `SELECT store_id, extract(epoch FROM now() - min(created_at))::float8 AS age FROM remote_writes
         WHERE kind = $1 AND due_at IS NOT NULL GROUP BY store_id`,
        [this.kind],
      );
      const ages = new Map(rows.map(({ store_id, age }) => [store_id, age]));
      for (const store of ages.keys()) this.stores.add(store);
      return [...this.stores].map((store) => ({
        kind: this.kind,
        store,
        sanad_remote_write_age_seconds: ages.get(store) ?? 0,
      }));
    },
  );

  constructor(
    private readonly kind: string,
    private readonly database: DataSource,
  ) {}

  entered({ store_id, state, sent_at }: RemoteWrite<unknown, unknown>): void {
    const about = { kind: this.kind, store: store_id };
    this.stores.add(store_id);
    this.states.add(1, { ...about, state });
    if (sent_at && ['confirmed', 'accepted_unverified', 'exception'].includes(state))
      this.lag.record((Date.now() - sent_at.getTime()) / 1000, about);
  }

  stop(): void {
    this.gauges.stop();
  }
}
