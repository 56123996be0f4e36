import { Inject, Injectable } from '@nestjs/common';
import { Jobs } from '@sanad/jobs';
import { Dispatcher, type Lease, Leases, type Subject } from '@sanad/leases';
import { firstCause, Outbox, raiseFinding, reviseFindings, type UnitOfWork } from '@sanad/messaging';
import { Sealer } from '@sanad/secrets';
import { meter } from '@sanad/telemetry';
import { withTimeout } from '@sanad/workers';
import { DataSource } from 'typeorm';
import { EGRESS_SETTINGS, type EgressSettings } from '../egress-settings';
import { FeedDecoder } from '../feed/feed-decoder';
import { FEED_DAYS } from '../housekeeping.store';
import {
  backlogOf,
  dueHeads,
  type Head,
  MAX_PENDING,
  nextDueAt,
  queueNext,
  recordTries,
  type Tried,
} from './deliveries.store';
import { isDelivered, judgeAttempts, retryMs } from './judge-attempts';
import { type Answer, post } from './post';
import { addressesOf } from './targets';
import { findDueWebhooks, findIfDue, lockWebhook, saveSchedule, type Webhook } from './webhooks.store';

const AT_ONCE = 16;

/** As multiples of `webhookRetryMs`: 15 s and 15 minutes by default. */
const TIMEOUT = 3;
const NEEDS_A_PERSON = 180;

/** Each webhook goes at its own pace, under its own lease, from its own place in the feed. So none waits for another. */
@Injectable()
export class Sender {
  readonly dispatcher: Dispatcher;
  private readonly attempts = meter().createCounter('sanad_webhook_attempts', {
    description: 'Posts to the endpoints of webhooks, by store and outcome: delivered or failed',
  });

  constructor(
    database: DataSource,
    private readonly outbox: Outbox,
    private readonly sealer: Sealer,
    private readonly decoder: FeedDecoder,
    @Inject(EGRESS_SETTINGS) private readonly settings: EgressSettings,
    jobs: Jobs,
    leases: Leases,
  ) {
    const due = async (): Promise<Subject[]> => {
      const webhooks = await findDueWebhooks(database.manager);
      return webhooks.map(({ id, store_id }) => ({ key: id, store_id, subject: `webhook:${id}` }));
    };
    this.dispatcher = new Dispatcher(
      { name: 'webhook', due, step: (id, lease) => this.step(id, lease) },
      leases,
      jobs,
    );
  }

  private async step(id: string, lease: Lease): Promise<void> {
    const round = await this.locked(id, lease, async (work, webhook) => {
      if ((await findIfDue(work.manager, id)).length === 0) return null;
      await reportExpired(work, webhook, await queueNext(work.manager, webhook));
      // One post tells whether an endpoint is back.
      return { webhook, heads: await dueHeads(work.manager, webhook, webhook.outages > 0 ? 1 : AT_ONCE) };
    });
    if (!round) return;
    const answers = await this.send(round.webhook, round.heads, lease);
    lease.signal.throwIfAborted();
    await this.locked(id, lease, (work, webhook) => this.settle(work, webhook, round, answers));
  }

  /** Null if it has been removed. */
  private locked<T>(
    id: string,
    lease: Lease,
    act: (work: UnitOfWork, webhook: Webhook) => Promise<T>,
  ): Promise<T | null> {
    return this.outbox.transaction(async (work) => {
      await lease.fence(work.manager);
      const webhook = await lockWebhook(work.manager, id);
      return webhook ? act(work, webhook) : null;
    });
  }

  /** Null for an event that has expired. */
  private send(webhook: Webhook, heads: Head[], lease: Lease): Promise<(Answer | null)[]> {
    if (heads.every(({ event }) => event === null)) return Promise.resolve(heads.map(() => null));
    const { id, sealed_secret, sealed_previous, previous_until } = webhook;
    const sealed =
      sealed_previous && previous_until && previous_until > new Date()
        ? [sealed_secret, sealed_previous]
        : [sealed_secret];
    const url = new URL(webhook.url);
    const secrets = sealed.map((secret) => this.sealer.open(secret, id));
    const endpoint = { url, secrets, addresses: addressesOf(url, this.settings.webhookNetworks) };
    return Promise.all(
      heads.map(async ({ event_id, event, topic, record }) => {
        const decoded = event && (await this.decoder.decode({ event, topic, record }));
        if (decoded === null) return null;
        const signal = withTimeout(lease.signal, TIMEOUT * this.settings.webhookRetryMs);
        const answer = await post(endpoint, event_id, JSON.stringify(decoded), signal);
        this.attempts.add(1, {
          store: webhook.store_id,
          outcome: isDelivered(answer) ? 'delivered' : 'failed',
        });
        return answer;
      }),
    );
  }

  private async settle(
    work: UnitOfWork,
    webhook: Webhook,
    { heads, webhook: asSent }: { heads: Head[]; webhook: Webhook },
    answers: (Answer | null)[],
  ): Promise<void> {
    const { manager } = work;
    const isReplayed = webhook.replays !== asSent.replays;
    const firstMs = this.settings.webhookRetryMs;
    const tries = heads.map(({ position, failures }, at): Tried => {
      const answer = answers[at];
      if (!answer) return { position, state: 'expired', attempt: null, retry_ms: 0 };
      const { status, error, took_ms } = answer;
      const state = isDelivered(answer) && !isReplayed ? 'delivered' : 'pending';
      return {
        position,
        state,
        attempt: { at: answer.at, status, error, took_ms },
        retry_ms: retryMs(firstMs, failures + 1, Math.random()),
      };
    });
    if (tries.length > 0) await recordTries(manager, webhook.id, tries);
    await reportExpired(work, webhook, tries.filter(({ state }) => state === 'expired').length);

    // What one endpoint has answered says nothing of the next.
    const given = webhook.url === asSent.url ? answers.filter((answer) => answer !== null) : [];
    const { isGone, outages, restMs } =
      given.length > 0
        ? judgeAttempts(given, webhook.outages, firstMs, Math.random())
        : { isGone: false, outages: 0, restMs: 0 };
    const { pending, oldest_at } = await backlogOf(manager, webhook);
    await saveSchedule(
      manager,
      webhook.id,
      outages,
      restMs === 0 && pending < MAX_PENDING,
      isGone ? 'endpoint' : null,
      Math.round(restMs),
      await nextDueAt(manager, webhook),
    );

    const isLate = oldest_at !== null && Date.now() - oldest_at.getTime() > NEEDS_A_PERSON * firstMs;
    await reportFailing(work, webhook, isGone, isLate ? oldest_at : null);
  }
}

/** Clears the finding if the endpoint is neither gone nor late. */
function reportFailing(
  work: UnitOfWork,
  { id, store_id, url }: Webhook,
  isGone: boolean,
  lateSince: Date | null,
): Promise<void> {
  const { host } = new URL(url);
  const detail = isGone
    ? `${host} answered 410 Gone, so its webhook is paused`
    : lateSince && `${host} has not taken events that have waited since ${lateSince.toISOString()}`;
  return reviseFindings(
    work,
    store_id,
    [{ kind: 'webhook_failing', subject: `webhook:${id}`, severity: 'serious', detail }],
    firstCause(),
  );
}

async function reportExpired(work: UnitOfWork, { id, store_id }: Webhook, count: number): Promise<void> {
  if (count === 0) return;
  const detail = `Some events were removed after ${FEED_DAYS} days without being delivered, the last on ${work.now.slice(0, 10)}`;
  await raiseFinding(
    work,
    store_id,
    { kind: 'webhook_missed', subject: `webhook:${id}`, severity: 'serious', detail },
    firstCause(),
  );
}
