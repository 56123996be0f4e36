import type { Services } from '@sanad/http';
import { Dispatcher, type Lease, type Leases } from '@sanad/leases';
import type { Outbox, UnitOfWork } from '@sanad/messaging';
import { type AttemptOutcome, readWriteReply, type SallaCall } from '@sanad/salla';
import { type Logger, meter } from '@sanad/telemetry';
import type { DataSource } from 'typeorm';
import { v7 as uuidv7 } from 'uuid';
import type { RemoteWrite, WriteFeature } from './remote-write';

const UNDER_WAY_POLL_MS = 1_000;
const LONGEST_REST_MS = 60_000;

export interface RemoteWriteParts {
  database: DataSource;
  outbox: Outbox;
  leases: Leases;
  services: Services;
  logger: Logger;
  /** How often a write that has been sent is judged. */
  judgeEveryMs: number;
}

type Lifecycle<Evidence> = Pick<
  RemoteWrite<unknown, Evidence>,
  'state' | 'detail' | 'attempt_id' | 'sent_at' | 'evidence'
>;

/** The changes to a write, and how soon its next step is due. Without `inMs`, it is closed. */
type Move<Evidence> = Partial<Lifecycle<Evidence>> & { inMs?: number };

/** Takes each write of one kind from its intent to its evidence, and sends it at most once. */
export class RemoteWrites<Intent, Evidence> {
  private readonly closed = meter().createCounter('sanad_remote_writes', {
    description: 'Writes to Salla, by kind and by the state that they closed in',
  });
  readonly dispatcher: Dispatcher;

  constructor(
    private readonly feature: WriteFeature<Intent, Evidence>,
    private readonly parts: RemoteWriteParts,
  ) {
    this.dispatcher = new Dispatcher(
      { name: feature.kind, due: () => this.due(), step: (subject, lease) => this.step(subject, lease) },
      parts.leases,
      parts.logger,
    );
  }

  /** Commits with whatever called for it. */
  async record(
    { manager }: UnitOfWork,
    write: Pick<
      RemoteWrite<Intent, Evidence>,
      'store_id' | 'subject' | 'intent' | 'requested_by' | 'because'
    >,
  ): Promise<void> {
    const { store_id, subject, intent, requested_by, because } = write;
    await manager.query(
      `INSERT INTO remote_writes (id, store_id, kind, subject, intent, requested_by, because)
       VALUES ($1, $2, $3, $4, $5, $6, $7)`,
      [
        uuidv7(),
        store_id,
        this.feature.kind,
        subject,
        JSON.stringify(intent),
        requested_by,
        JSON.stringify(because),
      ],
    );
  }

  /** Newest first. */
  list(storeId: string, beforeId: string | null, limit: number): Promise<RemoteWrite<Intent, Evidence>[]> {
    return this.parts.database.query(
      `SELECT * FROM remote_writes WHERE store_id = $1 AND kind = $2 AND ($3::uuid IS NULL OR id < $3)
       ORDER BY id DESC LIMIT $4`,
      [storeId, this.feature.kind, beforeId, limit],
    );
  }

  private async due(): Promise<string[]> {
    const rows = await this.parts.database.query<{ store_id: string; subject: string }[]>(
      'SELECT DISTINCT store_id, subject FROM remote_writes WHERE kind = $1 AND due_at <= now()',
      [this.feature.kind],
    );
    return rows.map(({ store_id, subject }) => `${store_id} ${subject}`);
  }

  private async step(storeAndSubject: string, lease: Lease): Promise<void> {
    const [write] = await this.parts.database.query<RemoteWrite<Intent, Evidence>[]>(
      `SELECT * FROM remote_writes WHERE kind = $1 AND store_id = $2 AND subject = $3 AND due_at <= now()
       ORDER BY due_at LIMIT 1`,
      [this.feature.kind, ...storeAndSubject.split(' ')],
    );
    if (!write) return;
    if (write.state === 'prepared') return this.send(write, lease);
    // Whoever sent it stopped before the reply was saved. Asking also bars the attempt from being sent late.
    if (write.state === 'sending')
      return this.hear(write, await this.askStores(write, '/outcome', {}), lease);
    await this.move(write, lease, async (work) => {
      const { verdict, evidence } = await this.feature.judge(work, write);
      if (verdict === 'waiting') return { evidence, inMs: this.parts.judgeEveryMs };
      const unproven = write.state === 'accepted' ? 'accepted_unverified' : 'exception';
      return { evidence, state: verdict === 'confirmed' ? 'confirmed' : unproven };
    });
  }

  /** "sending" commits before the call leaves, so a crash can leave a write in doubt and never send it twice. */
  private async send(write: RemoteWrite<Intent, Evidence>, lease: Lease): Promise<void> {
    // The lease is renewed every third of its length, so it outlasts this.
    const not_after = Date.now() + this.parts.leases.leaseMs / 2;
    let call: SallaCall | undefined;
    await this.move(write, lease, async (work) => {
      const checked = await this.feature.preflight(work, write);
      if ('refused' in checked) {
        await this.feature.abandon(work, write, null);
        return { state: 'preflight_failed', detail: checked.refused };
      }
      call = checked.call;
      const attempt = { attempt_id: uuidv7(), sent_at: new Date(), evidence: checked.evidence };
      return { state: 'sending', detail: null, ...attempt, inMs: 0 };
    });
    if (!call) return;
    const attempt = { ...call, caller: this.parts.outbox.service, not_after };
    await this.hear(write, await this.askStores(write, '', attempt), lease);
  }

  private hear(write: RemoteWrite<Intent, Evidence>, heard: AttemptOutcome, lease: Lease): Promise<void> {
    const inMs = this.parts.judgeEveryMs;
    return this.move(write, lease, async (work) => {
      switch (heard.outcome) {
        case 'under_way':
          return { inMs: UNDER_WAY_POLL_MS };
        case 'not_sent': {
          // The longer it has been held up, the less often it is tried.
          const restMs = Math.min(LONGEST_REST_MS, (Date.now() - write.created_at.getTime()) / 10);
          return {
            state: 'prepared',
            detail: heard.cause,
            sent_at: null,
            inMs: Math.max(heard.retryMs, restMs),
          };
        }
        case 'no_answer':
          return { state: 'unknown', detail: heard.cause, inMs };
        case 'answered': {
          const state = readWriteReply(heard.status, heard.body);
          const detail = `Salla answered ${heard.status}`;
          if (state !== 'rejected') return { state, detail, inMs };
          await this.feature.abandon(work, { ...write, detail }, heard.body);
          return { state, detail };
        }
      }
    });
  }

  private askStores(
    write: RemoteWrite<Intent, Evidence>,
    path: string,
    body: object,
  ): Promise<AttemptOutcome> {
    const attempt = `/internal/stores/${write.store_id}/attempts/${write.attempt_id ?? ''}`;
    return this.parts.services.ask('stores', attempt + path, body);
  }

  private async move(
    write: RemoteWrite<Intent, Evidence>,
    lease: Lease,
    decide: (work: UnitOfWork) => Promise<Move<Evidence>>,
  ): Promise<void> {
    const { inMs } = await this.parts.outbox.transaction(async (work) => {
      await lease.fence(work.manager);
      const move = await decide(work);
      const { id, state, detail, attempt_id, sent_at, evidence } = Object.assign(write, move);
      await work.manager.query(
        `UPDATE remote_writes SET state = $2, detail = $3, attempt_id = $4, sent_at = $5, evidence = $6,
           due_at = now() + $7 * interval '1 millisecond' WHERE id = $1`,
        [id, state, detail, attempt_id, sent_at, JSON.stringify(evidence), move.inMs],
      );
      return move;
    });
    if (inMs === undefined) this.closed.add(1, { kind: this.feature.kind, state: write.state });
  }
}
