import { spareConnection } from '@sanad/database';
import type { Pool } from 'pg';
import type { DataSource } from 'typeorm';

/** `$2` is the lease's length. */
export const EXPIRY = `now() + $2 * interval '1 millisecond'`;

interface Stored {
  lose(): void;
  /** On `performance.now()`. */
  renewedAt: number;
}

/** Renews all of a service's leases in one statement, on a connection of its own, so that a busy pool loses none. */
export class Renewals {
  /** By fence. */
  private readonly stored = new Map<string, Stored>();
  private readonly connection: Pool;
  private timer: NodeJS.Timeout | undefined;
  private isRenewing = false;

  constructor(
    database: DataSource,
    private readonly leaseMs: number,
  ) {
    this.connection = spareConnection(database);
  }

  /** Calls `lose` if the lease is taken over. Returns a function that stops renewing it. */
  keep(fence: string, lose: () => void): () => void {
    this.stored.set(fence, { lose, renewedAt: performance.now() });
    // A failed renewal is no loss yet. If it becomes one, the fence says so.
    this.timer ??= setInterval(() => void this.renewDue().catch(() => undefined), this.leaseMs / 12);
    return () => {
      this.stored.delete(fence);
      if (this.stored.size > 0) return;
      clearInterval(this.timer);
      this.timer = undefined;
    };
  }

  close(): Promise<void> {
    return this.connection.end();
  }

  private async renewDue(): Promise<void> {
    const startedAt = performance.now();
    const due = [...this.stored].filter(([, { renewedAt }]) => startedAt - renewedAt >= this.leaseMs / 4);
    if (due.length === 0 || this.isRenewing) return;
    this.isRenewing = true;
    try {
      // A row that a fence has locked cannot be taken meanwhile. It must not hold up the others, and is tried again next time.
      const { rows } = await this.connection.query<{ fence: string; is_renewed: boolean }>(
        `WITH renewed AS (
           UPDATE leases SET expires_at = ${EXPIRY}
           WHERE fence IN (SELECT fence FROM leases WHERE fence = ANY ($1) FOR NO KEY UPDATE SKIP LOCKED) RETURNING fence
         )
         SELECT fence, fence IN (SELECT fence FROM renewed) AS is_renewed FROM leases WHERE fence = ANY ($1)`,
        [due.map(([fence]) => fence), this.leaseMs],
      );
      const found = new Map(rows.map(({ fence, is_renewed }) => [fence, is_renewed]));
      for (const [fence, lease] of due) {
        if (found.get(fence)) lease.renewedAt = startedAt;
        else if (!found.has(fence) && this.stored.has(fence)) lease.lose();
      }
    } finally {
      this.isRenewing = false;
    }
  }
}
