import type { InventoryCommand } from '@sanad/contracts';
import type { Author } from '../ledger/ledger';
import { isHolding } from '../orders/order-record';
import { ORDER_STOCK } from '../orders/order-stock.store';
import { decideHold, releaseHold } from '../orders/relocation-hold';
import type { StockBatch } from '../stock/stock-batch';

/** An order has one relocation under way at a time, so a new hold takes the place of the last. */
export async function handleRelocationCommands(
  batch: StockBatch,
  commands: { body: InventoryCommand; by: Author }[],
): Promise<void> {
  const asks = commands.flatMap(({ body: { type, order_id, relocation }, by }) =>
    relocation && order_id ? { type, order_id, relocation, by } : [],
  );
  if (asks.length === 0) return;
  const { ledger } = batch;
  const ids = asks.map(({ order_id }) => order_id);
  const stored = await ORDER_STOCK.find(batch, 'order_id', ids);
  await batch.load(
    stored.flatMap(({ matches, relocation }) =>
      [...matches.flatMap(({ parts }) => parts ?? []), ...(relocation?.lines ?? [])].map(({ item }) => item),
    ),
  );
  const orders = new Map(stored.map((order) => [order.order_id, order]));
  for (const { type, order_id, relocation, by } of asks) {
    const order = orders.get(order_id);
    const isHold = type === 'relocation.hold';
    if (!order || (!isHold && order.relocation?.id !== relocation.id)) continue;
    releaseHold(ledger, order.relocation, by);
    order.relocation = isHold ? decideHold(ledger, order, relocation, by) : null;
    order.holding = isHolding(order, order.relocation);
  }
  await ORDER_STOCK.upsert(batch, stored);
}
