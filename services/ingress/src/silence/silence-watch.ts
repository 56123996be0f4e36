import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { type Job, Jobs, storeTask } from '@sanad/jobs';
import { clearFinding, firstCause, Outbox, raiseFinding, type UnitOfWork } from '@sanad/messaging';
import { hasFallenSilent } from './judge-silence';

const HOUR_MS = 3_600_000;
const LOOK_EVERY_MS = 5 * 60_000;

/** A later hour was counted while the clock ran ahead. */
const HAS_BEGUN = 'hour <= extract(epoch FROM now()) / 3600';

/** Counts again from the hour before the last that was counted, so that intake itself does no extra work. */
const COUNT_NEW_HOURS = `
  INSERT INTO webhook_hours (store_id, hour, webhooks, uninstalled)
  SELECT store_id, floor(extract(epoch FROM received_at) / 3600), count(*),
         coalesce(max(received_at) FILTER (WHERE event = 'app.uninstalled') = max(received_at), false)
  FROM deliveries
  WHERE received_at >= (SELECT coalesce(to_timestamp((max(hour) - 1) * 3600.0), now() - interval '8 days') FROM webhook_hours WHERE ${HAS_BEGUN})
    AND store_id IS NOT NULL AND (event LIKE 'order.%' OR event = 'app.uninstalled')
  GROUP BY 1, 2 ORDER BY 1, 2
  ON CONFLICT (store_id, hour) DO UPDATE SET webhooks = excluded.webhooks, uninstalled = excluded.uninstalled`;

interface Heard {
  store_id: string;
  /** Newest first. */
  hours: [hour: number, webhooks: number, uninstalled: boolean][];
}

/** Raises a finding while a busy store sends no order webhooks. */
@Injectable()
export class SilenceWatch implements OnModuleDestroy {
  private readonly job: Job;

  constructor(outbox: Outbox, jobs: Jobs) {
    this.job = jobs.start('silence watch', () => outbox.transaction((work) => look(work, this.job)), {
      pollMs: LOOK_EVERY_MS,
    });
  }

  onModuleDestroy(): Promise<void> {
    return this.job.stop();
  }
}

async function look(work: UnitOfWork, job: Job): Promise<boolean> {
  await work.manager.query(COUNT_NEW_HOURS);
  const stores = await work.manager.query<Heard[]>(
    `SELECT store_id, json_agg(json_build_array(hour, webhooks, uninstalled) ORDER BY hour DESC) AS hours
     FROM webhook_hours WHERE ${HAS_BEGUN} GROUP BY store_id`,
  );
  await job.runBatchWithin(work, stores, ({ store_id }) => storeTask(store_id), judge);
  return false;
}

async function judge(work: UnitOfWork, stores: Heard[]): Promise<void> {
  const thisHour = Math.floor(Date.now() / HOUR_MS);
  for (const { store_id, hours } of stores) {
    const [lastHour = 0, , uninstalled] = hours[0] ?? [];
    const about = { kind: 'store_silent', subject: `store:${store_id}` };
    if (uninstalled || lastHour >= thisHour - 1) {
      await clearFinding(work, store_id, about, firstCause());
    } else if (hasFallenSilent(new Map(hours.map(([hour, webhooks]) => [hour, webhooks])), thisHour)) {
      const since = new Date((lastHour + 1) * HOUR_MS).toISOString();
      const detail = `This store is usually busy, and no order webhook has come since ${since}. Run "sanad stores check ${store_id}"`;
      await raiseFinding(work, store_id, { ...about, severity: 'serious', detail }, firstCause());
    }
  }
}
