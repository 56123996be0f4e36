import { activityOf } from '@sanad/database';
import { Interrupted } from '@sanad/jobs';
import { meter } from '@sanad/telemetry';
import { CLOCK_TOLERANCE_MS } from '@sanad/time';
import type { Activity } from '@sanad/workers';
import type { DataSource, EntityManager } from 'typeorm';
import { EXPIRY, Renewals } from './renewals';

export class LeaseLost extends Interrupted {}

export interface Lease {
  /** Aborts once the lease is known to be lost, or its holder is stopping. */
  signal: AbortSignal;
  /** Throws `LeaseLost` unless it is still ours. If it is, nobody can take it until this transaction ends. */
  fence(manager: EntityManager): Promise<void>;
}

/** At most one holder for each name across processes. A holder that stalls past its time can commit nothing more. */
export class Leases {
  private readonly lost = meter().createCounter('sanad_leases_lost', {
    description: 'Leases that were taken over while their holder was still at work',
  });

  private readonly renewals: Renewals;

  constructor(
    private readonly database: DataSource,
    readonly leaseMs: number,
  ) {
    this.renewals = new Renewals(database, leaseMs);
  }

  onApplicationShutdown(): Promise<void> {
    return this.renewals.close();
  }

  get activity(): Activity {
    return activityOf(this.database);
  }

  /** Runs `work` under the lease, and renews it meanwhile. False if somebody else has it. */
  async hold(name: string, stop: AbortSignal, work: (lease: Lease) => Promise<void>): Promise<boolean> {
    const fence = await this.take(name);
    if (fence === undefined) return false;

    const ended = new AbortController();
    const end = (): void => ended.abort(stop.reason);
    const lose = (): void => {
      if (!ended.signal.aborted) this.lost.add(1);
      ended.abort(new LeaseLost(`The lease on ${name} was taken over`));
    };
    if (stop.aborted) end();
    stop.addEventListener('abort', end);
    const stopRenewing = this.renewals.keep(fence, lose);
    try {
      await work({
        signal: ended.signal,
        fence: async (manager) => {
          const stored = await manager.query<unknown[]>(
            'SELECT FROM leases WHERE name = $1 AND fence = $2 FOR SHARE',
            [name, fence],
          );
          if (stored.length > 0) return;
          lose();
          throw new LeaseLost(`The lease on ${name} was taken over`);
        },
      });
      return true;
    } finally {
      stopRenewing();
      stop.removeEventListener('abort', end);
      ended.abort();
      // If this fails, the lease lapses by itself.
      await this.database
        .query('DELETE FROM leases WHERE name = $1 AND fence = $2', [name, fence])
        .catch(() => undefined);
    }
  }

  /** A lease that expires too far ahead was taken while the clock was wrong. Taking it over fences off its holder. */
  private async take(name: string): Promise<string | undefined> {
    const [row] = await this.database.query<{ fence: string }[]>(
      `INSERT INTO leases AS held (name, expires_at) VALUES ($1, ${EXPIRY})
       ON CONFLICT (name) DO UPDATE SET fence = excluded.fence, expires_at = excluded.expires_at
       WHERE held.expires_at NOT BETWEEN now() AND ${EXPIRY} + interval '${CLOCK_TOLERANCE_MS} milliseconds' RETURNING fence`,
      [name, this.leaseMs],
    );
    return row?.fence;
  }
}
