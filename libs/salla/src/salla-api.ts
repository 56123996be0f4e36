import type { Address, Location, OrderObservation, SallaPayment, ShipmentSighting } from '@sanad/contracts';
import type { Day } from '@sanad/time';
import { lacksLink, readLabels, readTrackingLink, type SallaLabel } from './labels';
import { type Payload, unlessUnreadable } from './payload';
import { type OrderPayment, readInvoice, readTransaction } from './payments';
import { findPlaces, type Places, readPlace, type UnknownPlace } from './places';
import { readHistory } from './read-history';
import { type ListPage, readDetails, readListPage } from './read-order-replies';
import {
  readBranch,
  readStoreInfo,
  readStoreStatus,
  readSubscription,
  type StoreInfo,
  type StoreStatus,
  type Subscription,
} from './read-store-replies';
import { readShipmentBranches } from './relocation';
import { SallaCalls, SallaFailure, unlessRefused } from './salla-calls';
import { readAt, readShipment, readShipmentDetails, readShipments, type ShipmentDetails } from './shipments';
import { type Product, type QuantityRow, readProduct, readQuantity, type UnreadableRow } from './stock';
import type { WebhookSecurity } from './webhook-check';

/** The most that List Orders gives. */
export const PAGE_SIZE = 30;

/** The most that any other list gives. */
const MAX_PER_PAGE = '60';

/** An id far shorter than any of Salla's. Asking for it shows whether Salla answers at all. */
export const NO_SUCH_ORDER = '1';

/** Salla numbers its orders and shipments, so it is never asked for any other id. */
export const isSallaId = (id: string): boolean => /^\d+$/.test(id);

/** For lists of branches, statuses and subscriptions. */
const MAX_PAGES = 100;

export type OrderSort = `${'id' | 'created_at' | 'updated_at'}-${'asc' | 'desc'}`;

/** Salla does not say whether either date is included, or in which zone. */
export interface OrderFilter {
  sort_by: OrderSort;
  from_date?: Day;
  to_date?: Day;
  'branch[]'?: string;
  /** Salla ignores one that is not an integer, and lists every order. */
  reference_id?: string;
}

export interface ProductSort {
  sort_by?: 'created_at' | 'price';
  sort?: 'asc' | 'desc';
}

export interface Paged<Row> {
  rows: Row[];
  isLast: boolean;
  /** As Salla counts the whole list. */
  total: number;
}

export type QuantityPage = Paged<QuantityRow> & { unreadable: UnreadableRow[] };

export interface SallaOrderDetails {
  /** The details alone, with no lines. Throws `Untranslatable`. */
  observe(): OrderObservation;
  /** One more call, for its items. Throws `Untranslatable`. */
  observeLines(): Promise<OrderObservation>;
  /** Two more calls, for its items and its shipments. Throws `Untranslatable`. */
  observeWhole(): Promise<{ observation: OrderObservation; sightings: ShipmentSighting[] }>;
}

function listIn(reply: Payload): Payload {
  const data = reply.at('data');
  return data.isList || data.isObject ? data : data.refuse('is not a list');
}

function dataFor(reply: Payload, id: string, what: string): Payload {
  const data = reply.at('data');
  return data.at('id').id() === id ? data : data.at('id').refuse(`is not the ${what} that was asked for`);
}

/** The Merchant API, as far as Sanad uses it. */
export class SallaApi extends SallaCalls {
  async listOrders(filter: OrderFilter, page: number): Promise<ListPage> {
    const query = { ...filter, page: String(page), per_page: String(PAGE_SIZE) };
    return (
      (await this.get('/orders', query, (reply) => readListPage(reply, new Date()))) ?? notServed('/orders')
    );
  }

  /** Null if Salla has no such order. */
  async order(id: string): Promise<SallaOrderDetails | null> {
    const details = await this.get(`/orders/${id}`, { format: 'light' }, (reply) =>
      dataFor(reply, id, 'order'),
    );
    const at = new Date();
    const items = (): Promise<Payload | null> => this.get('/orders/items', { order_id: id }, listIn);
    return (
      details && {
        observe: () => readDetails(details, at),
        observeLines: async () => readDetails(details, at, await items()),
        observeWhole: async () => {
          const [lines, shipments] = [await items(), await this.shipments(id)];
          return {
            observation: readDetails(details, at, lines, shipments?.list),
            sightings: shipments?.sightings ?? [],
          };
        },
      }
    );
  }

  async shipmentBranches(orderId: string): Promise<Record<string, number | null>> {
    const shipments = await this.shipments(orderId);
    return shipments ? readShipmentBranches(shipments.list) : {};
  }

  async shipmentsOf(orderId: string): Promise<ShipmentSighting[]> {
    return (await this.shipments(orderId))?.sightings ?? [];
  }

  /** A read that fails is never taken for an order with no label. */
  async labelsOf(order_id: string): Promise<SallaLabel[]> {
    const read = (reply: Payload, sentAt: Date): SallaLabel[] => readLabels(listIn(reply), sentAt, order_id);
    const labels =
      (await this.get('/shipments', { order_id, per_page: MAX_PER_PAGE }, read)) ?? notServed('/shipments');
    return Promise.all(
      labels.map(async (label) => (lacksLink(label) ? this.withTrackingLink(label) : label)),
    );
  }

  /** Null if Salla has no such shipment. */
  shipment(id: string): Promise<ShipmentDetails | null> {
    return this.get(`/shipments/${id}`, {}, (reply, sentAt) =>
      readShipmentDetails(dataFor(reply, id, 'shipment'), sentAt),
    );
  }

  /** With Salla's tracking history, and without its lines or branch. */
  tracking(id: string): Promise<ShipmentSighting | null> {
    return this.get(`/shipments/${id}/tracking`, {}, (reply, sentAt) =>
      readShipment(dataFor(reply, id, 'shipment'), readAt(sentAt)),
    );
  }

  async quantities(branch: string, page: number): Promise<QuantityPage> {
    const query = { branch, per_page: MAX_PER_PAGE };
    const { rows, ...paging } = await this.page('/products/quantities', query, page, readQuantity);
    return {
      ...paging,
      rows: rows.filter((row) => 'quantity' in row),
      unreadable: rows.flatMap((row) => ('quantity' in row ? [] : row)),
    };
  }

  /** Its pages drift, so one pass can miss products. Another sort order misses others. */
  products(page: number, sort: ProductSort = {}): Promise<Paged<Product>> {
    return this.page('/products', { ...sort, per_page: MAX_PER_PAGE }, page, readProduct);
  }

  /** Null if Salla has no such product. */
  product(id: string): Promise<Product | null> {
    return this.get(`/products/${id}`, {}, (reply) => readProduct(dataFor(reply, id, 'product')));
  }

  transactions(
    filter: { status: string } | { order_id: string },
    page: number,
  ): Promise<Paged<OrderPayment>> {
    return this.page('/transactions', { ...filter, per_page: MAX_PER_PAGE }, page, (row) =>
      unlessUnreadable(() => readTransaction(row, new Date())),
    );
  }

  async transactionsOf(orderId: string): Promise<SallaPayment[]> {
    const { rows } = await this.transactions({ order_id: orderId }, 1);
    return rows.flatMap((row) => (row.orderId === orderId ? row.payment : []));
  }

  /** What an order's history shows of its money. Empty if Salla does not give the history. */
  async history(orderId: string): Promise<SallaPayment[]> {
    const rows = await unlessRefused(this.everyPage(`/orders/${orderId}/histories`, (row) => row));
    return unlessUnreadable(() => readHistory(orderId, rows ?? [], new Date())) ?? [];
  }

  invoices(page: number): Promise<Paged<OrderPayment>> {
    return this.page('/orders/invoices', { per_page: MAX_PER_PAGE }, page, (row) =>
      unlessUnreadable(() => readInvoice(row, new Date())),
    );
  }

  invoice(id: string): Promise<OrderPayment | null> {
    return this.get(`/orders/invoices/${id}`, {}, (reply) =>
      unlessUnreadable(() => readInvoice(dataFor(reply, id, 'invoice'), new Date())),
    );
  }

  /** Three calls for a small district list in a large city, and one more for each further 60 names that are read. */
  findPlaces(address: Address): Promise<Places | UnknownPlace> {
    return findPlaces((path, page) => this.page(path, { per_page: MAX_PER_PAGE }, page, readPlace), address);
  }

  storeInfo(): Promise<StoreInfo | null> {
    return this.get('/store/info', {}, (reply) => readStoreInfo(reply.at('data')));
  }

  branches(): Promise<Location[]> {
    return this.everyPage('/branches', readBranch);
  }

  statuses(): Promise<StoreStatus[]> {
    return this.everyPage('/orders/statuses', readStoreStatus);
  }

  subscriptions(): Promise<Subscription[]> {
    return this.everyPage('/webhooks', readSubscription);
  }

  /** Salla may drop the strategy and the secret here, so follow it with `updateSubscription`. */
  async subscribe(
    event: string,
    url: string,
    strategy: WebhookSecurity['strategy'],
    secret: string,
  ): Promise<void> {
    const subscription = {
      name: `Sanad ${event}`,
      event,
      url,
      version: 2,
      security_strategy: strategy,
      secret,
    };
    await this.write('POST', '/webhooks/subscribe', subscription);
  }

  /** Gives the subscription as Salla's reply shows it. */
  async updateSubscription(
    id: string,
    changes: { name: string; security_strategy?: WebhookSecurity['strategy']; secret?: string },
  ): Promise<Subscription> {
    return readSubscription((await this.write('PUT', `/webhooks/${id}`, changes)).at('data'));
  }

  /** Some couriers give a label's link only in the shipment's tracking. */
  private async withTrackingLink(label: SallaLabel): Promise<SallaLabel> {
    const { id } = label.sighting;
    try {
      const url = await this.get(`/shipments/${id}/tracking`, {}, (reply) =>
        readTrackingLink(reply.at('data')),
      );
      return { ...label, url };
    } catch (error) {
      if (!(error instanceof SallaFailure)) throw error;
      // The label exists whatever becomes of this read, so a failure must not hide it.
      return { ...label, url_read_failed: error.kind !== 'refused' };
    }
  }

  /** They only add a branch, a label and an address, so an order can do without their scope. */
  private shipments(order_id: string): Promise<{ list: Payload; sightings: ShipmentSighting[] } | null> {
    return unlessRefused(
      this.get('/shipments', { order_id, per_page: MAX_PER_PAGE }, (reply, sentAt) => {
        const list = listIn(reply);
        return { list, sightings: readShipments(list, readAt(sentAt), order_id) };
      }),
    );
  }

  private async everyPage<T>(path: string, read: (row: Payload) => T): Promise<T[]> {
    const rows: T[] = [];
    for (let page = 1; page <= MAX_PAGES; page++) {
      const answer = await this.page(path, {}, page, read);
      rows.push(...answer.rows);
      if (answer.isLast) return rows;
    }
    throw new SallaFailure('refused', `GET ${path} has more than ${MAX_PAGES} pages`);
  }

  /** A row that reads as null is left out. */
  private async page<T>(
    path: string,
    query: Record<string, string>,
    page: number,
    read: (row: Payload) => T | null,
  ): Promise<Paged<T> & { lastPage: number }> {
    const answer = await this.get(path, { ...query, page: String(page) }, (reply) => {
      const rows = listIn(reply).list().map(read);
      const lastPage = lastPageOf(reply.at('pagination'), page);
      if (rows.length === 0 && lastPage > 1 && page <= lastPage)
        reply.at('data').refuse('is empty before the end');
      const total = reply.at('pagination').at('total').count() ?? rows.length;
      return { rows: rows.filter((row) => row !== null), isLast: page >= lastPage, lastPage, total };
    });
    return answer ?? notServed(path);
  }
}

/** Salla documents `totalPages`, but a list without it must not be taken for its first page alone. */
function lastPageOf(paging: Payload, page: number): number {
  const [total, perPage] = [paging.at('total').count(), paging.at('perPage').count()];
  const hasNext = !paging.at('links').at('next').or(paging.at('next')).isEmpty;
  return (
    paging.at('totalPages').count() ??
    (total && perPage ? Math.ceil(total / perPage) : hasNext ? page + 1 : 0)
  );
}

function notServed(path: string): never {
  throw new SallaFailure('refused', `Salla answered 404 to GET ${path}`);
}
