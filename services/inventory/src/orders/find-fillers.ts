import type { EntityManager } from 'typeorm';
import { Catalogue, ITEMS, type Part } from '../catalogue/catalogue';
import { keyOf, levelOf } from '../ledger/balance';
import { Ledger } from '../ledger/ledger';
import { BALANCES } from '../ledger/ledger.store';
import { Policy, readPolicy } from '../policy/policy';
import { mirrors, readStoreCopy } from '../store-copies/store-copy';
import { placeOf } from './asked';
import { ORDER_STOCK } from './order-record';

async function readCatalogue(manager: EntityManager, storeId: string, ids: string[]): Promise<Catalogue> {
  const catalogue = new Catalogue(new Date().toISOString());
  const items = await ITEMS.find(manager, storeId, 'item', ids);
  const components = items.flatMap((found) => found.components.map(({ item }) => item));
  catalogue.take([...items, ...(await ITEMS.find(manager, storeId, 'item', components))]);
  return catalogue;
}

/** Every active location that has all of these units available. None if a line's goods are unknown. */
export async function findFillers(
  manager: EntityManager,
  storeId: string,
  orderId: string,
  lines: { id: string; item?: string | null; quantity: number }[],
): Promise<string[]> {
  const store = await readStoreCopy(manager, storeId);
  const [order] = await ORDER_STOCK.select(manager, storeId, 'AND order_id = $2', orderId);
  const catalogue = await readCatalogue(
    manager,
    storeId,
    lines.flatMap(({ item }) => item ?? []),
  );
  const goods: Part[] = [];
  for (const { id, item, quantity } of lines) {
    const matched = order?.matches.find(({ line_id }) => line_id === id)?.parts;
    const parts = matched ?? (item ? catalogue.partsOf(item) : null);
    if (!parts) return [];
    goods.push(...parts.map((part) => ({ ...part, quantity: part.quantity * quantity })));
  }

  const items = goods.map(({ item }) => item);
  const policy = (await readPolicy(manager, storeId, store.policy_version)) ?? Policy.DEFAULT;
  const ledger = new Ledger(store, policy, new Date().toISOString());
  ledger.take(await BALANCES.find(manager, storeId, 'item', items), items);
  const canFill = (location: string): boolean => {
    const taken = new Map<string, number>();
    return goods.every((part) => {
      const place = placeOf(store, part, location);
      const units = (taken.get(keyOf(place)) ?? 0) + part.quantity;
      taken.set(keyOf(place), units);
      return units <= (levelOf(ledger.at(place), mirrors(store, part.item)).available ?? Infinity);
    });
  };
  return store.locations.filter(({ id, active }) => active && canFill(id)).map(({ id }) => id);
}
