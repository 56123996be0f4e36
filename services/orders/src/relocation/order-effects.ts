import { type Instant, inventoryCommands, type RelocatedUnits } from '@sanad/contracts';
import type { UnitOfWork } from '@sanad/messaging';
import { v7 as uuidv7 } from 'uuid';
import { OrderBatch } from '../lifecycle/order-batch';
import type { OrderRecomputer } from '../lifecycle/order-recomputer';
import type { Allocation } from '../order/allocation';
import { automaticChange } from '../order/audit-context';
import { refOf } from '../order/orders.store';
import { endMove } from './clear-source';
import type { RelocationWrite } from './relocation';

// A hold and an allocation both reach inventory under the order's key, so they arrive in the order sent.

/** Gives the id that inventory's answer will carry. With no units, it ends the hold. */
export function holdAtDestination(
  work: UnitOfWork,
  command: RelocationWrite,
  lines: RelocatedUnits[],
): string {
  const relocation = { id: command.id, ask_id: uuidv7(), location: command.intent.destination, lines };
  const type = lines.length > 0 ? 'relocation.hold' : 'relocation.release';
  work.publish(
    inventoryCommands,
    { type, ...refOf(command), order: null, reservation: null, relocation },
    command.because,
  );
  return relocation.ask_id;
}

/** Applies an allocation to the order and its stock. `movedAt` is null if the order was found there, not moved there. */
export async function allocate(
  work: UnitOfWork,
  orders: OrderRecomputer,
  command: RelocationWrite,
  { allocation, movedAt }: { allocation: Allocation; movedAt: Instant | null },
): Promise<void> {
  const ref = refOf(command);
  const batch = await OrderBatch.open(work, [ref]);
  const known = batch.current(ref)?.allocation;
  const hasMovedUnseen = known && known.home !== allocation.home;
  batch.allocate(ref, {
    ...allocation,
    origin: known?.origin ?? (movedAt === null ? allocation.home : command.intent.source),
    moved_at: movedAt ?? (hasMovedUnseen ? work.now : (known?.moved_at ?? null)),
    known_at: work.now,
  });
  // In the same step as the allocation, or the units would seem to leave the source a second time.
  if (movedAt !== null) endMove(batch, command);
  await orders.recompute(batch, [{ ...ref, audit: automaticChange('order.allocated', command.because) }]);
}
