import { reviseFindings, type UnitOfWork } from '@sanad/messaging';
import type { RemoteWrites, WriteState, WriteTransition } from '@sanad/remote-write';
import { OrderBatch } from '../lifecycle/order-batch';
import type { OrderRecomputer } from '../lifecycle/order-recomputer';
import { refOf } from '../order/orders.store';
import { digestOf } from '../routing/stock-coverage';
import { dropExpectedAcknowledgements, expectAcknowledgements } from './acknowledgements.store';
import { resumeFulfillment } from './clear-source';
import { allocate, holdAtDestination } from './order-effects';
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
    command: RelocationWrite,
    { call, attempt: reply, by }: WriteTransition,
  ): Promise<void> {
    const { state, detail, attempt_id } = command;
    const { actor, cause } = by ?? { actor: 'orders', cause: command.because };
    if (call)
      await addToRelocationLog(work, command, 'request', {
        attempt_id,
        path: call.path,
        body: call.body,
        digest: digestOf([call.path, call.body]),
      });
    if (reply)
      await addToRelocationLog(work, command, 'reply', {
        attempt_id,
        ...reply,
        ...('body' in reply && { body: reply.body.slice(0, MAX_REPLY_KEPT) }),
      });
    await addToRelocationLog(work, command, 'decision', { state, detail, moved: movedOf(command) }, actor);
    const isDecided = OUTCOMES.includes(state) && movedOf(command) !== null;
    if (isDecided) await this.settleStock(work, command);
    if (!UNPUBLISHED.includes(state)) {
      const batch = await OrderBatch.open(work, [refOf(command)]);
      const audit = {
        actor,
        action: `relocation.${state}`,
        source: 'relocation',
        stamp: null,
        cause,
      } as const;
      batch.publishRelocation(refOf(command), recordOf(command), audit);
      await batch.save();
      await reviseFindings(work, command.store_id, findingsOf(command), cause);
    }
    // Each further try would read the order again, and only the merchant can grant a scope.
    if (reply?.outcome === 'not_sent' && reply.lacksScope)
      await this.writes.amend(work, command, { state: 'preflight_failed' });
    if (isDecided && movedOf(command)) await this.markCompensated(work, command);
  }

  private async settleStock(work: UnitOfWork, command: RelocationWrite): Promise<void> {
    const { plan, moved, presumed } = evidenceOf(command);
    const siblings = await relocationsOfOrders(work.manager, command.store_id, [command.subject]);
    const later = siblings.filter(({ sent_at }) => sent_at && command.sent_at && sent_at > command.sent_at);
    if (plan && (moved || presumed) && later.every((other) => movedOf(other) === false)) {
      const movedAt = command.sent_at?.toISOString() ?? null;
      await allocate(work, this.orders, command, { allocation: moved ? plan.after : plan.before, movedAt });
    }
    await resumeFulfillment(work, this.orders, command);
    holdAtDestination(work, command, []);
    if (moved) await expectAcknowledgements(work.manager, command);
    else await dropExpectedAcknowledgements(work.manager, command);
  }

  private async markCompensated(work: UnitOfWork, { id, store_id, intent }: RelocationWrite): Promise<void> {
    const original = intent.compensates && (await lockIfReviewed(work.manager, store_id, intent.compensates));
    const detail = `Relocation ${id} has moved the units back`;
    if (original) await this.writes.amend(work, original, { state: 'compensated', detail });
  }
}
