import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import { type Job, Jobs, orderTask, type Task } from '@sanad/jobs';
import { Outbox, reviseFindings, type UnitOfWork } from '@sanad/messaging';
import { ORDERS_SETTINGS, type OrdersSettings } from '../orders-settings';
import type { Command } from './relocation';
import { stuckFinding } from './relocation-findings';
import { Remedies } from './remedies';

const UNSETTLED = `SELECT * FROM remote_writes WHERE kind = 'relocation' AND due_at IS NOT NULL`;

const taskOf = ({ store_id, subject }: Command): Task => orderTask({ store_id, order_id: subject });

/** What happens to a relocation apart from its own steps, which may be the very thing that is stuck. */
@Injectable()
export class RelocationWatch implements OnModuleDestroy {
  private readonly job: Job;

  constructor(
    private readonly remedies: Remedies,
    outbox: Outbox,
    @Inject(ORDERS_SETTINGS) private readonly settings: OrdersSettings,
    jobs: Jobs,
  ) {
    const step = async (): Promise<boolean> => {
      await outbox.transaction((work) => this.reportStuck(work));
      return outbox.transaction((work) => this.retryByPolicy(work));
    };
    this.job = jobs.start('relocation watch', step, { pollMs: Math.min(10_000, settings.settleMs / 10) });
  }

  onModuleDestroy(): Promise<void> {
    return this.job.stop();
  }

  /** One that has only been queued has no detail, and is not stuck. */
  private async reportStuck(work: UnitOfWork): Promise<void> {
    const stuck = await work.manager.query<Command[]>(
      `${UNSETTLED} AND state NOT IN ('exception', 'accepted_unverified') AND (state <> 'prepared' OR detail IS NOT NULL)
         AND coalesce(sent_at, created_at) < now() - $1 * interval '1 millisecond' AND NOT EXISTS (
           SELECT FROM standing_findings AS found WHERE found.store_id = remote_writes.store_id
             AND found.kind = 'relocation_stuck' AND found.subject = 'order:' || remote_writes.subject || ':relocation:' || id
         ) AND ${this.notWaiting()}
       LIMIT 500 FOR UPDATE SKIP LOCKED`,
      [this.settings.settleMs / 4],
    );
    await this.job.runBatchWithin(work, stuck, taskOf, async (part, batch) => {
      for (const command of batch)
        await reviseFindings(part, command.store_id, [stuckFinding(command)], command.because);
    });
  }

  private async retryByPolicy(work: UnitOfWork): Promise<boolean> {
    const [command] = await work.manager.query<Command[]>(
      `${UNSETTLED} AND state = 'exception' AND (evidence ->> 'clearly_unmoved')::boolean AND (evidence ->> 'may_retry')::boolean
         AND ${this.notWaiting()} ORDER BY random() LIMIT 1 FOR UPDATE SKIP LOCKED`,
    );
    if (!command) return false;
    const by = { actor: 'policy', cause: command.because };
    await this.job.runBatchWithin(work, [command], taskOf, (part) =>
      this.remedies.retry(part, command, 'It is clearly unmoved', by, command.intent.expected_version),
    );
    return true;
  }

  private notWaiting(): string {
    return this.job.notWaiting('store_id', `'order:' || subject`);
  }
}
