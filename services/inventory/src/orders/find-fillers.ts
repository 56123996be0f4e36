import type { Part } from '../catalog/catalog';
import { keyOf } from '../ledger/balance';
import type { LoadedStock } from '../stock/loaded-stock';
import { placeOf } from './demand';
import { ORDER_STOCK } from './order-stock.store';

/** Every active location that has all of these units available. None if a line's goods are unknown. */
export async function findFillers(
  stock: LoadedStock,
  orderId: string,
  lines: { id: string; item?: string | null; quantity: number }[],
): Promise<string[]> {
  const { store, ledger, catalog } = stock;
  const order = await ORDER_STOCK.get(stock, 'order_id', orderId);
  await stock.load(lines.flatMap(({ item }) => item ?? []));
  const goods: Part[] = [];
  for (const { id, item, quantity } of lines) {
    const matched = order?.matches.find(({ line_id }) => line_id === id)?.parts;
    const parts = matched ?? (item ? catalog.partsOf(item) : null);
    if (!parts) return [];
    goods.push(...parts.map((part) => ({ ...part, quantity: part.quantity * quantity })));
  }

  await stock.load(goods.map(({ item }) => item));
  const canFill = (location: string): boolean => {
    const taken = new Map<string, number>();
    return goods.every((part) => {
      const place = placeOf(store, part, location);
      const units = (taken.get(keyOf(place)) ?? 0) + part.quantity;
      taken.set(keyOf(place), units);
      return units <= (ledger.level(ledger.at(place)).available ?? Infinity);
    });
  };
  return store.locations.filter(({ id, active }) => active && canFill(id)).map(({ id }) => id);
}
