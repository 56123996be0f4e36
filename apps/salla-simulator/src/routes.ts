import { listHistory } from './history';
import { type SimulatedOrder, STATUSES } from './order';
import { setQuantity, setShipTo, setStatus } from './order-edits';
import { item, lightDetails, shipmentsOf } from './payloads';
import { listCities, listCountries, listDistricts } from './places';
import { relocate } from './relocate';
import { NO_SUCH_ORDER, paged, type Reply, success } from './replies';
import type { SimulatedStore } from './store';
import { listSubscriptions, subscribe, updateSubscription } from './subscriptions';

export interface ApiRequest {
  store: SimulatedStore;
  /** The number in the path, if it has one. */
  id: string;
  query: URLSearchParams;
  body: string;
}

type Route = [pattern: RegExp, scope: string | null, answer: (request: ApiRequest) => Reply];

/** The Merchant API, as "METHOD /path" under `/admin/v2`, and the accounts service's one read. */
export const ROUTES: Route[] = [
  [
    /^GET \/store\/info$/,
    null,
    ({ store }) => success({ id: BigInt(store.id), name: store.name, currency: 'SAR' }),
  ],
  [/^GET \/oauth2\/user\/info$/, null, ({ store }) => success({ id: 1, merchant: { id: BigInt(store.id) } })],
  [/^GET \/orders$/, 'orders.read', ({ store, query }) => store.list.answer(query)],
  [/^GET \/orders\/statuses$/, 'orders.read', ({ store }) => success(statusesOf(store))],
  [
    /^GET \/orders\/items$/,
    'orders.read',
    ({ store, query }) =>
      withOrder(store, query.get('order_id'), (order) =>
        success(order.lines.map((line) => item(order, line))),
      ),
  ],
  [
    /^GET \/orders\/\d+$/,
    'orders.read',
    ({ store, id }) => withOrder(store, id, (order) => details(store, order)),
  ],
  [
    /^GET \/orders\/\d+\/histories$/,
    'orders.read',
    ({ store, id, query }) => withOrder(store, id, (order) => listHistory(order, store.readings, query)),
  ],
  [
    /^POST \/orders\/\d+\/inventory\/relocate$/,
    'orders.read_write',
    ({ store, id, body }) => withOrder(store, id, (order) => relocate(store, order, body)),
  ],
  [
    /^PUT \/orders\/\d+$/,
    'orders.read_write',
    ({ store, id, body }) => withOrder(store, id, (order) => setShipTo(store, order, body)),
  ],
  [
    /^POST \/orders\/\d+\/status$/,
    'orders.read_write',
    ({ store, id, body }) => withOrder(store, id, (order) => setStatus(store, order, body)),
  ],
  [/^PUT \/orders\/items\/\d+$/, 'orders.read_write', ({ store, id, body }) => setQuantity(store, id, body)],
  [/^DELETE \/orders\/items\/\d+$/, 'orders.read_write', ({ store, id }) => setQuantity(store, id, null)],
  [/^GET \/countries$/, 'metadata.read', ({ query }) => listCountries(query)],
  [/^GET \/countries\/\d+\/cities$/, 'metadata.read', ({ id, query }) => listCities(id, query)],
  [/^GET \/cities\/\d+\/districts$/, 'metadata.read', ({ id, query }) => listDistricts(id, query)],
  [/^GET \/orders\/invoices$/, 'orders.read', ({ store, query }) => store.payments.listInvoices(query)],
  [/^GET \/orders\/invoices\/\d+$/, 'orders.read', ({ store, id }) => store.payments.invoiceDetails(id)],
  [/^GET \/transactions$/, 'transactions.read', ({ store, query }) => store.payments.listTransactions(query)],
  [
    /^PUT \/transactions\/\d+$/,
    'transactions.read_write',
    ({ store, id, body }) => store.payments.update(id, body),
  ],
  [/^GET \/shipments$/, 'shipping.read', shipments],
  [/^GET \/shipments\/\d+$/, 'shipping.read', ({ store, id }) => store.shipping.details(id)],
  [/^GET \/shipments\/\d+\/tracking$/, 'shipping.read', ({ store, id }) => store.shipping.tracking(id)],
  [/^PUT \/shipments\/\d+$/, 'shipping.read_write', ({ store, id, body }) => store.shipping.update(id, body)],
  [/^POST \/orders\/actions$/, 'orders.read_write', ({ store, body }) => store.labelling.act(body)],
  [/^POST \/shipments$/, 'shipping.read_write', ({ store, body }) => store.labelling.create(body)],
  [
    /^POST \/shipments\/\d+\/cancel$/,
    'shipping.read_write',
    ({ store, id }) => store.shipping.withParcel(id, (parcel) => store.labelling.cancel(parcel)),
  ],
  [/^GET \/products$/, 'products.read', ({ store, query }) => store.stock.listProducts(query)],
  [/^GET \/products\/\d+$/, 'products.read', ({ store, id }) => store.stock.productDetails(id)],
  [/^GET \/products\/quantities$/, 'products.read', ({ store, query }) => store.stock.listQuantities(query)],
  [
    /^POST \/products\/quantities\/bulk$/,
    'products.read_write',
    ({ store, body }) => store.stock.acceptChanges(body),
  ],
  [/^GET \/branches$/, 'branches.read', ({ store, query }) => paged(store.branches, query)],
  [/^GET \/webhooks$/, 'webhooks.read', ({ store, query }) => listSubscriptions(store, query)],
  [/^POST \/webhooks\/subscribe$/, 'webhooks.read_write', ({ store, body }) => subscribe(store, body)],
  [
    /^PUT \/webhooks\/\d+$/,
    'webhooks.read_write',
    ({ store, id, body }) => updateSubscription(store, id, body),
  ],
];

function withOrder(
  store: SimulatedStore,
  id: string | null,
  answer: (order: SimulatedOrder) => Reply,
): Reply {
  const order = store.orders.get(id ?? '');
  const isGone = !order || (order.deleted && store.readings.deletedOrder === 'not_found');
  return isGone ? NO_SUCH_ORDER : answer(order);
}

function details({ readings }: SimulatedStore, order: SimulatedOrder): Reply {
  return success({
    ...lightDetails(order, readings),
    ...(order.deleted && { status: { name: 'محذوف', slug: 'deleted' } }),
  });
}

function shipments({ store, query }: ApiRequest): Reply {
  const order = store.orders.get(query.get('order_id') ?? '');
  return paged(order ? shipmentsOf(order, store.readings) : [], query);
}

function statusesOf(store: SimulatedStore): object[] {
  const own = new Map<number, object>();
  for (const { custom, status } of store.orders.values())
    if (custom)
      own.set(custom.id, { ...custom, type: 'custom', slug: status, original: STATUSES[status], parent: {} });
  const standard = Object.entries(STATUSES).map(([slug, status]) => ({ ...status, type: 'original', slug }));
  return [...standard, ...own.values()];
}
