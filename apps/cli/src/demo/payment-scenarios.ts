import type { OrderView } from '@sanad/contracts/api';
import { COURIERS, type SimulatedProduct, type SimulatedStore } from '@sanad/salla-simulator';
import type { StoreClient } from '../api/connect';
import { REFUSED_ORDER, TRIMMED_ORDER } from './scenarios';
import { unlessConflict, untilSteady } from './until-steady';

const CUPS: SimulatedProduct = { id: 9007, sku: 'CUPS-6', name: 'فناجين قهوة', halalas: 6_000 };
const COFFEE_POT: SimulatedProduct = { id: 9008, sku: 'DALLAH', name: 'دلة نحاس', halalas: 16_500 };

export function stockForPaymentScenarios(store: SimulatedStore): void {
  for (const product of [CUPS, COFFEE_POT])
    for (const { id } of store.branches) store.stock.set(product, id, 12);
}

const readOrder = (api: StoreClient, id: string): Promise<OrderView | null> =>
  api.call('GET /orders/{id}', { id }).catch(() => null);

/** The store removes the cups from a paid order, so it owes their 69.00. Store credit paid 50.00 of the order. */
export async function removePaidLine(api: StoreClient, store: SimulatedStore): Promise<void> {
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
export async function refuseCashParcel(api: StoreClient, store: SimulatedStore): Promise<void> {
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
  await api.call('POST /shipping/observations', { body: { source: 'carrier', observations } });
}

/** Asks for a partial refund, and waits until it has been paid or its outcome is unknown. */
export async function refundPartly(api: StoreClient, orderId: string): Promise<void> {
  await untilSteady(async () => {
    const { version } = await api.call('GET /orders/{id}', { id: orderId });
    const { operations } = await api.call('GET /orders/{id}/payments', { id: orderId });
    if (operations.length > 0) return operations.every(({ state }) => state !== 'pending');
    const refund = { amount: { amount: '25.00', currency: 'SAR' }, reason: 'It came late', actor: 'demo' };
    await api
      .call('POST /orders/{id}/refunds', { id: orderId, body: { ...refund, expected_version: version } })
      .catch(unlessConflict);
    return false;
  });
}
