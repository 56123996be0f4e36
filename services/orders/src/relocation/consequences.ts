import { reviseFindings, type UnitOfWork } from '@sanad/messaging';
import type { RemoteWrites, WriteState, WriteTransition } from '@sanad/remote-write';
import { OrderBatch } from '../lifecycle/order-batch';
import type { OrderRecomputer } from '../lifecycle/order-recomputer';
import { refOf } from '../order/orders.store';
import { digestOf } from '../routing/cover';
import { letGo } from './clear-source';
import { allocate, holdAtDestination } from './order-effects';
import { type Command, type Evidence, evidenceOf, type Intent, movedOf, recordOf } from './relocation';
import { findingsOf } from './relocation-findings';
import { addToLedger } from './relocation-ledger';

const MAX_REPLY_KEPT = 4_000;

/** The others are steps on the way, which nobody downstream acts on. */
const UNANNOUNCED: WriteState[] = ['prepared', 'sending', 'accepted', 'unknown', 'reconciling'];

/** Each of these decides where the units are, if anybody knows. */
const VERDICTS: WriteState[] = [
  'preflight_failed',
  'rejected',
  'confirmed',
  'accepted_unverified',
  'reviewed',
];

/** What commits with a relocation's change of state: its ledger, its order and stock, its event, and its findings. */
export class Consequences {
  constructor(
    private readonly writes: RemoteWrites<Intent, Evidence>,
    private readonly orders: OrderRecomputer,
  ) {}

  async follow(work: UnitOfWork, command: Command, { call, heard, by }: WriteTransition): Promise<void> {
    const { state, detail, attempt_id } = command;
    const { actor, cause } = by ?? { actor: 'orders', cause: command.because };
    if (call)
      await addToLedger(work, command, 'request', {
        attempt_id,
        path: call.path,
        body: call.body,
        digest: digestOf([call.path, call.body]),
      });
    if (heard)
      await addToLedger(work, command, 'reply', {
        attempt_id,
        ...heard,
        ...('body' in heard && { body: heard.body.slice(0, MAX_REPLY_KEPT) }),
      });
    await addToLedger(work, command, 'decision', { state, detail, moved: movedOf(command) }, actor);
    const isDecided = VERDICTS.includes(state) && movedOf(command) !== null;
    if (isDecided) await this.settleStock(work, command);
    if (!UNANNOUNCED.includes(state)) {
      const batch = await OrderBatch.open(work, [refOf(command)]);
      const audit = { actor, action: `relocation.${state}`, source: 'relocation', stamp: null, cause };
      batch.publishRelocation(refOf(command), recordOf(command), audit);
      await batch.save();
      await reviseFindings(work, command.store_id, findingsOf(command), cause);
    }
    // Each further try would read the order again, and only the merchant can grant a scope.
    if (heard?.outcome === 'not_sent' && heard.lacksScope)
      await this.writes.amend(work, command, { state: 'preflight_failed' });
    if (command.intent.compensates && isDecided && movedOf(command))
      await this.markCompensated(work, command);
  }

  private async settleStock(work: UnitOfWork, command: Command): Promise<void> {
    const { plan, moved, presumed } = evidenceOf(command);
    const sentSince = `AND subject = $3 AND sent_at > $4`;
    const later = await this.writes.select(
      work.manager,
      command.store_id,
      sentSince,
      command.subject,
      command.sent_at,
    );
    if (plan && (moved || presumed) && later.every((other) => movedOf(other) === false)) {
      const movedAt = command.sent_at?.toISOString() ?? null;
      await allocate(work, this.orders, command, { allocation: moved ? plan.after : plan.before, movedAt });
    }
    await letGo(work, this.orders, command);
    holdAtDestination(work, command, []);
    await work.manager.query(
      moved
        ? 'INSERT INTO acknowledgements (relocation_id, system) SELECT $1, id FROM systems WHERE store_id = $2 ON CONFLICT DO NOTHING'
        : 'DELETE FROM acknowledgements WHERE relocation_id = $1 AND acknowledged_at IS NULL',
      moved ? [command.id, command.store_id] : [command.id],
    );
  }

  private async markCompensated(work: UnitOfWork, { id, store_id, intent }: Command): Promise<void> {
    const reviewed = `AND id = $3 AND state = 'reviewed' FOR UPDATE`;
    for (const original of await this.writes.select(work.manager, store_id, reviewed, intent.compensates))
      await this.writes.amend(work, original, {
        state: 'compensated',
        detail: `Relocation ${id} has moved it back`,
      });
  }
}
