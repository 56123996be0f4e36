import { type Share, sharesOf, type SimulatedOrder } from './order';
import { failure, invalid, type Reply, success } from './replies';
import type { SimulatedStore } from './store';

interface Request {
  source: number;
  destination: number;
  items?: { id: number; quantity: number }[];
}

/** It has no idempotency key: a repeat moves the units again, for as long as the source has them. */
export function relocate(store: SimulatedStore, order: SimulatedOrder, body: string): Reply {
  const { source, destination, items } = JSON.parse(body) as Request;
  if (items && !store.multiShipments) return failure(403, 'ميزة الشحنات المتعددة غير مفعلة');
  const isActive = store.branches.some(({ id, status }) => id === destination && status === 'active');
  if (!isActive || source === destination) return invalid('destination');
  const shares = sharesOf(order).map((share) => ({ ...share }));
  const there = shares.filter(({ branch }) => branch === source);
  if (there.length === 0) return invalid('source');

  const moving = items ?? there.map(({ line, quantity }) => ({ id: line.id, quantity }));
  for (const [place, { id, quantity }] of moving.entries()) {
    const from = there.find(({ line }) => line.id === id);
    if (!from) return invalid(`items.${place}.id`);
    if (!(quantity > 0 && quantity <= from.quantity)) return invalid(`items.${place}.quantity`);
    from.quantity -= quantity;
    const to = shares.find(({ line, branch }) => line.id === id && branch === destination);
    if (to) to.quantity += quantity;
    else shares.push({ line: from.line, branch: destination, quantity });
  }
  settle(
    order,
    shares.filter(({ quantity }) => quantity > 0),
    destination,
  );
  store.stock.follow(order, { isRelocation: true });
  store.relocated.push({ order, source, destination });
  store.list.ordersChanged();
  if (store.readings.relocationIsAChange) store.change(order, {});
  return success({ message: 'تم نقل المخزون' });
}

function settle(order: SimulatedOrder, shares: Share[], destination: number): void {
  if (!shares.some(({ branch }) => branch === order.branch)) order.branch = destination;
  order.away = shares.filter(({ branch }) => branch !== order.branch);
}
