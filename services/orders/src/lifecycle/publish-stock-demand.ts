import { inventoryCommands } from '@sanad/contracts';
import type { LineStock } from '@sanad/extracts';
import type { Cause, UnitOfWork } from '@sanad/messaging';
import { hash } from 'node:crypto';
import type { OrderContext } from '../fulfillment/handling/order-context';
import { withUnitsHandled } from '../fulfillment/handling/stock-lines';
import type { KnownAllocation } from '../order/allocation';
import type { ChannelOrder } from '../order/channel-order';
import { latest } from '../order/instants';
import { stockLinesOf } from '../order/order-stock';
import type { StoredOrder } from '../order/orders.store';

/** Publishes the order's whole stock demand whenever it changes. Returns the columns that record what was sent. */
export function publishStockDemand(
  work: UnitOfWork,
  { store_id, order_id, version, snapshot, stock_told, stock_asked }: StoredOrder,
  {
    channelOrder,
    allocation,
    context,
  }: { channelOrder: ChannelOrder; allocation: KnownAllocation | null; context: OrderContext | undefined },
  cause: Cause,
): Pick<StoredOrder, 'stock_told' | 'stock_asked'> {
  if (!channelOrder.stock) return { stock_told, stock_asked };
  const { endedAt, changedAt, reservationId: reservation_id = null } = channelOrder.stock;
  // A direct order's reservation already covers it until the order has a handling.
  if (reservation_id !== null && !context) return { stock_told, stock_asked };
  // Use the channel's own lines. Otherwise inventory would take its own item matches for the channel's.
  const fromChannel = stockLinesOf(
    { ...snapshot, lines: channelOrder.terms.lines },
    channelOrder,
    allocation,
  );
  const lines =
    context && channelOrder.progress.physical
      ? withUnitsHandled(fromChannel, context, channelOrder)
      : fromChannel;
  const digest =
    lines.length > 0 ? hash('md5', JSON.stringify([lines, reservation_id ?? endedAt]), 'base64') : null;
  const asked = lines.map(({ id, wanted, shipped }): LineStock => ({ id, wanted, shipped }));
  const demand = { stock_told: digest, stock_asked: digest && JSON.stringify(asked) };
  if (digest === stock_told) return demand;
  const changed_at = endedAt ?? latest(changedAt, allocation?.moved_at) ?? work.now;
  const order = { version, placed_at: snapshot.placed_at ?? changed_at, changed_at, lines, reservation_id };
  work.publish(
    inventoryCommands,
    { type: 'order.stock', store_id, order_id, order, reservation: null, relocation: null },
    cause,
  );
  return demand;
}
