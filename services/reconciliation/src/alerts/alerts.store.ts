import { Injectable } from '@nestjs/common';
import type { Job } from '@sanad/jobs';
import { DataSource } from 'typeorm';
import { v7 as uuidv7 } from 'uuid';
import type { DiscrepancyRow } from '../discrepancies/discrepancy';
import type { AlertMessage } from './message';

const EXAMPLES = 5;
const UNALERTED = `FROM discrepancies WHERE state = 'open' AND severity = 'serious' AND alert_id IS NULL`;
const MEMBERS = `FROM discrepancies WHERE alert_id = $1 AND state = 'open'`;

/**
 * The incident that a store's new discrepancies of one cause belong to: one that is being gathered, or one that has been
 * sent and is still going on. A dead letter comes from a fault in Sanad's code, which is the same fault in any store.
 */
const INCIDENT = `SELECT id FROM alerts WHERE cause = $1 AND created_at > now() - interval '1 day' AND (
    message IS NULL OR joined_at > now() - interval '1 hour' AND ($2 = '' OR cause LIKE 'dead\\_letter.%' OR message -> 'stores' ? $2)
      AND EXISTS (SELECT FROM discrepancies WHERE alert_id = alerts.id AND state = 'open')
  ) ORDER BY id DESC LIMIT 1`;

export interface AlertView {
  id: string;
  cause: string;
  /** Null while its incident is being gathered. */
  subject: string | null;
  created_at: Date;
  delivered: string[];
  /** Why the last attempt failed. Sanad retries until one succeeds. */
  error: string | null;
}

const unalerted = (job: Job): string => `${UNALERTED} AND ${job.notWaiting(`''`, `'cause:' || cause`)}`;
const due = (job: Job): string =>
  `FROM alerts WHERE due_at <= now() AND ${job.notWaiting(`''`, `'alert:' || id`)}`;

@Injectable()
export class AlertsStore {
  constructor(private readonly database: DataSource) {}

  list(before: string | null, limit: number): Promise<AlertView[]> {
    return this.database.query(
      `SELECT id, cause, message ->> 'subject' AS subject, created_at, delivered, error FROM alerts
       WHERE $1::uuid IS NULL OR id < $1 ORDER BY id DESC LIMIT $2`,
      [before, limit],
    );
  }

  async hasWork(job: Job): Promise<boolean> {
    const query = `(SELECT ${unalerted(job)} LIMIT 1) UNION ALL (SELECT ${due(job)} LIMIT 1)`;
    return (await this.database.query<unknown[]>(query)).length > 0;
  }

  unalertedCauses(job: Job): Promise<{ cause: string; store_id: string }[]> {
    return this.database.query(`SELECT DISTINCT cause, store_id ${unalerted(job)}`);
  }

  nextDue(job: Job): Promise<[{ id: string; message: AlertMessage | null; delivered: string[] }?]> {
    return this.database.query(`SELECT * ${due(job)} ORDER BY due_at LIMIT 1`);
  }

  /** Adds a store's new discrepancies to their incident. A new incident is sent after `gatherMs`. */
  gather(cause: string, storeId: string, gatherMs: number): Promise<void> {
    return this.database.transaction(async (manager) => {
      const [{ id } = { id: uuidv7() }] = await manager.query<{ id: string }[]>(INCIDENT, [cause, storeId]);
      await manager.query(
        `INSERT INTO alerts (id, cause, due_at) VALUES ($1, $2, now() + $3 * interval '1 millisecond')
         ON CONFLICT (id) DO UPDATE SET joined_at = now()`,
        [id, cause, gatherMs],
      );
      await manager.query(
        `UPDATE discrepancies SET alert_id = $3 WHERE id IN (SELECT id ${UNALERTED} AND cause = $1 AND store_id = $2 FOR UPDATE SKIP LOCKED)`,
        [cause, storeId, id],
      );
    });
  }

  /** An incident's open discrepancies. */
  async members(id: string): Promise<{ count: number; stores: string[]; examples: DiscrepancyRow[] }> {
    const examples = await this.database.query<DiscrepancyRow[]>(
      `SELECT * ${MEMBERS} ORDER BY id LIMIT ${EXAMPLES}`,
      [id],
    );
    const [totals] = await this.database.query<[{ count: number; stores: string[] }]>(
      `SELECT count(*)::int, coalesce(array_remove(array_agg(DISTINCT store_id), ''), '{}') AS stores ${MEMBERS}`,
      [id],
    );
    return { ...totals, examples };
  }

  /** Without a message, it deletes the alert. */
  async saveMessage(id: string, message: AlertMessage | null): Promise<void> {
    if (message)
      await this.database.query('UPDATE alerts SET message = $2 WHERE id = $1', [
        id,
        JSON.stringify(message),
      ]);
    else await this.database.query('DELETE FROM alerts WHERE id = $1', [id]);
  }

  /** After an error, the waits between attempts double, up to about a quarter of an hour. */
  async saveAttempt(id: string, delivered: string[], error: string | null): Promise<void> {
    await this.database.query(
      `UPDATE alerts SET delivered = $2, error = $3, failures = failures + ($3::text IS NOT NULL)::int,
         due_at = CASE WHEN $3 IS NOT NULL THEN now() + 2 ^ least(failures, 10) * interval '1 second' END
       WHERE id = $1`,
      [id, delivered, error],
    );
  }
}
