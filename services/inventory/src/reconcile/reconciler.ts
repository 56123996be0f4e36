import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import { activityOf } from '@sanad/database';
import { firstCause, Outbox, reviseFindings, type UnitOfWork } from '@sanad/messaging';
import { LOGGER } from '@sanad/service';
import type { Logger } from '@sanad/telemetry';
import { nextTimeOfDay } from '@sanad/time';
import { WorkerLoop } from '@sanad/workers';
import { DataSource, type EntityManager, IsNull } from 'typeorm';
import { v7 as uuidv7 } from 'uuid';
import type { Book } from '../ledger/book';
import { findBreaks } from './find-breaks';
import { RECONCILE_AT, Reconciliation } from './reconciliation.entity';

export async function requestReconciliation(
  manager: EntityManager,
  store_id: string,
): Promise<Reconciliation> {
  const id = uuidv7();
  await manager.insert(Reconciliation, { id, store_id });
  return manager.findOneByOrFail(Reconciliation, { id });
}

export async function requestNightly({ work, storeId, store, ledger }: Book): Promise<boolean> {
  if (store.reconcile_at === null || store.reconcile_at > ledger.now) return false;
  store.reconcile_at = nextTimeOfDay(ledger.now, store.timezone, RECONCILE_AT);
  if (store.stocked_since !== null) await requestReconciliation(work.manager, storeId);
  return false;
}

/** Checks one store's ledger at a time, and never repairs: a silent repair would hide whoever goes round the door. */
@Injectable()
export class Reconciler implements OnModuleDestroy {
  readonly loop: WorkerLoop;

  constructor(database: DataSource, outbox: Outbox, @Inject(LOGGER) logger: Logger) {
    this.loop = new WorkerLoop(
      'reconcile',
      () => outbox.transaction(reconcileNext),
      { pollMs: 2_000, activity: activityOf(database) },
      logger,
    );
  }

  onModuleDestroy(): Promise<void> {
    return this.loop.stop();
  }
}

async function reconcileNext(work: UnitOfWork): Promise<boolean> {
  const { manager } = work;
  await manager.query('SET TRANSACTION ISOLATION LEVEL REPEATABLE READ');
  const next = await manager.findOne(Reconciliation, {
    where: { finished_at: IsNull() },
    order: { id: 'ASC' },
    lock: { mode: 'pessimistic_write', onLocked: 'skip_locked' },
  });
  if (!next) return false;
  const { id, store_id } = next;
  const totals = await findBreaks(manager, store_id, id);
  await manager.update(Reconciliation, id, { ...totals, finished_at: new Date() });
  const detail = `Something went round the ledger. Breaks: ${totals.breaks}. "sanad stock reconcile" lists them`;
  const about = { kind: 'ledger_broken', subject: `store:${store_id}`, severity: 'serious' } as const;
  await reviseFindings(
    work,
    store_id,
    [{ ...about, detail: totals.breaks > 0 ? detail : null }],
    firstCause(),
  );
  return true;
}
