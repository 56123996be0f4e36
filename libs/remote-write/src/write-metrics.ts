import type { ObservableCallback } from '@opentelemetry/api';
import { meter } from '@sanad/telemetry';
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
  private readonly age = meter().createObservableGauge('sanad_remote_write_age_seconds', {
    description: "The age of a store's oldest write that is not settled",
  });
  /** A gauge keeps its last value, so a store whose writes have all been settled must be given a zero. */
  private readonly stores = new Set<string>();

  private readonly observe: ObservableCallback = async (result) => {
    const rows = await this.database.query<{ store_id: string; age: number }[]>(
      `SELECT store_id, extract(epoch FROM now() - min(created_at))::float8 AS age FROM remote_writes
       WHERE kind = $1 AND due_at IS NOT NULL GROUP BY store_id`,
      [this.kind],
    );
    const ages = new Map(rows.map(({ store_id, age }) => [store_id, age]));
    for (const store of ages.keys()) this.stores.add(store);
    for (const store of this.stores) result.observe(ages.get(store) ?? 0, { kind: this.kind, store });
  };

  constructor(
    private readonly kind: string,
    private readonly database: DataSource,
  ) {
    this.age.addCallback(this.observe);
  }

  entered({ store_id, state, sent_at }: RemoteWrite<unknown, unknown>): void {
    const about = { kind: this.kind, store: store_id };
    this.states.add(1, { ...about, state });
    if (sent_at && ['confirmed', 'accepted_unverified', 'exception'].includes(state))
      this.lag.record((Date.now() - sent_at.getTime()) / 1000, about);
  }

  stop(): void {
    this.age.removeCallback(this.observe);
  }
}
