import type { Instant } from '@sanad/contracts';
import type { Jobs } from '@sanad/jobs';
import { type Outbox, type Restore, Restores, type UnitOfWork } from '@sanad/messaging';
import type { ServiceClient } from '@sanad/service-clients';
import type { DataSource } from 'typeorm';
import { dismissRestores, markLastProven, readRestores } from './restores.store';

const RELOAD_MS = 2_000;

export interface RestoreHandlers {
  /** Runs once, before the service does anything else with a database that has come from a backup, or may have. */
  afterRestore?: (work: UnitOfWork, restore: Restore) => Promise<void>;
  /** Undoes that, for the suspected restores that were noticed after a time. It may run more than once. */
  afterRestoreDismissed?: (work: UnitOfWork, after: Instant) => Promise<void>;
  /** The operator has reviewed a restored store's keys and erasures. It may run more than once. */
  afterRestoreConfirmed?: (work: UnitOfWork, storeId: string) => Promise<void>;
}

export async function loadRestores(
  { manager }: DataSource,
  peers: ServiceClient | undefined,
): Promise<Restores> {
  return new Restores(await readRestores(manager), {
    own: () => readRestores(manager),
    ofService: async (name) =>
      peers?.names.includes(name) ? peers.request(name, 'GET /internal/restores', {}) : null,
    markProven: () => markLastProven(manager),
  });
}

/** Carries out what the operator decides about a restore, and keeps this instance up to date with it. */
export class RestoreDecisions {
  constructor(
    private readonly outbox: Outbox,
    private readonly handlers: RestoreHandlers,
    jobs: Jobs,
  ) {
    const { restores } = outbox;
    const reload = async (): Promise<boolean> => {
      if (restores.isSuspected) await restores.reload();
      return false;
    };
    if (restores.isSuspected) jobs.start('restore decisions', reload, { pollMs: RELOAD_MS });
  }

  async dismiss(after: Instant): Promise<void> {
    await this.outbox.transaction(({ manager }) => dismissRestores(manager, after));
    // First, so that the work which the handler sets going no longer counts the restore.
    await this.outbox.restores.reload();
    await this.outbox.transaction(async (work) => this.handlers.afterRestoreDismissed?.(work, after));
  }

  confirm(storeId: string): Promise<void> {
    return this.outbox.transaction(async (work) => this.handlers.afterRestoreConfirmed?.(work, storeId));
  }
}
