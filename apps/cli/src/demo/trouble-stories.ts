import { MAIN_BRANCH, type SimulatedProduct, type SimulatedStore } from '@sanad/salla-simulator';
import type { ApiClient } from '../api-client';
import { HEALED_ORDER, STORE_PATH } from './stories';

const SCARCE: SimulatedProduct = { id: 9005, sku: 'SAFFRON-5', name: 'زعفران ٥ جم', halalas: 7_500 };

/** Salla lists no such product, and no component of it. */
const UNLISTED: SimulatedProduct = {
  id: 9006,
  sku: 'EID-SET',
  name: 'باقة العيد',
  halalas: 21_000,
  type: 'group_products',
};

/** One order wants more than its branch has, and another has a line that matches nothing. */
export function oversell(store: SimulatedStore, start: number): void {
  for (const { id } of store.branches) store.stock.set(SCARCE, id, id === MAIN_BRANCH ? 0 : 6);
  const open = { status: 'in_progress', paymentMethod: 'mada', namesBranch: true, updatedAt: start } as const;
  store.addPast(start, { ...open, id: 2010n, lines: [{ id: 1, product: SCARCE, quantity: 2 }] });
  store.addPast(start, { ...open, id: 2011n, lines: [{ id: 1, product: UNLISTED, quantity: 1 }] });
}

/** Salla once gives an order in a form that cannot be read. It is parked, and a replay reads it well. */
export async function tellOfDeadLetter(api: ApiClient, store: SimulatedStore): Promise<void> {
  const order = store.orders.get(HEALED_ORDER);
  if (!order) return;
  order.garbled = true;
  await api.call('POST', `${STORE_PATH}/orders/${HEALED_ORDER}/refresh`);
  order.garbled = false;
}
