import { Inject, Injectable } from '@nestjs/common';
import { type Job, Jobs, orderTask, type Task } from '@sanad/jobs';
import { Outbox, reviseFindings, type UnitOfWork } from '@sanad/messaging';
import { ORDERS_SETTINGS, type OrdersSettings } from '../orders-settings';
import type { RelocationWrite } from './relocation';
import { RelocationActions } from './relocation-actions';
import { stuckFinding } from './relocation-findings';
import { lockNextToRetry, lockStuck } from './relocations.store';

const taskOf = ({ store_id, subject }: RelocationWrite): Task => orderTask({ store_id, order_id: subject });

/** Reports stuck relocations and retries unmoved ones. It is a separate job, since their own steps may be stuck. */
@Injectable()
export class RelocationWatch {
  private readonly job: Job;

  constructor(
    private readonly actions: RelocationActions,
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

  private async reportStuck(work: UnitOfWork): Promise<void> {
    const stuck = await lockStuck(work.manager, this.job, this.settings.settleMs / 4);
    await this.job.runBatchWithin(work, stuck, taskOf, async (part, batch) => {
      for (const write of batch)
        await reviseFindings(part, write.store_id, [stuckFinding(write)], write.because);
    });
  }

  private async retryByPolicy(work: UnitOfWork): Promise<boolean> {
    const [write] = await lockNextToRetry(work.manager, this.job);
    if (!write) return false;
    const by = { actor: 'policy', cause: write.because };
    const retry = { reason: 'It is clearly unmoved', expected_version: write.intent.expected_version };
    await this.job.runBatchWithin(work, [write], taskOf, (part) =>
      this.actions.apply(part, write, 'retry', retry, by),
    );
    return true;
  }
}
