import { reviseFindings, type UnitOfWork } from '@sanad/messaging';
import type { RemoteWrites, WriteState, WriteTransition } from '@sanad/remote-write';
import { OrderBatch } from '../lifecycle/order-batch';
import type { OrderRecomputer } from '../lifecycle/order-recomputer';
import { refOf } from '../order/orders.store';
import { digestOf } from '../routing/stock-coverage';
import { dropExpectedAcknowledgements, expectAcknowledgements } from './acknowledgements.store';
import { resumeFulfillment } from './clear-source';
import { allocate, releaseDestinationHold } from './order-effects';
import {
  evidenceOf,
  movedOf,
  recordOf,
  type RelocationEvidence,
  type RelocationIntent,
  type RelocationWrite,
} from './relocation';
import { findingsOf } from './relocation-findings';
import { addToRelocationLog, lockIfReviewed, relocationsOfOrders } from './relocations.store';

const MAX_REPLY_KEPT = 4_000;

/** Intermediate states, for which no event is published. */
const UNPUBLISHED: WriteState[] = ['prepared', 'sending', 'accepted', 'unknown', 'reconciling'];

/** The states in which it may be known where the units are. */
const OUTCOMES: WriteState[] = [
  'preflight_failed',
  'rejected',
  'confirmed',
  'accepted_unverified',
  'reviewed',
];

/** Commits the ledger entries, order, stock, event and findings together with a relocation's change of state. */
export class TransitionEffects {
  constructor(
    private readonly writes: RemoteWrites<RelocationIntent, RelocationEvidence>,
    private readonly orders: OrderRecomputer,
  ) {}

  async follow(
    work: UnitOfWork,
    write: RelocationWrite,
    { call, attempt: reply, by }: WriteTransition,
  ): Promise<void> {
    const { state, detail, attempt_id } = write;
    const { actor, cause } = by ?? { actor: 'orders', cause: write.because };
    if (call)
      await addToRelocationLog(work, write, 'request', {
        attempt_id,
        path: call.path,
        body: call.body,
        digest: digestOf([call.path, call.body]),
      });
    if (reply)
      await addToRelocationLog(work, write, 'reply', {
        attempt_id,
        ...reply,
        ...('body' in reply && { body: reply.body.slice(0, MAX_REPLY_KEPT) }),
      });
    await addToRelocationLog(work, write, 'decision', { state, detail, moved: movedOf(write) }, actor);
    const isDecided = OUTCOMES.includes(state) && movedOf(write) !== null;
    if (isDecided) await this.settleStock(work, write);
    if (!UNPUBLISHED.includes(state)) {
      const batch = await OrderBatch.open(work, [refOf(write)]);
      const audit = {
        actor,
        action: `relocation.${state}`,
        source: 'relocation',
        stamp: null,
        cause,
      } as const;
      batch.publishRelocation(refOf(write), recordOf(write), audit);
      await batch.save();
      await reviseFindings(work, write.store_id, findingsOf(write), cause);
    }
    // Each further try would read the order again, and only the merchant can grant a scope.
    if (reply?.outcome === 'not_sent' && reply.lacksScope)
      await this.writes.amend(work, write, { state: 'preflight_failed' });
    if (isDecided && movedOf(write)) await this.markCompensated(work, write);
  }

  private async settleStock(work: UnitOfWork, write: RelocationWrite): Promise<void> {
    const { plan, moved, presumed } = evidenceOf(write);
    const siblings = await relocationsOfOrders(work.manager, write.store_id, [write.subject]);
    const later = siblings.filter(({ sent_at }) => sent_at && write.sent_at && sent_at > write.sent_at);
    if (plan && (moved || presumed) && later.every((other) => movedOf(other) === false)) {
      const movedAt = write.sent_at?.toISOString() ?? null;
      await allocate(work, this.orders, write, { allocation: moved ? plan.after : plan.before, movedAt });
    }
    await resumeFulfillment(work, this.orders, write);
    releaseDestinationHold(work, write);
    if (moved) await expectAcknowledgements(work.manager, write);
    else await dropExpectedAcknowledgements(work.manager, write);
  }

  private async markCompensated(work: UnitOfWork, { id, store_id, intent }: RelocationWrite): Promise<void> {
    const original = intent.compensates && (await lockIfReviewed(work.manager, store_id, intent.compensates));
    const detail = `Relocation ${id} has moved the units back`;
    if (original) await this.writes.amend(work, original, { state: 'compensated', detail });
  }
}
