import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { activityOf } from '@sanad/database';
import { type Job, Jobs, storeTask } from '@sanad/jobs';
import { firstCause, Outbox, reviseFindings, type UnitOfWork } from '@sanad/messaging';
import { nextTimeOfDay } from '@sanad/time';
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
  readonly job: Job;

  constructor(database: DataSource, outbox: Outbox, jobs: Jobs) {
    const step = async (): Promise<boolean> => {
      const waiting = await database.manager.find(Reconciliation, {
        where: { finished_at: IsNull() },
        order: { id: 'ASC' },
      });
      return this.job.runEach(
        waiting,
        ({ store_id }) => storeTask(store_id),
        ({ id }) => outbox.transaction((work) => reconcile(work, id)),
      );
    };
    this.job = jobs.start('ledger check', step, { pollMs: 2_000, activity: activityOf(database) });
  }

  onModuleDestroy(): Promise<void> {
    return this.job.stop();
  }
}

async function reconcile(work: UnitOfWork, id: string): Promise<boolean> {
  const { manager } = work;
  await manager.query('SET TRANSACTION ISOLATION LEVEL REPEATABLE READ');
  const next = await manager.findOne(Reconciliation, {
    where: { id, finished_at: IsNull() },
    lock: { mode: 'pessimistic_write', onLocked: 'skip_locked' },
  });
  if (!next) return false;
  const { store_id } = next;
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
