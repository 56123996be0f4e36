import type { OrderLine, OrderView, StoreView } from '@sanad/contracts/api';
import { withWesternDigits } from '@sanad/time';
import { printable } from '../print';
import { connectToStore, type GatewayClient, type StoreClient, type StoreOptions } from './connect';
import { hasStatus } from './route-client';

export interface FoundOrder {
  id: string;
  /** The order number that people see, or the id if the order has no number. */
  number: string;
  lines: OrderLine[];
}

/** Statuses with which the lookup can fail while the command's own service still answers. */
const UNAVAILABLE = [403, 503];

async function matchingOrders(api: StoreClient, text: string, isId: boolean): Promise<OrderView[]> {
  // A search that matches an id returns only that order, so the number is also looked up separately.
  const queries = isId ? [{ search: text }] : [{ search: text }, { reference: text }];
  const pages = await Promise.all(queries.map((query) => api.call('GET /orders', { query })));
  const orders = new Map(pages.flatMap(({ data }) => data).map((order) => [order.id, order]));
  // A search also matches tracking numbers and other systems' references, which must not select an order here.
  const matches = (name: string | null): boolean => name?.toLowerCase() === text.toLowerCase();
  return [...orders.values()].filter(({ id, reference }) => matches(id) || (!isId && matches(reference)));
}

function ambiguous(text: string, orders: OrderView[]): Error {
  const candidates = orders.map(({ id, reference, channel, status, placed_at }) =>
    printable(
      `  id:${id}  number ${reference ?? 'none'}, ${channel ?? 'Salla'}, ${status}, placed ${placed_at ?? 'at an unknown time'}`,
    ),
  );
  return new Error(
    [`${text} matches ${orders.length} orders. Name one of them by its id:`, ...candidates].join('\n'),
  );
}

/**
 * Finds the order that a person has named: by its number, by its id, or as `id:ID` to rule out numbers.
 * A name that matches nothing is passed on as an id, since Salla or another service may know the order.
 */
export async function findOrder(api: StoreClient, name: string): Promise<FoundOrder> {
  const text = withWesternDigits(name).replace(/^(id:|#)/, '');
  const isId = name.startsWith('id:');
  const orders = await matchingOrders(api, text, isId).catch((error: unknown) => {
    if (!hasStatus(error, 400, 404, ...UNAVAILABLE)) throw error;
    if (!isId && UNAVAILABLE.includes(error.status))
      console.error(
        `sanad: Order numbers cannot be looked up, so ${text} is used as an id. ${error.message}`,
      );
    return [];
  });
  if (orders.length > 1) throw ambiguous(text, orders);
  const { id = text, reference, lines = [] } = orders[0] ?? {};
  return { id, number: reference ?? id, lines };
}

export const findOrderById = (api: StoreClient, id: string): Promise<FoundOrder> =>
  findOrder(api, `id:${id}`);

/** For an `--order` option, which may be absent. */
export const findOrderId = async (api: StoreClient, name: string | undefined): Promise<string | undefined> =>
  name === undefined ? undefined : (await findOrder(api, name)).id;

/** For the commands that cover every store. With several stores and none selected, only an id can be meant. */
export async function findOrderIdInStore(
  gateway: GatewayClient,
  storeId: string | null,
  name: string | undefined,
): Promise<string | undefined> {
  if (name === undefined) return undefined;
  const listStores = () => gateway.call('GET /v1/stores', { query: { limit: 2 } });
  const stores: { id: string }[] =
    storeId === null ? (await listStores().catch(() => ({ data: [] }))).data : [{ id: storeId }];
  const [store, another] = stores;
  return store && !another ? findOrderId(gateway.forStore(store.id), name) : name.replace(/^id:/, '');
}

/** Refuses a name that matches no order and cannot be an id either. */
export async function findExistingOrder(
  api: StoreClient,
  store: StoreView,
  name: string,
): Promise<FoundOrder> {
  const order = await findOrder(api, name);
  if (!isValidId(order.id)) throw new Error(printable(`Store ${store.id} has no order ${name}`));
  return order;
}

export async function connectToOrder(
  name: string,
  options: StoreOptions,
): Promise<{ api: StoreClient; store: StoreView; order: FoundOrder }> {
  const { api, store } = await connectToStore(options);
  return { api, store, order: await findExistingOrder(api, store, name) };
}

/** An id goes into a URL's path, so it may hold no slash or dot. */
export const isValidId = (text: string): boolean => /^\w[\w-]{0,63}$/.test(text);

const IDS_PER_REQUEST = 100;

/** Gives the number of each of these orders. It falls back to the id, so a list still prints while orders is down. */
export async function orderNumbers(api: StoreClient, orderIds: (string | null)[]): Promise<OrderNumbers> {
  const ids = [...new Set(orderIds)].filter((id) => id !== null);
  const numbers = new Map<string | null, string | null>();
  try {
    while (ids.length > 0) {
      const query = { ids: ids.splice(0, IDS_PER_REQUEST).join() };
      for await (const { id, reference } of api.list('GET /exports/orders', { query }))
        numbers.set(id, reference);
    }
  } catch (error) {
    if (!hasStatus(error, 400, ...UNAVAILABLE)) throw error;
  }
  return (id) => numbers.get(id) ?? id ?? '-';
}

export type OrderNumbers = (orderId: string | null) => string;

export const orderNumbersIn = (
  api: StoreClient,
  items: { order_id: string | null }[],
): Promise<OrderNumbers> =>
  orderNumbers(
    api,
    items.map(({ order_id }) => order_id),
  );
