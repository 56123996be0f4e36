import type { Jobs } from '@sanad/jobs';
import { Dispatcher, type Lease, type Leases, type Subject } from '@sanad/leases';
import type { Outbox, UnitOfWork } from '@sanad/messaging';
import { type AttemptOutcome, readWriteReply, refusalOf } from '@sanad/salla';
import type { ServiceClient } from '@sanad/service-clients';
import type { DataSource, EntityManager } from 'typeorm';
import { v7 as uuidv7 } from 'uuid';
import {
  ALSO_FOR_A_VALUE,
  type Decide,
  type Lifecycle,
  type NewWrite,
  NEXT_STATES,
  type RemoteWrite,
  type WriteFeature,
  type WriteState,
  type WriteTransition,
} from './remote-write';
import { WriteMetrics } from './write-metrics';

const UNDER_WAY_POLL_MS = 1_000;
const RESTORE_DECISION_POLL_MS = 5_000;
const LONGEST_REST_MS = 60_000;

/**
 * How many of a store's preflights, and of its other steps, run at once. More would only share its Salla budget, and let
 * each read go stale.
 */
const AT_ONCE = 8;

const FORGOTTEN = 'Sanad was restored from a backup, and may have sent it in the time that was lost';

const LOOKED_FOR: WriteState[] = ['reconciling', 'accepted_unverified', 'exception'];

export interface RemoteWriteParts {
  database: DataSource;
  outbox: Outbox;
  leases: Leases;
  services: ServiceClient;
  jobs: Jobs;
}

/** The changes to a write, and how soon its next step is due. Without `inMs`, it is settled. */
export type WriteStateChange<Evidence> = Partial<Lifecycle<Evidence>> & {
  inMs?: number;
  step?: WriteTransition;
};

/** Records a write in the caller's transaction. For a kind whose writes run in order, hold a lock on the subject. */
export async function recordWrite<Intent, Evidence>(
  { manager }: UnitOfWork,
  kind: string,
  { store_id, subject, intent, requested_by, because, bulk }: NewWrite<Intent>,
): Promise<RemoteWrite<Intent, Evidence>> {
  const documents = [intent, because].map((document) => JSON.stringify(document));
  const [recorded] = await manager.query<[RemoteWrite<Intent, Evidence>]>(
    `INSERT INTO remote_writes (id, store_id, kind, subject, requested_by, bulk, intent, because)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8) RETURNING *`,
    [uuidv7(), store_id, kind, subject, requested_by, bulk, ...documents],
  );
  return recorded;
}

/** Runs each write of one kind from its preflight to its confirmation, and sends each attempt at most once. */
export class RemoteWrites<Intent, Evidence> {
  private readonly dispatcher: Dispatcher;
  private readonly metrics: WriteMetrics;

  private readonly isDue: string;

  constructor(
    private readonly feature: WriteFeature<Intent, Evidence>,
    private readonly parts: RemoteWriteParts,
  ) {
    const hasItsTurn = `NOT EXISTS (
      SELECT FROM remote_writes AS earlier WHERE earlier.due_at IS NOT NULL AND earlier.seq < remote_writes.seq
        AND (earlier.kind, earlier.store_id, earlier.subject) = (remote_writes.kind, remote_writes.store_id, remote_writes.subject)
    )`;
    this.isDue = `due_at <= now() AND ${feature.inTurn ? hasItsTurn : 'true'}`;
    this.metrics = new WriteMetrics(feature.kind, parts.database);
    parts.jobs.stopWith(this.metrics);
    this.dispatcher = new Dispatcher(
      { name: feature.kind, due: () => this.due(), step: (subject, lease) => this.step(subject, lease) },
      parts.leases,
      parts.jobs,
    );
  }

  wake(): void {
    this.dispatcher.wake();
  }

  record(work: UnitOfWork, write: NewWrite<Intent>): Promise<RemoteWrite<Intent, Evidence>> {
    return recordWrite(work, this.feature.kind, write);
  }

  /** Ends one whose outcome a person has looked up. Call with its row locked. */
  async closeReviewed(work: UnitOfWork, write: RemoteWrite<Intent, Evidence>, detail: string): Promise<void> {
    for (const state of ['reviewed', 'closed'] as const) await this.amend(work, write, { state, detail });
  }

  /** `rest` follows the store and the kind, and its own parameters start at $3. */
  select(
    manager: EntityManager,
    storeId: string,
    rest: string,
    ...parameters: unknown[]
  ): Promise<RemoteWrite<Intent, Evidence>[]> {
    const query = `SELECT * FROM remote_writes WHERE store_id = $1 AND kind = $2 ${rest}`;
    return manager.query(query, [storeId, this.feature.kind, ...parameters]);
  }

  /** Call with its row locked. */
  async amend(
    work: UnitOfWork,
    write: RemoteWrite<Intent, Evidence>,
    { inMs, step = {}, ...changes }: WriteStateChange<Evidence>,
  ): Promise<void> {
    const from = write.state;
    const { id, state, detail, attempt_id, sent_at, reply, evidence } = Object.assign(write, changes);
    const allowed = [from, ...NEXT_STATES[from], this.feature.isIdempotent && ALSO_FOR_A_VALUE[from]];
    if (!allowed.includes(state)) throw new Error(`A remote write cannot go from ${from} to ${state}`);
    await work.manager.query(
      `UPDATE remote_writes SET state = $2, detail = $3, attempt_id = $4, sent_at = $5, reply = $6, evidence = $7,
         due_at = now() + $8 * interval '1 millisecond' WHERE id = $1`,
      [id, state, detail, attempt_id, sent_at, reply, JSON.stringify(evidence), inMs],
    );
    if (state === from) return;
    const entered = { ...write };
    work.afterCommit(() => this.metrics.entered(entered));
    await this.feature.follow(work, write, step);
  }

  private async due(): Promise<Subject[]> {
    const { kind, subjectType } = this.feature;
    const notWaiting = this.dispatcher.job.notWaiting('store_id', `'${subjectType}:' || subject`);
    const rows = await this.parts.database.query<{ store_id: string; subject: string }[]>(
      `SELECT store_id, subject FROM (
         SELECT store_id, subject, row_number() OVER (PARTITION BY store_id, state = 'prepared' ORDER BY bulk, due_at, seq)
         FROM remote_writes WHERE kind = $1 AND ${this.isDue} AND ${notWaiting}
       ) AS due WHERE row_number <= ${AT_ONCE}`,
      [kind],
    );
    return rows.map(({ store_id, subject }) => ({
      key: `${store_id} ${subject}`,
      store_id,
      subject: `${subjectType}:${subject}`,
    }));
  }

  private async step(storeAndSubject: string, lease: Lease): Promise<void> {
    const [storeId = '', subject] = storeAndSubject.split(' ');
    const next = `AND subject = $3 AND ${this.isDue} ORDER BY due_at LIMIT 1`;
    const [write] = await this.select(this.parts.database.manager, storeId, next, subject);
    if (!write) return;
    if (write.state === 'prepared') await this.send(write, lease);
    // Whoever sent it stopped before the reply was saved. Asking also bars the attempt from being sent late.
    else if (write.state === 'sending') await this.applyOutcome(write, await this.outcomeOf(write), lease);
    if (write.state === 'accepted' || write.state === 'unknown')
      await this.move(write, lease, () => Promise.resolve({ state: 'reconciling', inMs: 0 }));
    else if (LOOKED_FOR.includes(write.state)) await this.judge(write, lease);
  }

  /** "sending" commits before the call leaves, so a crash can leave a write in doubt and never send it twice. */
  private async send(write: RemoteWrite<Intent, Evidence>, lease: Lease): Promise<void> {
    if (await this.awaitsRestoreDecision(write)) {
      await this.move(write, lease, () => Promise.resolve({ inMs: RESTORE_DECISION_POLL_MS }));
      return;
    }
    // One that only sets a value is safe to send whatever was lost, as its preflight reads that value.
    const isOld = this.parts.outbox.restores.precedes(write.created_at);
    let isInDoubt = isOld && !this.feature.isIdempotent;
    const check = await this.feature.preflight(write, lease);
    const moved = await this.move(write, lease, async (work) => {
      const checked = await check(work);
      const { evidence } = checked;
      if ('refused' in checked) {
        const detail = isInDoubt ? `${FORGOTTEN}. It is not sent now: ${checked.refused}` : checked.refused;
        return { state: 'preflight_failed', detail, evidence };
      }
      if ('needless' in checked) return { state: 'confirmed', detail: checked.needless, evidence };
      if ('waitsFor' in checked) return { detail: checked.waitsFor, evidence, inMs: checked.inMs };
      isInDoubt ||= isOld && checked.isBlind === true;
      const attempt = { attempt_id: uuidv7(), sent_at: new Date(), step: { call: checked.call } };
      return { state: 'sending', detail: null, evidence, ...attempt, inMs: 0 };
    });
    if (!moved?.step?.call) return;
    if (isInDoubt) return this.applyOutcome(write, { outcome: 'no_answer', cause: FORGOTTEN }, lease);
    // The lease is renewed every third of its length, so it outlasts this. A wait for the database does not count.
    const not_after = (moved.sent_at?.getTime() ?? 0) + this.parts.leases.leaseMs / 2;
    const attempt = { ...moved.step.call, caller: this.parts.outbox.service, not_after };
    await this.applyOutcome(
      write,
      await this.parts.services.request('stores', 'POST /internal/stores/{store}/attempts/{id}', {
        ...attemptPath(write),
        body: attempt,
      }),
      lease,
    );
  }

  private async applyOutcome(
    write: RemoteWrite<Intent, Evidence>,
    outcome: AttemptOutcome,
    lease: Lease,
  ): Promise<void> {
    const move = { ...moveOn(outcome, write), step: { attempt: outcome } };
    // What the preflight read may have changed since. The next one sees, and ends the write if it has not.
    if (
      this.feature.isIdempotent &&
      move.reply === 'rejected' &&
      'status' in outcome &&
      outcome.status === 422
    )
      Object.assign(move, { state: 'prepared', inMs: 0 });
    await this.move(write, lease, () => Promise.resolve(move));
  }

  private async judge(write: RemoteWrite<Intent, Evidence>, lease: Lease): Promise<void> {
    const decide = await this.feature.judge(write, lease);
    await this.move(write, lease, async (work) => {
      const { verdict, ...move } = await decide(work);
      if (verdict === 'waiting') return move;
      if (verdict === 'missing') return { ...move, state: 'prepared' };
      if (verdict === 'confirmed') return { ...move, state: 'confirmed' };
      return { ...move, state: write.reply === 'accepted' ? 'accepted_unverified' : 'exception' };
    });
  }

  /** After a failover that lost nothing it can be sent as usual, so it is not given up while that may be so. */
  private async awaitsRestoreDecision({
    store_id,
    created_at,
  }: RemoteWrite<Intent, Evidence>): Promise<boolean> {
    const { restores } = this.parts.outbox;
    if (!restores.isSuspected || !restores.precedes(created_at)) return false;
    if ((await this.parts.services.store(store_id)).restored) return true;
    await restores.reload();
    return false;
  }

  /** A restored `stores` would say of an attempt that it has forgotten that it was never sent. */
  private async outcomeOf(write: RemoteWrite<Intent, Evidence>): Promise<AttemptOutcome> {
    return write.sent_at && this.parts.outbox.restores.precedes(write.sent_at)
      ? { outcome: 'no_answer', cause: FORGOTTEN }
      : this.parts.services.request(
          'stores',
          'POST /internal/stores/{store}/attempts/{id}/outcome',
          attemptPath(write),
        );
  }

  /** Null if a person has moved it on meanwhile. */
  private move(
    write: RemoteWrite<Intent, Evidence>,
    lease: Lease,
    decide: Decide<WriteStateChange<Evidence>>,
  ): Promise<WriteStateChange<Evidence> | null> {
    return this.parts.outbox.transaction(async (work) => {
      await lease.fence(work.manager);
      const asItWas = 'AND id = $3 AND state = $4 FOR UPDATE';
      if ((await this.select(work.manager, write.store_id, asItWas, write.id, write.state)).length === 0)
        return null;
      const move = await decide(work);
      await this.amend(work, write, move);
      return move;
    });
  }
}

const attemptPath = ({ store_id, attempt_id }: RemoteWrite<unknown, unknown>) => ({
  store: store_id,
  id: attempt_id ?? '',
});

function moveOn(
  outcome: AttemptOutcome,
  { created_at }: { created_at: Date },
): Omit<WriteStateChange<never>, 'evidence'> {
  switch (outcome.outcome) {
    case 'under_way':
      return { inMs: UNDER_WAY_POLL_MS };
    case 'not_sent': {
      // The longer it has been held up, the less often it is tried.
      const restMs = Math.min(LONGEST_REST_MS, (Date.now() - created_at.getTime()) / 10);
      return {
        state: 'prepared',
        detail: outcome.cause,
        sent_at: null,
        inMs: Math.max(outcome.retryMs, restMs),
      };
    }
    case 'no_answer':
      return { state: 'unknown', reply: 'unknown', detail: outcome.cause, inMs: 0 };
    case 'answered': {
      const reply = readWriteReply(outcome.status, outcome.body);
      const detail = `Salla answered ${outcome.status}`;
      return reply === 'rejected'
        ? { state: reply, reply, detail: `${detail}: ${refusalOf(outcome.body)}` }
        : { state: reply, reply, detail, inMs: 0 };
    }
  }
}
