import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import { OPERATOR } from '@sanad/access';
import { Jobs } from '@sanad/jobs';
import { Dispatcher, Leases, type Subject } from '@sanad/leases';
import { LOGGER } from '@sanad/service';
import type { Logger } from '@sanad/telemetry';
import { DataSource } from 'typeorm';
import { v7 as uuidv7 } from 'uuid';
import type { Row } from '../discrepancies/discrepancy';
import { show } from '../discrepancies/view';
import { RECONCILIATION_SETTINGS, type ReconciliationSettings } from '../reconciliation-settings';
import { Channels } from './channels';
import { type AlertMessage, compose } from './message';

const EXAMPLES = 5;
const UNTOLD = `FROM discrepancies WHERE state = 'open' AND severity = 'serious' AND alert_id IS NULL`;
const MEMBERS = `FROM discrepancies WHERE alert_id = $1 AND state = 'open'`;

/**
 * The incident that new discrepancies of a cause and a store belong to: one that is being gathered, or one that has
 * been told and is still going on. A fault in Sanad's own code is the same fault in any store.
 */
const INCIDENT = `SELECT id FROM alerts WHERE cause = $1 AND created_at > now() - interval '1 day' AND (
    message IS NULL OR joined_at > now() - interval '1 hour' AND ($2 = '' OR cause LIKE 'dead\\_letter.%' OR message -> 'stores' ? $2)
      AND EXISTS (SELECT FROM discrepancies WHERE alert_id = alerts.id AND state = 'open')
  ) ORDER BY id DESC LIMIT 1`;

interface Alert {
  id: string;
  message: AlertMessage | null;
  delivered: string[];
}

/** Sends one message for each incident. A retry may repeat it, under the same id. */
@Injectable()
export class Alerter implements OnModuleDestroy {
  private readonly dispatcher: Dispatcher;

  constructor(
    private readonly database: DataSource,
    private readonly channels: Channels,
    leases: Leases,
    jobs: Jobs,
    @Inject(RECONCILIATION_SETTINGS) private readonly settings: ReconciliationSettings,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {
    const duty = { name: 'alerts', due: () => this.due(), step: () => this.step() };
    this.dispatcher = new Dispatcher(duty, leases, jobs);
    if (channels.names.length === 0) void this.dispatcher.stop();
  }

  async onModuleDestroy(): Promise<void> {
    await this.dispatcher.stop();
  }

  /** One subject under one lease, since gathering changes what an alert says. */
  private async due(): Promise<Subject[]> {
    const work = await this.database.query<unknown[]>(
      `(SELECT ${this.untold()} LIMIT 1) UNION ALL (SELECT ${this.dueAlerts()} LIMIT 1)`,
    );
    return work.length > 0 ? [{ key: 'all', store_id: '', subject: 'alerts:all' }] : [];
  }

  private untold(): string {
    return `${UNTOLD} AND ${this.dispatcher.job.notWaiting(`''`, `'cause:' || cause`)}`;
  }

  private dueAlerts(): string {
    return `FROM alerts WHERE due_at <= now() AND ${this.dispatcher.job.notWaiting(`''`, `'alert:' || id`)}`;
  }

  private async step(): Promise<void> {
    const { job } = this.dispatcher;
    await job.runEach(
      await this.database.query<Row[]>(`SELECT DISTINCT cause, store_id ${this.untold()}`),
      ({ cause }) => ({ store_id: '', subject: `cause:${cause}` }),
      ({ cause, store_id }) => this.gather(cause, store_id),
    );
    const [alert] = await this.database.query<Alert[]>(
      `SELECT * ${this.dueAlerts()} ORDER BY due_at LIMIT 1`,
    );
    if (!alert) return;
    await job.run({ store_id: '', subject: `alert:${alert.id}` }, async () => {
      const message = alert.message ?? (await this.saveMessage(alert.id));
      if (message) await this.deliver(message, alert.delivered);
    });
  }

  private gather(cause: string, storeId: string): Promise<void> {
    return this.database.transaction(async (manager) => {
      const [{ id } = { id: uuidv7() }] = await manager.query<{ id: string }[]>(INCIDENT, [cause, storeId]);
      await manager.query(
        `INSERT INTO alerts (id, cause, due_at) VALUES ($1, $2, now() + $3 * interval '1 millisecond') ON CONFLICT (id) DO UPDATE SET joined_at = now()`,
        [id, cause, this.settings.alerts.gatherMs],
      );
      await manager.query(
        `UPDATE discrepancies SET alert_id = $3 WHERE id IN (SELECT id ${UNTOLD} AND cause = $1 AND store_id = $2 FOR UPDATE SKIP LOCKED)`,
        [cause, storeId, id],
      );
    });
  }

  /** Null, and the alert is dropped, if all of it has closed by itself meanwhile. */
  private async saveMessage(id: string): Promise<AlertMessage | null> {
    const { language } = this.settings.alerts;
    const rows = await this.database.query<Row[]>(`SELECT * ${MEMBERS} ORDER BY id LIMIT ${EXAMPLES}`, [id]);
    const [first, ...others] = rows.map((row) => show(row, { caller: OPERATOR, language }));
    if (!first) {
      await this.database.query('DELETE FROM alerts WHERE id = $1', [id]);
      return null;
    }
    const [totals] = await this.database.query<[{ count: number; stores: string[] }]>(
      `SELECT count(*)::int, coalesce(array_remove(array_agg(DISTINCT store_id), ''), '{}') AS stores ${MEMBERS}`,
      [id],
    );
    const message = compose(id, { ...totals, examples: [first, ...others] }, language);
    await this.database.query('UPDATE alerts SET message = $2 WHERE id = $1', [id, JSON.stringify(message)]);
    return message;
  }

  /** The waits between tries double, up to about a quarter of an hour. */
  private async deliver(message: AlertMessage, before: string[]): Promise<void> {
    const tries = await this.channels.send(message, before);
    const errors = tries.flatMap(({ channel, error }) => (error === null ? [] : `${channel}: ${error}`));
    const delivered = [...before, ...tries.flatMap(({ channel, error }) => (error === null ? channel : []))];
    if (errors.length > 0)
      this.logger.error({ alert: message.id, errors }, 'an alert was not delivered; it will be tried again');
    await this.database.query(
      `UPDATE alerts SET delivered = $2, error = $3, failures = failures + ($3::text IS NOT NULL)::int,
         due_at = CASE WHEN $3 IS NOT NULL THEN now() + 2 ^ least(failures, 10) * interval '1 second' END WHERE id = $1`,
      [message.id, delivered, errors.join('; ') || null],
    );
  }
}
