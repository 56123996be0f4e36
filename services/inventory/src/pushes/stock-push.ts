import type { Instant } from '@sanad/contracts';
import type { UnitOfWork } from '@sanad/messaging';
import type {
  Decide,
  Judgement,
  Preflight,
  RemoteWrite,
  WriteFeature,
  WriteTransition,
} from '@sanad/remote-write';
import { changeQuantities, refusedChanges } from '@sanad/salla';
import { DAY_MS } from '@sanad/time';
import { evidenceRestMs, type InventorySettings } from '../inventory-settings';
import { agreed } from '../ledger/allowances';
import { type Balance, type Place, subjectOf } from '../ledger/balance';
import { lateEffectsOf } from '../ledger/ledger.store';
import { believedInSalla, giveUp, noteBaseline, putBack, standingDifference } from '../ledger/salla-side';
import { type PUSH_FINDINGS, reportDifference, sidesOf } from '../stock/findings';
import type { StockBatch } from '../stock/stock-batch';
import type { StockBatches } from '../stock/stock-batches';
import type { StoreCopy } from '../store-copy/store-copy';
import { type ChangeEvidence, isDecided, isInFlight, judgeChange, type MatchingRead } from './verify-change';

/** For an order sweep to pass a matching read. A store whose orders cannot be read gets none. */
const LONGEST_WAIT_MS = DAY_MS;

/** Its subject is the branch. */
export type PushIntent = { item: string; delta: number }[];

/** One for each change. */
export type PushEvidence = ChangeEvidence[];

export type Push = RemoteWrite<PushIntent, PushEvidence>;

/** The `requested_by` of a push that the store's stock switch caused, and no person. */
export const BY_SWITCH = 'inventory';

function whyUnwanted({ requested_by }: Push, { stock_owner, pushes_since }: StoreCopy): string | null {
  if (stock_owner !== 'ledger') return "The store's stock_owner is no longer ledger";
  return requested_by === BY_SWITCH && pushes_since === null ? 'The stock switch is off' : null;
}

/** What is particular to pushing one branch's changes in one call. */
export class StockPush implements WriteFeature<PushIntent, PushEvidence> {
  readonly kind = 'stock_push';
  readonly subjectType = 'location';
  readonly inTurn = false;
  readonly isIdempotent = false;

  constructor(
    private readonly batches: StockBatches,
    private readonly settings: InventorySettings,
  ) {}

  preflight(push: Push): Promise<Decide<Preflight<PushEvidence>>> {
    return Promise.resolve((work) => this.check(work, push));
  }

  judge(push: Push): Promise<Decide<Judgement<PushEvidence>>> {
    return Promise.resolve((work) => this.assess(work, push));
  }

  async follow(work: UnitOfWork, push: Push, { attempt }: WriteTransition): Promise<void> {
    if (push.state === 'preflight_failed' || push.state === 'rejected')
      await this.abandon(work, push, attempt?.outcome === 'answered' ? attempt.body : null);
  }

  private check(work: UnitOfWork, push: Push): Promise<Preflight<PushEvidence>> {
    return this.withBalances(work, push, ({ store }, balances) => {
      const refused = whyUnwanted(push, store);
      if (refused) return { refused, evidence: null };
      balances.forEach(noteBaseline);
      const evidence = balances.map((balance) => ({ baseline: believedInSalla(balance), seen_at: null }));
      return { call: changeQuantities(push.subject, push.intent), evidence };
    });
  }

  /** Salla has certainly not applied it, and never will. `reply` is its refusal, if it was asked. */
  private abandon(work: UnitOfWork, push: Push, reply: string | null): Promise<void> {
    const named = reply === null ? [] : refusedChanges(reply).filter((at) => at < push.intent.length);
    return this.withBalances(work, push, (batch, balances) => {
      for (const [at, balance] of balances.entries()) {
        // One bad row must not cost the others their push.
        const isAtFault = reply !== null && (named.length === 0 || named.includes(at));
        const delta = balance.in_flight;
        if (isAtFault || whyUnwanted(push, batch.store)) giveUp(balance, 'in_flight');
        else putBack(balance);
        if (isAtFault)
          reportFailure(batch, balance, 'push_rejected', delta, `was refused. ${String(push.detail)}`);
      }
    });
  }

  private assess(work: UnitOfWork, push: Push): Promise<Judgement<PushEvidence>> {
    const sentAt = (push.sent_at ?? push.created_at).getTime();
    const { pushDeadlineMs } = this.settings;
    const restMs = evidenceRestMs(this.settings);
    return this.withBalances(work, push, async (batch, balances) => {
      const { swept_at, orders_through: ordersThrough } = batch.store;
      // Nobody can say that it is missing until a whole sweep has looked, well after it was sent.
      const hasLooked = Date.parse(swept_at ?? '') > sentAt + pushDeadlineMs / 2;
      const isOverdue = hasLooked && Date.now() > sentAt + pushDeadlineMs;
      const lateEffectOf = await lateEffectsOf(batch, sweptMatchesOf(push, ordersThrough));
      const evidence = (push.evidence ?? []).map((line, at) => {
        const [balance, delta = 0] = [balances[at], push.intent[at]?.delta];
        if (!balance) return line;
        // A sale of the same size would show the same, so its webhook is given time to explain the read first.
        const readAt = Date.parse(balance.read_at ?? '');
        const isReadUsable = readAt >= sentAt && Date.now() - readAt >= restMs / 4;
        const lateEffect = lateEffectOf(balance);
        const observed = { isReadUsable, isOverdue, ordersThrough, lateEffect };
        const judged = judgeChange(balance, delta, line, observed);
        const isLacking = !judged.match || agreed(standingDifference(balance), -delta) !== 0;
        if (judged.given_up && !line.given_up && isLacking)
          reportFailure(
            batch,
            balance,
            'push_overdue',
            delta,
            'never appeared in Salla, and will not be resent',
          );
        return judged;
      });
      if (evidence.every(({ seen_at }) => seen_at !== null)) return { verdict: 'confirmed', evidence };
      if (evidence.some(isInFlight)) {
        const soon = new Date(Date.now() + restMs).toISOString();
        if ((batch.store.sweep_due_at ?? '') > soon) batch.store.sweep_due_at = soon;
        return { verdict: 'waiting', evidence, inMs: Math.max(500, restMs / 4) };
      }
      if (evidence.every(isDecided) || Date.now() > sentAt + LONGEST_WAIT_MS)
        return { verdict: 'overdue', evidence };
      return { verdict: 'waiting', evidence, inMs: Math.max(500, restMs) };
    });
  }

  private withBalances<T>(
    work: UnitOfWork,
    push: Push,
    decide: (batch: StockBatch, balances: Balance[]) => T | Promise<T>,
  ): Promise<T> {
    return this.batches.open(work, push.store_id, async (batch) => {
      await batch.load(push.intent.map(({ item }) => item));
      const balances = push.intent.map(({ item }) => batch.ledger.at({ item, location: push.subject }));
      for (const balance of balances)
        batch.ledger.touch(balance, { actor: push.requested_by, cause: push.because });
      return decide(batch, balances);
    });
  }
}

/** The matching reads that an order sweep has passed, of the changes that are still open. */
function sweptMatchesOf(
  { intent, evidence, subject }: Push,
  ordersThrough: Instant | null,
): (Place & MatchingRead)[] {
  return intent.flatMap(({ item }, at) => {
    const line = evidence?.[at];
    return line?.match && !isDecided(line) && line.match.at <= (ordersThrough ?? '')
      ? { item, location: subject, ...line.match }
      : [];
  });
}

function reportFailure(
  batch: StockBatch,
  balance: Balance,
  kind: (typeof PUSH_FINDINGS)[number],
  delta: number,
  fate: string,
): void {
  const detail = `A push of ${delta} for ${batch.ledger.label(balance)} ${fate}`;
  reportDifference(batch, balance);
  batch.report({ kind, subject: subjectOf(balance), severity: 'serious', detail, sides: sidesOf(balance) });
}
