import { Inject, Injectable } from '@nestjs/common';
import { activityOf } from '@sanad/database';
import { type Job, Jobs, storeTask } from '@sanad/jobs';
import { BATCH_RECORDS, firstCause, Outbox, reviseFindings, type UnitOfWork } from '@sanad/messaging';
import { DataSource } from 'typeorm';
import { ACCOUNTING_SETTINGS, type AccountingSettings } from '../accounting-settings';
import { isSallaMismatch } from '../documents/match-salla';
import { storesWithMismatchesDue, takeMismatchesDue } from '../entries/unresolved.store';
import { lockStore } from '../stores/store-copies.store';

/** Raises a discrepancy for each mismatch with Salla's documents, once a missing one has had time to arrive. */
@Injectable()
export class DiscrepancyReporter {
  private readonly job: Job;
  private readonly graceMs: number;

  constructor(
    database: DataSource,
    outbox: Outbox,
    jobs: Jobs,
    @Inject(ACCOUNTING_SETTINGS) { paymentSweepMs }: AccountingSettings,
  ) {
    this.graceMs = 2 * paymentSweepMs;
    const step = async (): Promise<boolean> =>
      this.job.runEach(await storesWithMismatchesDue(database.manager, this.graceMs), storeTask, (storeId) =>
        outbox.transaction((work) => this.report(work, storeId)),
      );
    this.job = jobs.start('mismatches with Salla', step, { pollMs: 2_000, activity: activityOf(database) });
  }

  private async report(work: UnitOfWork, storeId: string): Promise<boolean> {
    await lockStore(work.manager, storeId);
    const due = await takeMismatchesDue(work.manager, storeId, {
      graceMs: this.graceMs,
      limit: BATCH_RECORDS,
    });
    const findings = due.flatMap(({ applies, kind, order_id, detail }) =>
      applies && isSallaMismatch(kind)
        ? { kind, subject: `order:${order_id}`, severity: 'warning' as const, detail }
        : [],
    );
    await reviseFindings(work, storeId, findings, firstCause());
    return due.length === BATCH_RECORDS;
  }
}
