import type { Instant } from '@sanad/contracts';
import { minorOf } from '@sanad/money';
import { secondsAfter } from '@sanad/time';
import { hash } from 'node:crypto';
import { v7 as uuidv7 } from 'uuid';
import type { Priced } from '../../order/amounts/parts';
import { currencyOf } from '../../payments/journal/amounts';
import type { Entry } from '../../payments/journal/entry';
import type { Journal } from '../../payments/journal/journal';
import {
  journalTotals,
  type JournalTotals,
  ofKind,
  refundableOf,
} from '../../payments/journal/journal-totals';
import { isOpen, type Operation, type OperationKind } from '../../payments/journal/operation';
import { shareAmount } from '../../payments/journal/share-refund';
import {
  hasShipped,
  INVENTORY,
  isPaidOutside,
  lacksProvider,
  openStepOf,
  type Placement,
  providerPeer,
  type Step,
  type StockAction,
  type StockStep,
  stop,
  type Wait,
  WORKFLOWS,
} from './placement';

/** How often one payment step is tried before it waits for a person. */
const MAX_TRIES = 3;

/**
 * Advances an order as far as it can go now. It decides from the current state, not from the message that triggered it, so
 * repeats, late replies and crashes need no special case. It makes no calls: its commands are published with the transaction.
 */
export class Saga {
  /** The command for inventory, if there is a new one. */
  stockStep: StockStep | null = null;
  private readonly now: Instant;
  private readonly queuedBefore: string | null;
  private readonly lackedProvider: boolean;

  constructor(
    private readonly placement: Placement,
    private readonly journal: Journal,
    private readonly order: Priced,
    /** Whether a peer takes new work. `isQueued` if this order has been waiting for its turn there. */
    private readonly mayAsk: (peer: string, isQueued: boolean) => boolean,
  ) {
    this.now = journal.now;
    this.queuedBefore = placement.queued_for;
    this.lackedProvider = lacksProvider(placement, journal.operations);
  }

  advance(): void {
    const { placement } = this;
    this.lapseAuthorizations();
    // Each pass may end in another phase, whose own steps are then due.
    for (let phase = null; phase !== placement.phase;) {
      phase = placement.phase;
      Object.assign(placement, { waiting: [], queued_for: null, due_at: null });
      if (hasShipped(placement) && phase !== 'confirmed') this.confirm();
      else if (phase === 'placing') this.place();
      else if (phase === 'confirmed') this.collect();
      else if (phase === 'on_hold') this.wait('confirm', 'person');
      else this.compensate();
    }
    this.withdrawAuthorization();
    this.voidSurplus();
    for (const { expires_at } of this.authorizations)
      if (expires_at && expires_at > this.now) this.wakeAt(expires_at);
    const open = openStepOf(placement);
    if (open) this.wait(open.kind, 'inventory');
    for (const { kind } of this.operations.filter(isOpen)) this.wait(kind, 'provider');
  }

  private place(): void {
    const { placement } = this;
    const { rules, since, stock, workflow } = placement;
    const row = WORKFLOWS[workflow]?.[rules.sequence];
    if (!row) throw new Error(`Workflow ${workflow} is from a newer release`);
    const deadline = secondsAfter(
      since,
      isPaidOutside(placement) ? rules.transfer_seconds : rules.max_age_seconds,
    );
    if (this.now >= deadline)
      return this.giveUp(
        'timed_out',
        this.lackedProvider && this.owed > 0
          ? 'No payment provider is set up, and no payment was recorded in time'
          : 'The order was not confirmed in time',
      );
    this.wakeAt(deadline);

    const hasStock = stock !== null && stock.state !== 'gone';
    const hasMoney = placement.payment.method === 'cod' || this.owed <= 0 || this.cover !== undefined;
    if (hasStock && hasMoney && stock.state !== 'held') return this.confirm();
    // A transfer takes days, so under every sequence its stock is held first, as if it had been paid.
    const steps = hasStock
      ? row[hasMoney ? 'both' : 'stock']
      : row[hasMoney || isPaidOutside(placement) ? 'money' : 'neither'];
    // A refusal ends the order, and must come before any stock is asked for.
    if (!hasMoney && this.stopIfRefused()) return;
    for (const step of steps) {
      if (step !== 'authorize') this.askInventory(step);
      else if (isPaidOutside(placement)) this.wait('pay', 'customer');
      else this.authorize();
    }
  }

  private confirm(): void {
    const earlier_operations = this.journal.operations.length;
    Object.assign(this.placement, { phase: 'confirmed', stop: null, earlier_operations });
  }

  /** Takes a confirmed order's money. An authorization that lapses before the capture is renewed. */
  private collect(): void {
    const { placement, cover } = this;
    const { stock, rules, payment } = placement;
    const hasLeft = hasShipped(placement) || stock?.state === 'needless';
    if (stock?.state === 'gone' && !hasLeft)
      return stop(placement, 'on_hold', 'stock_lost', "The order's stock reservation was released");
    // A release that is on its way will leave only a part of the order to be paid for.
    if (openStepOf(placement)) return;
    if (stock?.state === 'gone' && !placement.accepts_part) return this.wait('confirm', 'person');
    const cannotCharge = isPaidOutside(placement) || (placement.provider_never_answered && !cover);
    if (cannotCharge && this.owed > 0)
      return hasLeft
        ? this.wait('pay', 'person')
        : stop(placement, 'on_hold', 'payment_reversed', "The order's recorded payment was reversed");
    if (placement.is_cut) this.payBack(minorOf(this.order.total), "Some of the order's units were cancelled");
    if (payment.provider === null || this.owed <= 0 || this.isUnderWay('capture')) return;
    if (cover && !hasLeft && rules.capture_on === 'shipping') return this.wait('ship', 'warehouse');
    const step = cover ? 'capture' : 'authorize';
    const refusal = this.attempt(step, cover?.reference ?? null, { minor: this.owed });
    if (!refusal) return;
    if (hasLeft) this.wait(step, 'person');
    else stop(placement, 'on_hold', 'payment_failed', refusal);
  }

  /** Undoes a cancelled order. The release and the void go side by side, and either may end first, unless the goods may be leaving. */
  private compensate(): void {
    const { placement } = this;
    const isHolding = placement.stock?.state === 'held' || placement.stock?.state === 'allocated';
    if (isHolding) this.askInventory('release');
    if (placement.phase === 'cancelling') {
      if (!isHolding && !openStepOf(placement)) placement.phase = 'cancelled';
      return;
    }
    this.payBack(0, 'The order was cancelled');
  }

  /** Refunds what has been paid beyond `kept`. */
  private payBack(kept: number, reason: string): void {
    const { money } = this;
    const { provider } = this.placement.payment;
    const capture = ofKind(money.counted, 'capture').find(
      (entry) => entry.provider === provider && refundableOf(money, entry) > 0,
    );
    const minor = Math.min(money.refundable - kept, capture ? refundableOf(money, capture) : 0);
    if (capture && minor > 0) {
      const refund = { minor, breakdown: shareAmount(this.order, money, minor), reason };
      if (this.attempt('refund', capture.reference ?? null, refund)) this.wait('refund', 'person');
    } else if (money.captured - kept > money.refunded && money.refunding.length === 0)
      this.wait('repay', 'person');
  }

  /**
   * Ends an authorization that the order no longer needs, if its provider has never answered and so may not exist. A
   * query takes the command's place: a provider that starts later refuses the id, or reports an approval, which is voided.
   */
  private withdrawAuthorization(): void {
    if (!this.placement.provider_never_answered) return;
    const open = this.operations.find((operation) => operation.kind === 'authorize' && isOpen(operation));
    if (!open) return;
    const isAbandoned = this.placement.phase.startsWith('cancel') && open.state === 'unknown';
    if (this.owed > 0 && !isAbandoned) return;
    this.journal.fail(
      open,
      'failed',
      'Withdrawn: the order no longer needs it, and no provider has answered',
    );
    this.journal.check(open);
  }

  /** Voids every authorization but the one that the order still needs: a late approval, a second one, or a cancelled order's. */
  private voidSurplus(): void {
    const kept = this.placement.phase === 'cancelled' ? undefined : this.cover;
    for (const authorization of this.authorizations) {
      const { reference = null, minor } = authorization;
      if (reference === kept?.reference || this.isUnderWay('capture', reference)) continue;
      if (this.attempt('void', reference, { minor: minor ?? 0 })) this.wait('void', 'person');
    }
  }

  private lapseAuthorizations(): void {
    for (const { id, expires_at, reference = null, minor, currency, method } of this.authorizations) {
      if (!expires_at || expires_at > this.now || this.isUnderWay('capture', reference)) continue;
      const about = { minor, currency, method, concerns: reference, occurred_at: expires_at };
      this.journal.postOnce({
        kind: 'void',
        key: `lapse:${id}`,
        source: 'sanad',
        actor: 'orders',
        reason: 'The authorization lapsed',
        ...about,
      });
    }
  }

  /** True if the authorization was declined, or has had all of its tries. */
  private stopIfRefused(): boolean {
    const tries = this.triesOf('authorize', null);
    const refusal = refusalIn(tries);
    if (refusal && tries.at(-1)?.state === 'declined')
      stop(this.placement, 'cancelled', 'payment_declined', refusal);
    else if (refusal) this.giveUp('payment_failed', refusal);
    return refusal !== null;
  }

  private authorize(): void {
    const peer = providerPeer(this.placement.payment.provider ?? '');
    if (!this.isUnderWay('authorize') && this.hasItsTurn('authorize', peer))
      this.attempt('authorize', null, { minor: this.owed });
  }

  /** Asks the provider, unless an attempt is in flight or its retry is not due. Returns the reason if no attempts are left. */
  private attempt(
    kind: OperationKind,
    concerns: string | null,
    terms: Pick<Operation, 'minor'> & Partial<Operation>,
  ): string | null {
    if (this.isUnderWay(kind, concerns)) return null;
    const tries = this.triesOf(kind, concerns);
    const refusal = refusalIn(tries);
    if (refusal) return refusal;
    const last = tries.at(-1);
    const restSeconds = this.placement.rules.retry_seconds * 2 ** (tries.length - 1);
    const restsUntil =
      last?.state === 'failed' && last.ended_at ? secondsAfter(last.ended_at, restSeconds) : '';
    if (restsUntil > this.now) {
      this.wait(kind, 'timer');
      this.wakeAt(restsUntil);
      return null;
    }
    const { provider, method, token } = this.placement.payment;
    const about = { provider, method, token: kind === 'authorize' ? token : null, currency: this.currency };
    const id = operationId(this.placement.order_id, kind, this.journal.operations);
    this.journal.ask({ id, kind, via: 'provider', actor: 'orders', concerns, ...about, ...terms });
    return null;
  }

  private askInventory(wanted: StockAction): void {
    const { placement } = this;
    const { steps, stock, hold_id, order_id } = placement;
    if (openStepOf(placement)) return;
    const kind = wanted === 'claim' && steps.length > 0 ? 'reserve' : wanted;
    // Only new work is queued. A command that finishes or undoes an order is sent even while inventory is silent.
    if ((kind === 'reserve' || kind === 'claim') && !this.hasItsTurn(kind, INVENTORY)) return;
    const fresh = steps.length === 0 ? order_id : `${order_id}.${steps.length + 1}`;
    const reservation_id =
      (kind === 'reserve' ? fresh : kind === 'claim' ? hold_id : stock?.reservation_id) ?? '';
    this.stockStep = {
      kind,
      reservation_id,
      state: 'pending',
      detail: null,
      asked_at: this.now,
      ended_at: null,
    };
    steps.push(this.stockStep);
  }

  private hasItsTurn(step: Step, peer: string): boolean {
    if (this.mayAsk(peer, this.queuedBefore === peer)) return true;
    this.placement.queued_for ??= peer;
    this.wait(step, 'queue');
    return false;
  }

  private giveUp(reason: string, detail: string): void {
    stop(this.placement, this.placement.rules.past_cap === 'hold' ? 'on_hold' : 'cancelled', reason, detail);
  }

  private wait(step: Wait['step'], on: Wait['on']): void {
    this.placement.waiting.push({ step, on });
  }

  private wakeAt(instant: Instant): void {
    if (this.placement.due_at === null || instant < this.placement.due_at) this.placement.due_at = instant;
  }

  private isUnderWay(kind: OperationKind, concerns?: string | null): boolean {
    return this.operations.some(
      (operation) =>
        operation.kind === kind &&
        isOpen(operation) &&
        (concerns === undefined || operation.concerns === concerns),
    );
  }

  private triesOf(kind: OperationKind, concerns: string | null): Operation[] {
    return this.journal.operations
      .slice(this.placement.earlier_operations)
      .filter(
        (operation) =>
          operation.kind === kind && operation.concerns === concerns && operation.actor === 'orders',
      );
  }

  private get operations(): Operation[] {
    return this.journal.operations.filter(({ via }) => via === 'provider');
  }

  private get currency(): string {
    return currencyOf(this.order);
  }

  private get money(): JournalTotals {
    return journalTotals(this.journal, this.currency);
  }

  private get owed(): number {
    const { captured, refunded } = this.money;
    // A transfer that has been sent back pays for nothing. Once the order is confirmed, a refund is the store's own choice.
    const sentBack = isPaidOutside(this.placement) && this.placement.phase === 'placing' ? refunded : 0;
    return minorOf(this.order.total) - captured + sentBack;
  }

  private get authorizations(): Entry[] {
    return this.money.authorizations.filter(({ provider }) => provider === this.placement.payment.provider);
  }

  /** The authorization that the order relies on. One that is being voided may be gone already. */
  private get cover(): Entry | undefined {
    const { owed } = this;
    return this.authorizations.find(
      ({ minor, reference = null }) =>
        owed > 0 && (minor ?? 0) >= owed && !this.isUnderWay('void', reference),
    );
  }
}

/** Why a step will not be tried again, or null if it may be. */
function refusalIn(tries: Operation[]): string | null {
  const last = tries.at(-1);
  if (!last || isOpen(last) || (last.state !== 'declined' && tries.length < MAX_TRIES)) return null;
  const outcome = last.state === 'declined' ? 'was declined' : `has been tried ${tries.length} times`;
  return `The step "${last.kind}" ${outcome}${last.detail ? `: ${last.detail}` : ''}`;
}

/**
 * The id of the saga's next operation of a kind. A saga that takes a step again after a restore names it as it
 * did before, so the provider, which carries out each id once, does not charge twice.
 */
function operationId(orderId: string, kind: OperationKind, earlier: Operation[]): string {
  const count = earlier.filter(
    (operation) => operation.kind === kind && !operation.asked_by && operation.via === 'provider',
  ).length;
  const placedAt = Number.parseInt(orderId.replace('-', '').slice(0, 12), 16);
  return uuidv7({ msecs: placedAt, random: hash('sha256', `${orderId} ${kind} ${count}`, 'buffer') });
}
