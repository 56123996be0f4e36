import type { Instant } from '@sanad/contracts';
import type { UnitOfWork } from '@sanad/messaging';
import type { RemoteWrite, WriteFeature } from '@sanad/remote-write';
import { changeQuantities, refusedChanges, type SallaCall } from '@sanad/salla';
import { evidenceRestMs, type InventorySettings } from '../inventory-settings';
import { type Balance, believedInSalla, subjectOf } from '../ledger/balance';
import type { Book } from '../ledger/book';
import type { Books } from '../ledger/books';
import { type PUSH_FINDINGS, reportDifference } from '../salla/differences';
import { giveUp, hasLanded, land, noteBaseline, putBack } from './push-rules';

/** Its subject is the branch. */
export type PushIntent = { item: string; delta: number }[];

/** One for each change. `baseline` is Salla's quantity as far as was known when it was sent. */
export type PushEvidence = { baseline: number; seen_at: Instant | null }[];

export type Push = RemoteWrite<PushIntent, PushEvidence>;

export const BY_SWITCH = 'inventory';

/** What is particular to pushing one branch's changes in one call. */
export class StockPush implements WriteFeature<PushIntent, PushEvidence> {
  readonly kind = 'stock_push';

  constructor(
    private readonly books: Books,
    private readonly settings: InventorySettings,
  ) {}

  preflight(
    work: UnitOfWork,
    push: Push,
  ): Promise<{ call: SallaCall; evidence: PushEvidence } | { refused: string }> {
    return this.withBalances(work, push, ({ store }, balances) => {
      if (store.stock_owner !== 'ledger') return { refused: "The store's stock_owner is no longer ledger" };
      if (push.requested_by === BY_SWITCH && store.pushes_since === null)
        return { refused: 'The stock switch is off' };
      const soon = new Date(Date.now() + evidenceRestMs(this.settings)).toISOString();
      if (store.sweep_due_at !== null && store.sweep_due_at > soon) store.sweep_due_at = soon;
      balances.forEach(noteBaseline);
      const evidence = balances.map((balance) => ({ baseline: believedInSalla(balance), seen_at: null }));
      return { call: changeQuantities(push.subject, push.intent), evidence };
    });
  }

  abandon(work: UnitOfWork, push: Push, reply: string | null): Promise<void> {
    const named = reply === null ? [] : refusedChanges(reply).filter((at) => at < push.intent.length);
    return this.withBalances(work, push, (book, balances) => {
      for (const [at, balance] of balances.entries()) {
        if (reply === null) giveUp(balance);
        // One bad row must not cost the others their push.
        else if (named.length > 0 && !named.includes(at)) putBack(balance);
        else fail(book, balance, 'push_rejected', `was refused. ${String(push.detail)}`);
      }
    });
  }

  judge(work: UnitOfWork, push: Push): ReturnType<WriteFeature<PushIntent, PushEvidence>['judge']> {
    const sentAt = (push.sent_at ?? push.created_at).getTime();
    const { pushDeadlineMs } = this.settings;
    return this.withBalances(work, push, (book, balances) => {
      // Nobody can say that it is missing until a whole sweep has looked, well after it was sent.
      const hasLooked = Date.parse(book.store.swept_at ?? '') > sentAt + pushDeadlineMs / 2;
      const isOverdue = hasLooked && Date.now() > sentAt + pushDeadlineMs;
      const evidence = (push.evidence ?? []).map((line, at) => {
        const balance = balances[at];
        if (line.seen_at !== null || !balance) return line;
        if (hasLanded(balance, new Date(sentAt).toISOString())) {
          land(balance);
          return { ...line, seen_at: balance.read_at };
        }
        if (isOverdue)
          fail(book, balance, 'push_overdue', 'has not shown in Salla, and will not be sent again');
        return line;
      });
      const isWhole = evidence.every(({ seen_at }) => seen_at !== null);
      return { verdict: isWhole ? 'confirmed' : isOverdue ? 'overdue' : 'waiting', evidence };
    });
  }

  private withBalances<T>(
    work: UnitOfWork,
    push: Push,
    decide: (book: Book, balances: Balance[]) => T,
  ): Promise<T> {
    return this.books.open(work, push.store_id, async (book) => {
      await book.load(push.intent.map(({ item }) => item));
      const balances = push.intent.map(({ item }) => book.ledger.at({ item, location: push.subject }));
      for (const balance of balances)
        book.ledger.touch(balance, { actor: push.requested_by, cause: push.because });
      return decide(book, balances);
    });
  }
}

function fail(book: Book, balance: Balance, kind: (typeof PUSH_FINDINGS)[number], fate: string): void {
  const detail = `A push of ${balance.in_flight} for item ${balance.item} at ${balance.location} ${fate}`;
  giveUp(balance);
  reportDifference(book, balance);
  book.report({ kind, subject: subjectOf(balance), severity: 'serious', detail });
}
