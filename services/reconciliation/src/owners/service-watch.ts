import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import { isStalled, type Job, Jobs } from '@sanad/jobs';
import { isBurstPause } from '@sanad/messaging';
import type { ServiceStatus } from '@sanad/service';
import { ServiceClient } from '@sanad/service-clients';
import { messageOf } from '@sanad/telemetry';
import { DAY_MS } from '@sanad/time';
import { DataSource } from 'typeorm';
import { type Row, SELF, type Verdict } from '../discrepancies/discrepancy';
import { record } from '../discrepancies/record';
import { RECONCILIATION_SETTINGS, type ReconciliationSettings } from '../reconciliation-settings';
import { requestOverdueRuns } from '../runs/run';
import { OwnFindings } from './own-findings';

const KIND = 'service_unavailable';
const PATIENCE_MS = 10_000;

/** What no event can tell: that a service is down or stalled, and what was found while nobody listened. */
@Injectable()
export class ServiceWatch implements OnModuleDestroy {
  private readonly job: Job;
  /** As of the last look. Null before the first, which waits for the others to start. */
  private troubled: Set<string> | null = null;
  private findingsReadAt = 0;

  constructor(
    private readonly database: DataSource,
    private readonly services: ServiceClient,
    private readonly findings: OwnFindings,
    @Inject(RECONCILIATION_SETTINGS) private readonly settings: ReconciliationSettings,
    jobs: Jobs,
  ) {
    this.job = jobs.start('service watch', () => this.step(), { pollMs: settings.reconcileMs });
  }

  onModuleDestroy(): Promise<void> {
    return this.job.stop();
  }

  private async step(): Promise<boolean> {
    if (!this.troubled) {
      this.troubled = new Set();
      return false;
    }
    await this.lookAtServices(this.troubled);
    // This service is read every time, because a finding that it parks as a dead letter raises no finding.
    const isDaily = Date.now() > this.findingsReadAt + DAY_MS;
    const unreachable = await this.findings.readAll(undefined, isDaily ? undefined : [SELF]);
    if (isDaily && unreachable.length === 0) this.findingsReadAt = Date.now();
    await requestOverdueRuns(this.database.manager, this.settings.fullRunMs);
    return false;
  }

  /** One that is in trouble at two looks in a row is not merely restarting. */
  private async lookAtServices(before: Set<string>): Promise<void> {
    const troubles = await Promise.all(
      this.settings.owners.map(async (name) => ({ name, detail: await this.troubleOf(name) })),
    );
    const standing = await this.database.query<Row[]>(
      `SELECT * FROM discrepancies WHERE store_id = '' AND kind = $1 AND state <> 'closed'`,
      [KIND],
    );
    const verdicts = troubles.flatMap(({ name, detail }): Verdict | Verdict[] => {
      const subject = `service:${name}`;
      if (detail === null)
        return standing.filter((row) => row.subject === subject).map((row) => ({ ...row, stands: false }));
      const about = {
        store_id: '',
        kind: KIND,
        subject,
        order_id: null,
        owner: SELF,
        sides: null,
        ref: null,
      };
      return before.has(name) ? { ...about, severity: 'serious', detail, stands: true } : [];
    });
    this.troubled = new Set(troubles.flatMap(({ name, detail }) => (detail === null ? [] : name)));
    if (verdicts.length > 0) await this.database.transaction((manager) => record(manager, verdicts));
  }

  private async troubleOf(name: string): Promise<string | null> {
    try {
      const { outbox, consumer, jobs } = await this.services.request<ServiceStatus>(
        name,
        '/status',
        undefined,
        {
          timeoutMs: PATIENCE_MS,
        },
      );
      const stalled = outbox.stalled ?? consumer?.stalled;
      if (stalled && !isBurstPause(stalled)) return `The ${name} service is stalled: ${stalled}`;
      const job = jobs.find(isStalled);
      return job ? `The job "${job.name}" of the ${name} service is ${job.state}: ${job.cause ?? ''}` : null;
    } catch (error) {
      return messageOf(error);
    }
  }
}
