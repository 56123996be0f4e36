import { Inject, Injectable } from '@nestjs/common';
import { OPERATOR } from '@sanad/access';
import { Jobs } from '@sanad/jobs';
import { Dispatcher, Leases, type Subject } from '@sanad/leases';
import { LOGGER } from '@sanad/service';
import type { Logger } from '@sanad/telemetry';
import { discrepancyView } from '../discrepancies/view';
import { RECONCILIATION_SETTINGS, type ReconciliationSettings } from '../reconciliation-settings';
import { AlertChannels } from './alert-channels';
import { AlertsStore } from './alerts.store';
import { type AlertMessage, composeAlert } from './message';

/** Sends one message for each incident. A retry may repeat it, under the same id. */
@Injectable()
export class Alerter {
  private readonly dispatcher: Dispatcher;

  constructor(
    private readonly alerts: AlertsStore,
    private readonly channels: AlertChannels,
    leases: Leases,
    jobs: Jobs,
    @Inject(RECONCILIATION_SETTINGS) private readonly settings: ReconciliationSettings,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {
    const leasedJob = { name: 'alerts', due: () => this.due(), step: () => this.step() };
    this.dispatcher = new Dispatcher(leasedJob, leases, jobs);
    if (channels.names.length === 0) void this.dispatcher.stop();
  }

  /** One subject under one lease, since gathering changes what an alert says. */
  private async due(): Promise<Subject[]> {
    return (await this.alerts.hasWork(this.dispatcher.job))
      ? [{ key: 'all', store_id: '', subject: 'alerts:all' }]
      : [];
  }

  private async step(): Promise<void> {
    const { job } = this.dispatcher;
    await job.runEach(
      await this.alerts.unalertedCauses(job),
      ({ cause }) => ({ store_id: '', subject: `cause:${cause}` }),
      ({ cause, store_id }) => this.alerts.gather(cause, store_id, this.settings.alerts.gatherMs),
    );
    const [alert] = await this.alerts.nextDue(job);
    if (!alert) return;
    await job.run({ store_id: '', subject: `alert:${alert.id}` }, async () => {
      const message = alert.message ?? (await this.saveMessage(alert.id));
      if (message) await this.deliver(message, alert.delivered);
    });
  }

  /** Null, and the alert is dropped, if all of its discrepancies have closed meanwhile. */
  private async saveMessage(id: string): Promise<AlertMessage | null> {
    const { language } = this.settings.alerts;
    const { examples, ...totals } = await this.alerts.members(id);
    const [first, ...others] = examples.map((row) => discrepancyView(row, { caller: OPERATOR, language }));
    const message = first ? composeAlert(id, { ...totals, examples: [first, ...others] }, language) : null;
    await this.alerts.saveMessage(id, message);
    return message;
  }

  private async deliver(message: AlertMessage, before: string[]): Promise<void> {
    const tries = await this.channels.send(message, before);
    const errors = tries.flatMap(({ channel, error }) => (error === null ? [] : `${channel}: ${error}`));
    const delivered = [...before, ...tries.flatMap(({ channel, error }) => (error === null ? channel : []))];
    if (errors.length > 0)
      this.logger.error({ alert: message.id, errors }, 'an alert was not delivered; it will be tried again');
    await this.alerts.saveAttempt(message.id, delivered, errors.join('; ') || null);
  }
}
