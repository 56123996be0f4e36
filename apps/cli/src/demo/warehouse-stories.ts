import type { Order } from '@sanad/contracts';
import type { HandlingView, ReturnView } from '@sanad/orders';
import { CATALOGUE, MAIN_BRANCH, type SimulatedStore, type StatusSlug } from '@sanad/salla-simulator';
import { ReferenceWarehouse, serveOverHttp } from '@sanad/warehouse';
import { type ApiClient, ApiError } from '../api-client';
import { COLLECTED_ORDER, READDRESSED_ORDER, WAREHOUSE_ORDERS } from './stories';
import { untilSteady } from './until-steady';

const NEW_ADDRESS = {
  country: 'SA',
  city: 'جدة',
  district: 'حي السلامة',
  street: 'شارع المثال',
  line: 'شارع المثال 7',
  postal_code: '23525',
  short_address: 'JESA1234',
  building_number: '1234',
  additional_number: '5678',
};
const COORDINATES = { lat: 21.59, lng: 39.15 };

const termsOf = (id: string) => ({
  id: BigInt(id),
  paymentMethod: 'mada',
  // Or the demo would wait 20 s for the next look through Salla's branch filter.
  namesBranch: true,
  lines: CATALOGUE.slice(1, 2).map((product) => ({ id: Number(id), product, quantity: 1 })),
});

/** The simulator starts empty, so it is given these orders as an earlier start left them. */
export async function recallWarehouseOrders(api: ApiClient, store: SimulatedStore): Promise<void> {
  for (const id of WAREHOUSE_ORDERS) {
    const path = `/v1/stores/${store.id}/orders/${id}`;
    const held = await api.call<Order>('GET', path).catch((error: unknown) => {
      if (!(error instanceof ApiError && error.status === 404)) throw error;
    });
    if (!held?.placed_at) continue;
    const { fulfillments, requests } = await api.call<HandlingView>('GET', `${path}/handling`);
    const { country, city, district, street, line, ...codes } = NEW_ADDRESS;
    const address = {
      country_code: country,
      city,
      block: district,
      street_number: street,
      address_line: line,
    };
    const order = store.place({
      ...termsOf(id),
      placedAt: Date.parse(held.placed_at),
      status: held.salla_status?.slug as StatusSlug,
      ...(requests.length > 0 && { address: { ...address, ...codes, geo_coordinates: COORDINATES } }),
    });
    if (fulfillments.some(({ parcels }) => parcels.some(({ tracking_number }) => tracking_number)))
      store.shipping.label(order, { status: held.milestones.shipped ? 'shipped' : 'created' });
  }
}

/** Two orders are paid for, and ship under Salla's labels. One has its address changed before the warehouse starts on it. */
export async function tellOfWarehouse(
  api: ApiClient,
  store: SimulatedStore,
  until: AbortSignal,
): Promise<void> {
  const path = `/v1/stores/${store.id}`;
  const handlingOf = (id: string): Promise<HandlingView | null> =>
    api.call<HandlingView>('GET', `${path}/orders/${id}/handling`).catch(() => null);
  const isNew = !store.orders.has(READDRESSED_ORDER);
  await api.call('PATCH', path, { automation: { fulfillment: true, status: true } });
  if (isNew) await api.call('PUT', `${path}/command-policy`, { address_change: true });
  for (const id of WAREHOUSE_ORDERS) if (!store.orders.has(id)) store.place(termsOf(id));

  // The order gains versions while it is being read, and a command that names an old one is refused.
  await untilSteady(async () => {
    const handling = await handlingOf(READDRESSED_ORDER);
    if (!handling?.fulfillments.length) return false;
    if (!isNew || handling.requests.length > 0) return true;
    const terms = { expected_version: handling.version, reason: 'The customer has moved', actor: 'demo' };
    const body = { ...terms, address: NEW_ADDRESS, coordinates: COORDINATES };
    return api
      .call('POST', `${path}/orders/${READDRESSED_ORDER}/address-change`, body)
      .then(Boolean, (error: unknown) => {
        if (!(error instanceof ApiError && error.status === 409)) throw error;
        return false;
      });
  });
  const gateway = { url: api.url, key: api.key, storeId: store.id };
  // It only fails while Sanad is stopping, or its database is down, which Sanad itself reports.
  for (const { id } of store.branches)
    void serveOverHttp(new ReferenceWarehouse(String(id)), gateway, until, () => undefined);
  await untilSteady(async () =>
    (await Promise.all(WAREHOUSE_ORDERS.map(handlingOf))).every(
      (handling) => handling?.states.fulfillment === 'fulfilled',
    ),
  );
}

/** One unit comes back and is restocked, and waits for somebody to refund or replace it. Gives the return's id. */
export async function tellOfReturn(api: ApiClient, path: string): Promise<string> {
  const orderPath = `${path}/orders/${COLLECTED_ORDER}`;
  const [earlier] = (await api.call<HandlingView>('GET', `${orderPath}/handling`)).returns;
  if (earlier) return earlier.id;
  const { version, lines } = await api.call<Order & { version: number }>('GET', orderPath);
  const [line, actor] = [lines[0]?.id, 'demo'];
  const terms = { expected_version: version, reason: 'It was not what the customer expected', actor };
  const { id } = await api.call<ReturnView>('POST', `${orderPath}/returns`, {
    ...terms,
    lines: [{ id: line, quantity: 1 }],
  });
  await api.call('POST', `${path}/returns/${id}/approve`, { actor });
  await api.call('POST', `${path}/returns/${id}/receive`, { actor, location: String(MAIN_BRANCH) });
  await api.call('POST', `${path}/returns/${id}/inspect`, { actor, lines: [{ id: line, restock: 1 }] });
  return id;
}
