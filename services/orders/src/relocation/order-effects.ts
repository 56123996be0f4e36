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

/** Gives the id that inventory's answer will carry. */
export const holdAtDestination = (
  work: UnitOfWork,
  write: RelocationWrite,
  lines: RelocatedUnits[],
): string => sendToInventory(work, write, 'relocation.hold', lines);

export function releaseDestinationHold(work: UnitOfWork, write: RelocationWrite): void {
  sendToInventory(work, write, 'relocation.release', []);
}

function sendToInventory(
  work: UnitOfWork,
  write: RelocationWrite,
  type: 'relocation.hold' | 'relocation.release',
  lines: RelocatedUnits[],
): string {
  const relocation = { id: write.id, ask_id: uuidv7(), location: write.intent.destination, lines };
  work.publish(
    inventoryCommands,
    { type, ...refOf(write), order: null, reservation: null, relocation },
    write.because,
  );
  return relocation.ask_id;
}

/** Applies an allocation to the order and its stock. `movedAt` is null if the order was found there, not moved there. */
export async function allocate(
  work: UnitOfWork,
  orders: OrderRecomputer,
  write: RelocationWrite,
  { allocation, movedAt }: { allocation: Allocation; movedAt: Instant | null },
): Promise<void> {
  const ref = refOf(write);
  const batch = await OrderBatch.open(work, [ref]);
  const known = batch.current(ref)?.allocation;
  const hasMovedUnseen = known && known.home !== allocation.home;
  batch.allocate(ref, {
    ...allocation,
    origin: known?.origin ?? (movedAt === null ? allocation.home : write.intent.source),
    moved_at: movedAt ?? (hasMovedUnseen ? work.now : (known?.moved_at ?? null)),
    known_at: work.now,
  });
  // In the same step as the allocation, or the units would seem to leave the source a second time.
  if (movedAt !== null) endMove(batch, write);
  await orders.recompute(batch, [{ ...ref, audit: automaticChange('order.allocated', write.because) }]);
}
