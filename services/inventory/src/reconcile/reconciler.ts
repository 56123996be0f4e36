import { Injectable } from '@nestjs/common';
import { activityOf } from '@sanad/database';
import { type Job, Jobs, storeTask } from '@sanad/jobs';
import { firstCause, Outbox, reviseFindings, type UnitOfWork } from '@sanad/messaging';
import { nextTimeOfDay } from '@sanad/time';
import { DataSource, IsNull } from 'typeorm';
import type { StockBatch } from '../stock/stock-batch';
import { RECONCILE_AT } from '../store-copy/store-copy';
import { Reconciliation } from './reconciliation.entity';
import { claimReconciliation, findBreaks, requestReconciliation } from './reconciliations.store';

export async function requestNightly(batch: StockBatch): Promise<boolean> {
  const { store, ledger } = batch;
  if (store.reconcile_at === null || store.reconcile_at > ledger.now) return false;
  store.reconcile_at = nextTimeOfDay(ledger.now, store.timezone, RECONCILE_AT);
  if (store.stocked_since !== null) await requestReconciliation(batch);
  return false;
}

/** Checks one store's ledger at a time, and never repairs: a silent repair would hide whoever goes round the door. */
@Injectable()
export class Reconciler {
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
}

async function reconcile(work: UnitOfWork, id: string): Promise<boolean> {
  const { manager } = work;
  const next = await claimReconciliation(manager, id);
  if (!next) return false;
  const { store_id } = next;
  const totals = await findBreaks({ manager, storeId: store_id }, id);
  await manager.update(Reconciliation, id, { ...totals, finished_at: new Date() });
  const detail = `The stock tables were changed outside the ledger. Breaks: ${totals.breaks}. "sanad stock reconcile" lists them`;
  const about = { kind: 'ledger_broken', subject: `store:${store_id}`, severity: 'serious' } as const;
  const finding = { ...about, detail: totals.breaks > 0 ? detail : null };
  await reviseFindings(work, store_id, [finding], firstCause());
  return true;
}
