import { MAIN_BRANCH, type SimulatedProduct, type SimulatedStore } from '@sanad/salla-simulator';
import type { StoreClient } from '../api/connect';
import { HEALED_ORDER } from './scenarios';

const SCARCE: SimulatedProduct = { id: 9005, sku: 'SAFFRON-5', name: 'زعفران ٥ جم', halalas: 7_500 };

/** Salla lists no such product, and no component of it. */
const UNLISTED: SimulatedProduct = {
  id: 9006,
  sku: 'EID-SET',
  name: 'باقة العيد',
  halalas: 21_000,
  type: 'group_products',
};

export function stockScarcely(store: SimulatedStore): void {
  for (const { id } of store.branches) store.stock.set(SCARCE, id, id === MAIN_BRANCH ? 1 : 6);
}

/** One order wants more than its branch has, and another has a line that matches nothing. */
export function oversell(store: SimulatedStore): void {
  // Before the fulfillment switch is on, or the warehouse would ship them.
  const open = { status: 'in_progress', paymentMethod: 'mada', namesBranch: true } as const;
  store.place({ ...open, id: 2010n, lines: [{ id: 2010, product: SCARCE, quantity: 3 }] });
  store.place({
    ...open,
    id: 2011n,
    paymentMethod: 'tabby_installment',
    lines: [{ id: 2011, product: UNLISTED, quantity: 1 }],
  });
}

/** Salla once gives an order in a form that cannot be read. It is parked, and a replay reads it well. */
export async function describeDeadLetter(api: StoreClient, store: SimulatedStore): Promise<void> {
  const order = store.orders.get(HEALED_ORDER);
  if (!order) return;
  order.garbled = true;
  await api.call('POST /orders/{id}/refresh', { id: HEALED_ORDER });
  order.garbled = false;
}
