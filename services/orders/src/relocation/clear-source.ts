import type { UnitOfWork } from '@sanad/messaging';
import {
  fulfillmentGroupsOf,
  fulfillmentsAt,
  sharesOf,
  unitsAt,
} from '../fulfillment/handling/fulfillment-groups';
import type { OrderContext } from '../fulfillment/handling/order-context';
import { OrderBatch } from '../lifecycle/order-batch';
import type { OrderRecomputer } from '../lifecycle/order-recomputer';
import { automaticChange } from '../order/audit-context';
import { isAtWarehouse } from '../order/fulfillment';
import type { PendingMove } from '../order/handling';
import { refOf } from '../order/orders.store';
import { covers, formatUnits, minus, sumUnits } from '../order/units';
import { No } from './preflight-checks';
import type { Command } from './relocation';

export const moveOf = ({ id, intent: { source, items } }: Command): PendingMove => ({
  id,
  source,
  units: items && sumUnits([items]),
});

/** Null once no warehouse can ship these units from the source. The other questions say if they were never there. */
export function whyNotClear(context: OrderContext, { source, units }: PendingMove): No | null {
  const [own] = fulfillmentGroupsOf(context);
  const there = unitsAt(sharesOf(context), source);
  const gone = minus(units ?? there, unitsAt(own.due, source));
  if (own.fulfillments.length > 0 && gone.length > 0 && covers(there, units ?? []))
    return new No(
      4,
      `${formatUnits(gone)} can no longer be taken from ${source}: it has left, or been cancelled`,
    );
  const isStopping = fulfillmentsAt(own.fulfillments, source).some(
    (fulfillment) => fulfillment.stop !== null && isAtWarehouse(fulfillment),
  );
  return isStopping ? new No(4, `The warehouse at ${source} has been asked to stop`, 'warehouse') : null;
}

/** Keeps the order from every warehouse until the verdict, and asks the source to stop if it has these units. */
export async function clearSource(
  work: UnitOfWork,
  orders: OrderRecomputer,
  command: Command,
): Promise<No | null> {
  const ref = refOf(command);
  const batch = await OrderBatch.open(work, [ref]);
  if (!batch.getOrFail(ref).handling && !batch.storeOf(ref)?.fulfillment_since) return null;
  const { moves } = (await batch.contextForUpdate(ref)).handling;
  if (!moves.some(({ id }) => id === command.id)) {
    moves.push(moveOf(command));
    await orders.recompute(batch, [
      { ...ref, audit: automaticChange('relocation.started', command.because) },
    ]);
  }
  return whyNotClear(await batch.contextForUpdate(ref), moveOf(command));
}

/** Ends what `clearSource` began. True if there was anything to end: the caller then has the order derived again. */
export function endMove(batch: OrderBatch, command: Command): boolean {
  const handling = batch.current(refOf(command))?.handling;
  if (!handling?.moves.some(({ id }) => id === command.id)) return false;
  handling.moves = handling.moves.filter(({ id }) => id !== command.id);
  return true;
}

/** The fulfillment is issued again, wherever the units now are. */
export async function letGo(work: UnitOfWork, orders: OrderRecomputer, command: Command): Promise<void> {
  const batch = await OrderBatch.open(work, [refOf(command)]);
  if (endMove(batch, command))
    await orders.recompute(batch, [
      { ...refOf(command), audit: automaticChange('relocation.ended', command.because) },
    ]);
}
