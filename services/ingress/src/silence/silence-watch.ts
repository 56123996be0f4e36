import { Injectable } from '@nestjs/common';
import { type Job, Jobs, storeTask } from '@sanad/jobs';
import { clearFinding, firstCause, Outbox, raiseFinding, type UnitOfWork } from '@sanad/messaging';
import { hasFallenSilent } from './judge-silence';
import { countNewHours, hoursByStore, type StoreHours } from './webhook-hours.store';

const HOUR_MS = 3_600_000;
const CHECK_EVERY_MS = 5 * 60_000;

/** Raises a finding while a busy store sends no order webhooks. */
@Injectable()
export class SilenceWatch {
  private readonly job: Job;

  constructor(outbox: Outbox, jobs: Jobs) {
    this.job = jobs.start('silence watch', () => outbox.transaction((work) => checkStores(work, this.job)), {
      pollMs: CHECK_EVERY_MS,
    });
  }
}

async function checkStores(work: UnitOfWork, job: Job): Promise<boolean> {
  await countNewHours(work.manager);
  const stores = await hoursByStore(work.manager);
  await job.runBatchWithin(work, stores, ({ store_id }) => storeTask(store_id), reportSilence);
  return false;
}

async function reportSilence(work: UnitOfWork, stores: StoreHours[]): Promise<void> {
  const thisHour = Math.floor(Date.now() / HOUR_MS);
  for (const { store_id, hours } of stores) {
    const [lastHour = 0, , uninstalled] = hours[0] ?? [];
    const about = { kind: 'store_silent', subject: `store:${store_id}` } as const;
    if (uninstalled || lastHour >= thisHour - 1) {
      await clearFinding(work, store_id, about, firstCause());
    } else if (hasFallenSilent(new Map(hours.map(([hour, webhooks]) => [hour, webhooks])), thisHour)) {
      const since = new Date((lastHour + 1) * HOUR_MS).toISOString();
      const detail = `This store is usually busy, and no order webhook has come since ${since}. Run "sanad stores check ${store_id}"`;
      await raiseFinding(work, store_id, { ...about, severity: 'serious', detail }, firstCause());
    }
  }
}
