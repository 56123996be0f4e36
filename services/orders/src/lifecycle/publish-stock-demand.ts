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

/** One command says all that the order asks of the stock, whenever that changes. Gives what the order's row keeps of it. */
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
  // A reservation is right as it is until Sanad has facts of its own.
  if (reservation_id !== null && !context) return { stock_told, stock_asked };
  // The source's own lines, or inventory would take its own matches for the source's word.
  const said = stockLinesOf({ ...snapshot, lines: channelOrder.terms.lines }, channelOrder, allocation);
  const lines =
    context && channelOrder.progress.physical ? withUnitsHandled(said, context, channelOrder) : said;
  const digest =
    lines.length > 0 ? hash('md5', JSON.stringify([lines, reservation_id ?? endedAt]), 'base64') : null;
  const asked = lines.map(({ id, wanted, shipped }): LineStock => ({ id, wanted, shipped }));
  const told = { stock_told: digest, stock_asked: digest && JSON.stringify(asked) };
  if (digest === stock_told) return told;
  const changed_at = endedAt ?? latest(changedAt, allocation?.moved_at) ?? work.now;
  const order = { version, placed_at: snapshot.placed_at ?? changed_at, changed_at, lines, reservation_id };
  work.publish(
    inventoryCommands,
    { type: 'order.stock', store_id, order_id, order, reservation: null, relocation: null },
    cause,
  );
  return told;
}
