import { Inject, Injectable } from '@nestjs/common';
import { isStalled, Jobs } from '@sanad/jobs';
import { isBurstPause } from '@sanad/messaging';
import { ServiceClient } from '@sanad/service-clients';
import { messageOf } from '@sanad/telemetry';
import { DAY_MS } from '@sanad/time';
import { DataSource } from 'typeorm';
import { unclosedWithoutStore } from '../discrepancies/discrepancies.store';
import { type FindingReport, SELF } from '../discrepancies/discrepancy';
import { recordFindings } from '../discrepancies/record-findings.store';
import { FindingsReader } from '../findings/findings-reader';
import { RECONCILIATION_SETTINGS, type ReconciliationSettings } from '../reconciliation-settings';
import { requestOverdueRuns } from '../runs/runs.store';

const KIND = 'service_unavailable';
const TIMEOUT_MS = 10_000;

/** Polls for what no event reports: a service that is down or stalled, and findings whose events were missed. */
@Injectable()
export class ServiceWatch {
  /** As of the last check. Null before the first, which waits for the others to start. */
  private faulty: Set<string> | null = null;
  private findingsReadAt = 0;

  constructor(
    private readonly database: DataSource,
    private readonly services: ServiceClient,
    private readonly findings: FindingsReader,
    @Inject(RECONCILIATION_SETTINGS) private readonly settings: ReconciliationSettings,
    jobs: Jobs,
  ) {
    jobs.start('service watch', () => this.step(), { pollMs: settings.reconcileMs });
  }

  private async step(): Promise<boolean> {
    if (!this.faulty) {
      this.faulty = new Set();
      return false;
    }
    await this.checkServices(this.faulty);
    // This service is read every time, because a finding that it parks as a dead letter raises no finding.
    const isDaily = Date.now() > this.findingsReadAt + DAY_MS;
    const unreachable = await this.findings.readAll(undefined, isDaily ? undefined : [SELF]);
    if (isDaily && unreachable.length === 0) this.findingsReadAt = Date.now();
    await requestOverdueRuns(this.database.manager, this.settings.fullRunMs);
    return false;
  }

  /** A service is reported only if it fails two checks in a row, since it may just be restarting. */
  private async checkServices(before: Set<string>): Promise<void> {
    const faults = await Promise.all(
      this.settings.owners.map(async (name) => ({ name, detail: await this.faultOf(name) })),
    );
    const unclosed = await unclosedWithoutStore(this.database.manager, KIND);
    const reports = faults.flatMap(({ name, detail }): FindingReport | FindingReport[] => {
      const subject = `service:${name}`;
      if (detail === null)
        return unclosed.filter((row) => row.subject === subject).map((row) => ({ ...row, isOpen: false }));
      const finding = {
        kind: KIND,
        subject,
        severity: 'serious' as const,
        detail,
        order_id: null,
        sides: null,
        ref: null,
      };
      return before.has(name) ? { ...finding, store_id: '', owner: SELF, isOpen: true } : [];
    });
    this.faulty = new Set(faults.flatMap(({ name, detail }) => (detail === null ? [] : name)));
    if (reports.length > 0) await this.database.transaction((manager) => recordFindings(manager, reports));
  }

  private async faultOf(name: string): Promise<string | null> {
    try {
      const { outbox, consumer, jobs } = await this.services.request(name, 'GET /status', {
        timeoutMs: TIMEOUT_MS,
      });
      const stalled = outbox.stalled ?? consumer?.stalled;
      if (stalled && !isBurstPause(stalled)) return `The ${name} service is stalled: ${stalled}`;
      const job = jobs.find(isStalled);
      return job ? `The job "${job.name}" of the ${name} service is ${job.state}: ${job.cause ?? ''}` : null;
    } catch (error) {
      return messageOf(error);
    }
  }
}
