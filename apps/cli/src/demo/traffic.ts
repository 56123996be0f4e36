import { MAIN_BRANCH, type SimulatedProduct, type SimulatedStore } from '@sanad/salla-simulator';
import type { StoreClient } from '../api/connect';

export const TRAFFIC_SECONDS = 10;

/** The scenarios sell none of these. Traffic ends when they are gone, after some fourteen hours. */
const UNITS = 5_000;
const GOODS: SimulatedProduct[] = [
  { id: 9011, sku: 'HONEY-500', name: 'عسل سدر', halalas: 14_000 },
  { id: 9012, sku: 'TEA-200', name: 'شاي بالحبق', halalas: 2_200 },
];

const SHOPPERS = ['سارة العتيبي', 'محمد الغامدي', 'ريم الدوسري', 'خالد الحربي', 'Omar Hassan'];
const METHODS = ['mada', 'apple_pay', 'cod', 'credit_card'];

export function stockForTraffic(store: SimulatedStore): void {
  for (const product of GOODS) for (const { id } of store.branches) store.stock.set(product, id, UNITS);
}

/** The carrier delivers what has shipped, and a shopper places an order. */
export async function passTraffic(api: StoreClient, store: SimulatedStore): Promise<void> {
  for (const order of store.orders.values()) {
    const [parcel] = order.parcels;
    const isTraffic = GOODS.some(({ id }) => id === order.lines[0]?.product.id);
    if (!isTraffic || order.status !== 'shipped' || !parcel) continue;
    const scan = { waybill: parcel.number, occurred_at: new Date().toISOString() };
    const observations = ['picked_up', 'delivered'].map((type) => ({ ...scan, type }));
    await api.call('POST /shipping/observations', { body: { source: 'carrier', observations } });
    store.shipping.move(parcel, 'delivered');
    store.change(order, { status: 'delivered' });
  }

  const turn = store.orders.size;
  const [product, quantity] = [GOODS[turn % GOODS.length], 1 + (turn % 3)];
  if (!product || store.stock.quantityOf(product, MAIN_BRANCH) < quantity) return;
  store.place({
    lines: [{ id: turn, product, quantity }],
    customerName: SHOPPERS[turn % SHOPPERS.length],
    paymentMethod: METHODS[turn % METHODS.length],
    namesBranch: true,
  });
}
