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
import { CheckFailure } from './preflight-checks';
import type { RelocationWrite } from './relocation';

export const toPendingMove = ({ id, intent: { source, items } }: RelocationWrite): PendingMove => ({
  id,
  source,
  units: items && sumUnits([items]),
});

/** Null once no warehouse can ship these units from the source. Other checks catch units that were never there. */
export function whyNotClear(context: OrderContext, { source, units }: PendingMove): CheckFailure | null {
  const [own] = fulfillmentGroupsOf(context);
  const there = unitsAt(sharesOf(context), source);
  const gone = minus(units ?? there, unitsAt(own.due, source));
  if (own.fulfillments.length > 0 && gone.length > 0 && covers(there, units ?? []))
    return new CheckFailure(4, `Already shipped from ${source}, or cancelled: ${formatUnits(gone)}`);
  const isStopping = fulfillmentsAt(own.fulfillments, source).some(
    (fulfillment) => fulfillment.stop !== null && isAtWarehouse(fulfillment),
  );
  return isStopping
    ? new CheckFailure(4, `The warehouse at ${source} has been asked to stop`, 'warehouse')
    : null;
}

/** Withholds the order from all warehouses until the outcome is known, and asks the source to stop work on it. */
export async function clearSource(
  work: UnitOfWork,
  orders: OrderRecomputer,
  write: RelocationWrite,
): Promise<CheckFailure | null> {
  const ref = refOf(write);
  const batch = await OrderBatch.open(work, [ref]);
  if (!batch.getOrFail(ref).handling && !batch.storeOf(ref)?.fulfillment_since) return null;
  const { moves } = (await batch.contextForUpdate(ref)).handling;
  if (!moves.some(({ id }) => id === write.id)) {
    moves.push(toPendingMove(write));
    await orders.recompute(batch, [{ ...ref, audit: automaticChange('relocation.started', write.because) }]);
  }
  return whyNotClear(await batch.contextForUpdate(ref), toPendingMove(write));
}

/** Undoes `clearSource`. If it returns true, the caller must recompute the order. */
export function endMove(batch: OrderBatch, write: RelocationWrite): boolean {
  const handling = batch.current(refOf(write))?.handling;
  if (!handling?.moves.some(({ id }) => id === write.id)) return false;
  handling.moves = handling.moves.filter(({ id }) => id !== write.id);
  return true;
}

/** Sends the order to a warehouse again, wherever its units now are. */
export async function resumeFulfillment(
  work: UnitOfWork,
  orders: OrderRecomputer,
  write: RelocationWrite,
): Promise<void> {
  const batch = await OrderBatch.open(work, [refOf(write)]);
  if (endMove(batch, write))
    await orders.recompute(batch, [
      { ...refOf(write), audit: automaticChange('relocation.ended', write.because) },
    ]);
}
