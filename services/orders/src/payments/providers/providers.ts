import { Inject, Injectable } from '@nestjs/common';
import { activityOf } from '@sanad/database';
import { orThrow } from '@sanad/http';
import { type Job, Jobs, orderTask } from '@sanad/jobs';
import { BATCH_RECORDS, type Cause, firstCause, Outbox, type UnitOfWork } from '@sanad/messaging';
import { meter, SECONDS } from '@sanad/telemetry';
import { DataSource } from 'typeorm';
import { OrderBatch } from '../../lifecycle/order-batch';
import { OrderRecomputer } from '../../lifecycle/order-recomputer';
import { actionNamed } from '../../order/audit-action';
import { automaticChange } from '../../order/audit-context';
import { ORDERS_SETTINGS, type OrdersSettings } from '../../orders-settings';
import type { Journal } from '../journal/journal';
import { isOpen, type Operation, uncheckedSince } from '../journal/operation';
import type { Report } from '../records/payment-requests';
import { applyPaymentReport } from './apply-payment-report';
import {
  CHECKS_AT_ONCE,
  type Due,
  findOperationsToCheck,
  findOverdueOperations,
  findWithdrawnAuthorizations,
} from './providers.store';

export interface IncomingPaymentReport {
  store_id: string;
  provider: string;
  report: Report;
  cause: Cause;
}

/** Takes the payment providers' reports, asks about what they leave unanswered, and later checks what they have answered. */
@Injectable()
export class Providers {
  private readonly jobs: Record<'queries' | 'withdrawn' | 'checks', Job>;
  private hasOverdue = false;
  private readonly answered = meter().createHistogram('sanad_payment_operation_seconds', {
    description: 'From asking a provider to its answer, by kind and outcome',
    ...SECONDS,
  });

  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly orders: OrderRecomputer,
    @Inject(ORDERS_SETTINGS) private readonly settings: OrdersSettings,
    jobs: Jobs,
  ) {
    const pollMs = Math.min(60_000, settings.providerCheckMs);
    this.jobs = {
      queries: jobs.start('payment queries', () => this.queryOverdue(), {
        pollMs: 1_000,
        activity: activityOf(database),
      }),
      withdrawn: jobs.start('withdrawn authorizations', () => this.checkWithdrawn(), { pollMs }),
      checks: jobs.start('provider checks', () => this.checkEnded(), { pollMs }),
    };
  }

  async applyReports(work: UnitOfWork, reports: IncomingPaymentReport[]): Promise<void> {
    if (reports.length === 0) return;
    const touched = reports.map(({ store_id, provider, report, cause }) => {
      const action = actionNamed(`payment.${report.kind}.${report.outcome}`);
      return {
        store_id,
        order_id: report.order_id,
        audit: { actor: provider, action, source: 'provider', stamp: null, cause },
      };
    });
    const part = await OrderBatch.open(work, touched);
    part.auditAllButLast(touched);
    for (const { store_id: store, provider, report } of reports) {
      const ref = { store_id: store, order_id: report.order_id };
      const [{ snapshot }, journal] = [part.getOrFail(ref), part.journal(ref)];
      const asked = journal.operations.find(({ id }) => id === report.operation_id);
      const wasOpen = asked && isOpen(asked);
      if (!asked) orThrow(journal.refusalIfFull());
      applyPaymentReport(journal, snapshot, provider, report);
      if (!wasOpen || isOpen(asked)) continue;
      const seconds = (Date.parse(work.now) - Date.parse(asked.asked_at)) / 1000;
      work.afterCommit(() =>
        this.answered.record(seconds, { store, kind: asked.kind, outcome: asked.state }),
      );
    }
    await this.orders.recompute(part, touched);
  }

  private async queryOverdue(): Promise<boolean> {
    const { providerMs } = this.settings;
    const overdue = await findOverdueOperations(this.database.manager, this.jobs.queries, providerMs);
    await this.ask(this.jobs.queries, overdue, isOpen, (journal, operation) => journal.query(operation));
    this.hasOverdue = overdue.length === BATCH_RECORDS;
    return this.hasOverdue;
  }

  /** Unknown outcomes go first, and a provider gets no more of these while it is at work on the last. */
  private async checkEnded(): Promise<boolean> {
    if (this.hasOverdue) return false;
    const due = await findOperationsToCheck(
      this.database.manager,
      this.jobs.checks,
      this.settings.providerCheckMs,
    );
    await this.ask(
      this.jobs.checks,
      due,
      (operation) => uncheckedSince(operation) !== null,
      (journal, operation) => journal.check(operation),
    );
    return due.length === CHECKS_AT_ONCE;
  }

  /**
   * An authorization that was withdrawn while the store had no provider may have been approved all the same. Once the
   * provider is known to exist, it is asked until it says.
   */
  private async checkWithdrawn(): Promise<boolean> {
    const due = await findWithdrawnAuthorizations(
      this.database.manager,
      this.jobs.withdrawn,
      this.settings.providerMs,
    );
    await this.ask(
      this.jobs.withdrawn,
      due,
      ({ offered }) => offered,
      (journal, operation) => journal.check(operation),
    );
    return due.length === CHECKS_AT_ONCE;
  }

  private async ask(
    job: Job,
    due: Due[],
    isStillDue: (operation: Operation) => boolean,
    ask: (journal: Journal, operation: Operation) => void,
  ): Promise<void> {
    await job.runBatch(due, orderTask, (part) =>
      this.outbox.transaction(async (work) => {
        const batch = await OrderBatch.open(work, part);
        const touched = part.flatMap(({ id, queries, ...ref }) => {
          const journal = batch.journal(ref);
          // It may have been answered since, or another instance may have asked.
          const operation = journal.operations.find(
            (operation) => operation.id === id && operation.queries === queries && isStillDue(operation),
          );
          if (!operation) return [];
          ask(journal, operation);
          return { ...ref, audit: automaticChange('payment.queried', firstCause()) };
        });
        await this.orders.recompute(batch, touched);
      }),
    );
  }
}
