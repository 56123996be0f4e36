import type { OrderView, PaymentsView } from '@sanad/orders';
import { COURIERS, type SimulatedProduct, type SimulatedStore } from '@sanad/salla-simulator';
import type { ApiClient } from '../api-client';
import { REFUSED_ORDER, STORE_PATH, TRIMMED_ORDER } from './stories';
import { unlessConflict, untilSteady } from './until-steady';

const CUPS: SimulatedProduct = { id: 9007, sku: 'CUPS-6', name: 'فناجين قهوة', halalas: 6_000 };
const COFFEE_POT: SimulatedProduct = { id: 9008, sku: 'DALLAH', name: 'دلة نحاس', halalas: 16_500 };

export function stockForPaymentStories(store: SimulatedStore): void {
  for (const product of [CUPS, COFFEE_POT])
    for (const { id } of store.branches) store.stock.set(product, id, 12);
}

const readOrder = (api: ApiClient, id: string): Promise<OrderView | null> =>
  api.call<OrderView>('GET', `${STORE_PATH}/orders/${id}`).catch(() => null);

/** The store removes the cups from a paid order, so it owes their 69.00. Store credit paid 50.00 of the order. */
export async function removePaidLine(api: ApiClient, store: SimulatedStore): Promise<void> {
  const kept = { id: 20121, product: COFFEE_POT, quantity: 1 };
  const order = store.place({
    id: BigInt(TRIMMED_ORDER),
    status: 'in_progress',
    paymentMethod: 'mada',
    paidByHand: 5_000,
    namesBranch: true,
    discount: 0,
    lines: [kept, { id: 20122, product: CUPS, quantity: 1 }],
    options: [{ id: 1, name: 'تغليف فاخر', halalas: 1_000 }],
  });
  await untilSteady(async () => (await readOrder(api, TRIMMED_ORDER))?.states.payment === 'captured');
  const removal = { lines: [kept], updatedAt: order.updatedAt + 1_000 };
  store.change(order, removal, 'order.products.updated', 'order.total.price.updated');
}

/** The last scan says "delivered", but of the parcel's way back, so no cash was collected. */
export async function refuseCashParcel(api: ApiClient, store: SimulatedStore): Promise<void> {
  const waybill = `29000000${REFUSED_ORDER}`;
  const order = store.place({
    id: BigInt(REFUSED_ORDER),
    status: 'shipped',
    paymentMethod: 'cod',
    namesBranch: true,
    discount: 0,
    lines: [{ id: Number(REFUSED_ORDER), product: COFFEE_POT, quantity: 1 }],
  });
  store.shipping.label(order, { courier: COURIERS.aramex, number: waybill, status: 'return_to_origin' });
  // Seconds apart, since Sanad opens a return only for an order that was placed after the store was connected.
  const observations = ['picked_up', 'returning', 'delivered'].map((type, place) => ({
    waybill,
    type,
    occurred_at: new Date(order.placedAt + place * 1_000).toISOString(),
  }));
  await api.call('POST', `${STORE_PATH}/shipping/observations`, { source: 'carrier', observations });
}

/** Asks for a partial refund, and waits until it has been paid or its outcome is unknown. */
export async function refundPartly(api: ApiClient, orderId: string): Promise<void> {
  const path = `${STORE_PATH}/orders/${orderId}`;
  await untilSteady(async () => {
    const { version } = await api.call<OrderView>('GET', path);
    const { operations } = await api.call<PaymentsView>('GET', `${path}/payments`);
    if (operations.length > 0) return operations.every(({ state }) => state !== 'pending');
    const refund = { amount: { amount: '25.00', currency: 'SAR' }, reason: 'It came late', actor: 'demo' };
    await api.call('POST', `${path}/refunds`, { ...refund, expected_version: version }).catch(unlessConflict);
    return false;
  });
}
