import type { Diary } from './diary';
import { type PublicApi, readEach } from './public-api';
import type {
  Discrepancy,
  Journal,
  Level,
  Movement,
  Order,
  PublicEvent,
  Refund,
  Relocation,
  Reservation,
  Shipment,
} from './shapes';

/** All that Sanad says of one store, to that store's own key. */
export async function collectEvidence(api: PublicApi, diary: Diary) {
  const store = `/v1/stores/${diary.truth.id}`;
  const orders = await api.all<Order>(`${store}/orders`);
  const levels = await api.all<Level>(`${store}/stock`);
  const ids = orders.map(({ id }) => id);
  const sent = new Set([...diary.webhooks.values()].map(({ orderId }) => orderId));
  return {
    orders: new Map(orders.map((order) => [order.id, order])),
    journals: await readEach(ids, (id) => api.get<Journal>(`${store}/orders/${id}/payments`)),
    audits: await readEach(
      ids.filter((id) => sent.has(id)),
      (id) => api.all<Record<'action' | 'source', string>>(`${store}/orders/${id}/audit`),
    ),
    ledgers: await readEach(levels, ({ item, location }) =>
      api.all<Movement>(`${store}/stock/movements`, `item=${item}&location=${location}`),
    ),
    reservations: await readEach(
      diary.all('reservation').map(({ id }) => id),
      (id) => api.get<Reservation>(`${store}/reservations/${id}`),
    ),
    refunds: await api.all<Refund>(`${store}/refunds`),
    relocations: await api.all<Relocation>(`${store}/relocations`),
    shipments: await api.all<Shipment>(`${store}/shipments`),
    returns: await api.all<Record<'id' | 'state', string>>(`${store}/returns`),
    backfills: await api.all<Record<'id' | 'state', string>>(`${store}/backfills`),
    pushes: await api.all<Record<'id' | 'state', string>>(`${store}/stock/pushes`),
    discrepancies: await api.all<Discrepancy>(`${store}/discrepancies`),
    feed: (await api.all<{ data: PublicEvent }>(`${store}/events`)).map(({ data }) => data),
  };
}

export type CollectedEvidence = Awaited<ReturnType<typeof collectEvidence>>;

export const isInQueue = ({ discrepancies }: CollectedEvidence, orderId: string, kinds: RegExp): boolean =>
  discrepancies.some(({ order_id, kind }) => order_id === orderId && kinds.test(kind));
