import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Outbox, reviseFindings, type UnitOfWork } from '@sanad/messaging';
import { LOGGER } from '@sanad/service';
import type { Logger } from '@sanad/telemetry';
import { WorkerLoop } from '@sanad/workers';
import { ORDERS_SETTINGS, type OrdersSettings } from '../orders-settings';
import type { Command } from './relocation';
import { stuckFinding } from './relocation-findings';
import { Remedies } from './remedies';

const UNSETTLED = `SELECT * FROM remote_writes WHERE kind = 'relocation' AND due_at IS NOT NULL`;

/** What happens to a relocation apart from its own steps, which may be the very thing that is stuck. */
@Injectable()
export class RelocationWatch implements OnModuleDestroy {
  private readonly loop: WorkerLoop;

  constructor(
    private readonly remedies: Remedies,
    outbox: Outbox,
    @Inject(ORDERS_SETTINGS) private readonly settings: OrdersSettings,
    @Inject(LOGGER) logger: Logger,
  ) {
    const step = async (): Promise<boolean> => {
      await outbox.transaction((work) => this.reportStuck(work));
      return outbox.transaction((work) => this.retryByPolicy(work));
    };
    this.loop = new WorkerLoop(
      'relocation watch',
      step,
      { pollMs: Math.min(10_000, settings.settleMs / 10) },
      logger,
    );
  }

  onModuleDestroy(): Promise<void> {
    return this.loop.stop();
  }

  /** One that has only been queued has no detail, and is not stuck. */
  private async reportStuck(work: UnitOfWork): Promise<void> {
    const stuck = await work.manager.query<Command[]>(
      `${UNSETTLED} AND state NOT IN ('exception', 'accepted_unverified') AND (state <> 'prepared' OR detail IS NOT NULL)
         AND coalesce(sent_at, created_at) < now() - $1 * interval '1 millisecond' AND NOT EXISTS (
           SELECT FROM standing_findings AS found WHERE found.store_id = remote_writes.store_id
             AND found.kind = 'relocation_stuck' AND found.subject = 'order:' || remote_writes.subject || ':relocation:' || id
         )
       LIMIT 500 FOR UPDATE SKIP LOCKED`,
      [this.settings.settleMs / 4],
    );
    for (const command of stuck)
      await reviseFindings(work, command.store_id, [stuckFinding(command)], command.because);
  }

  private async retryByPolicy(work: UnitOfWork): Promise<boolean> {
    const [command] = await work.manager.query<Command[]>(
      `${UNSETTLED} AND state = 'exception' AND (evidence ->> 'clearly_unmoved')::boolean AND (evidence ->> 'may_retry')::boolean
       ORDER BY random() LIMIT 1 FOR UPDATE SKIP LOCKED`,
    );
    if (!command) return false;
    const by = { actor: 'policy', cause: command.because };
    await this.remedies.retry(work, command, 'It is clearly unmoved', by, command.intent.expected_version);
    return true;
  }
}
