import { activityOf } from '@sanad/database';
import { Interrupted } from '@sanad/jobs';
import { meter } from '@sanad/telemetry';
import type { Activity } from '@sanad/workers';
import type { DataSource, EntityManager } from 'typeorm';

const EXPIRY = `now() + $2 * interval '1 millisecond'`;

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

  constructor(
    private readonly database: DataSource,
    readonly leaseMs: number,
  ) {}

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
    const renewal = setInterval(() => {
      // A failed renewal is no loss yet. If it becomes one, the fence says so.
      this.renew(name, fence).then(
        (held) => held || lose(),
        () => undefined,
      );
    }, this.leaseMs / 3);
    try {
      await work({
        signal: ended.signal,
        fence: async (manager) => {
          const held = await manager.query<unknown[]>(
            'SELECT FROM leases WHERE name = $1 AND fence = $2 FOR SHARE',
            [name, fence],
          );
          if (held.length > 0) return;
          lose();
          throw new LeaseLost(`The lease on ${name} was taken over`);
        },
      });
      return true;
    } finally {
      clearInterval(renewal);
      stop.removeEventListener('abort', end);
      ended.abort();
      // If this fails, the lease lapses by itself.
      await this.database
        .query('DELETE FROM leases WHERE name = $1 AND fence = $2', [name, fence])
        .catch(() => undefined);
    }
  }

  private async take(name: string): Promise<string | undefined> {
    const [row] = await this.database.query<{ fence: string }[]>(
      `INSERT INTO leases AS held (name, expires_at) VALUES ($1, ${EXPIRY})
       ON CONFLICT (name) DO UPDATE SET fence = excluded.fence, expires_at = excluded.expires_at
       WHERE held.expires_at < now() RETURNING fence`,
      [name, this.leaseMs],
    );
    return row?.fence;
  }

  private async renew(name: string, fence: string): Promise<boolean> {
    const [, renewed] = await this.database.query<[unknown[], number]>(
      `UPDATE leases SET expires_at = ${EXPIRY} WHERE name = $1 AND fence = $3`,
      [name, this.leaseMs, fence],
    );
    return renewed > 0;
  }
}
