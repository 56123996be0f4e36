import type { Outbox, UnitOfWork } from '@sanad/messaging';
import { setTimeout } from 'node:timers/promises';
import type { DataSource } from 'typeorm';
import { Problem } from './problem';
import { replyForStoredKey, type StoredKey } from './stored-key';
import type { IdempotencyClaim, WriteRequest } from './write-request';

const LEASE_MS = 30_000;
const POLL_MS = 50;
const THIS_KEY = 'store_id = $1 AND operation = $2 AND key = $3';

const keyOf = (claim: IdempotencyClaim): string[] => [claim.storeId, claim.operation, claim.key];

const inProgress = (): Problem =>
  new Problem(409, 'request_in_progress', 'Another request with this Idempotency-Key is under way', {
    retryAfterSeconds: 1,
  });

/** Stores the reply. Throws if the key's lease has been taken over, so that nothing commits. */
export type Complete = (work: UnitOfWork, reply: object) => Promise<void>;

/** Runs a write once for each `Idempotency-Key`, however many requests carry it and whichever of them crash. */
export class Idempotency {
  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    /** How long a request waits for another that holds its key. */
    private readonly waitMs = 5_000,
  ) {}

  /** A write that throws has changed nothing, so its key may be used again. */
  run<Reply extends object>(
    request: WriteRequest,
    write: (work: UnitOfWork) => Promise<Reply>,
  ): Promise<Reply> {
    return this.runAfter(request, () => Promise.resolve(), write);
  }

  /** For a write that first makes an outside call, during which no transaction may stay open. A replay skips the call too. */
  runAfter<Answer, Reply extends object>(
    request: WriteRequest,
    call: () => Promise<Answer>,
    write: (work: UnitOfWork, answer: Answer) => Promise<Reply>,
  ): Promise<Reply> {
    return this.runShared(request, async (complete) => {
      const answer = await call();
      return this.outbox.transaction(async (work) => {
        const reply = await write(work, answer);
        await complete(work, reply);
        return reply;
      });
    });
  }

  /** For a write that opens its own transaction, or shares one. It must call `complete` in it. */
  async runShared<Reply extends object>(
    request: WriteRequest,
    write: (complete: Complete) => Promise<Reply>,
  ): Promise<Reply> {
    const { claim } = request;
    if (!claim) return write(() => Promise.resolve());

    const deadline = Date.now() + this.waitMs;
    do {
      const fence = await this.take(claim);
      if (fence !== null) return this.writeUnder(claim, fence, write);
      const reply = await this.storedReply(claim);
      if (reply) {
        request.markReplayed();
        return reply as Reply;
      }
      await setTimeout(POLL_MS);
    } while (Date.now() < deadline);
    throw inProgress();
  }

  /** Claims a new key, or takes over one whose holder let its lease lapse. Null if somebody else has it. */
  private async take(claim: IdempotencyClaim): Promise<string | null> {
    const [row] = await this.database.query<{ fence: string }[]>(
      `INSERT INTO idempotency AS held (store_id, operation, key, fingerprint, lease_until)
       VALUES ($1, $2, $3, $4, now() + $5 * interval '1 millisecond')
       ON CONFLICT (store_id, operation, key) DO UPDATE SET fence = excluded.fence, lease_until = excluded.lease_until
       WHERE held.completed_at IS NULL AND held.lease_until < now() AND held.fingerprint = excluded.fingerprint
       RETURNING fence`,
      [...keyOf(claim), claim.fingerprint, LEASE_MS],
    );
    return row?.fence ?? null;
  }

  private async storedReply(claim: IdempotencyClaim): Promise<object | null> {
    const [stored] = await this.database.query<StoredKey[]>(
      `SELECT fingerprint, completed_at, reply FROM idempotency WHERE ${THIS_KEY}`,
      keyOf(claim),
    );
    const answer = stored ? replyForStoredKey(claim, stored) : null;
    if (answer instanceof Problem) throw answer;
    return answer;
  }

  private async writeUnder<Reply>(
    claim: IdempotencyClaim,
    fence: string,
    write: (complete: Complete) => Promise<Reply>,
  ): Promise<Reply> {
    const stillOurs = `${THIS_KEY} AND fence = $4 AND completed_at IS NULL`;
    try {
      return await write(async ({ manager }, reply) => {
        const [, completed] = await manager.query<[unknown[], number]>(
          `UPDATE idempotency SET completed_at = now(), reply = $5 WHERE ${stillOurs}`,
          [...keyOf(claim), fence, JSON.stringify(reply)],
        );
        if (completed === 0) throw inProgress();
      });
    } catch (error) {
      // If this fails too, the lease lapses by itself.
      await this.database
        .query(`DELETE FROM idempotency WHERE ${stillOurs}`, [...keyOf(claim), fence])
        .catch(() => undefined);
      throw error;
    }
  }
}
