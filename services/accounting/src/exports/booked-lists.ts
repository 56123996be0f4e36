import { Injectable } from '@nestjs/common';
import type { Caller } from '@sanad/access';
import type { JournalEntry, Money, Order, RefundShares, Settlement } from '@sanad/contracts';
import type { Reply } from '@sanad/contracts/api';
import type { ExportedOrder, ExportedReference, OutsideReference } from '@sanad/extracts';
import type { Page, PageQuery } from '@sanad/http';
import { negated } from '@sanad/money';
import { onBehalfOf, ServiceClient } from '@sanad/service-clients';
import type { Day } from '@sanad/time';
import { chunksOf } from '@sanad/workers';
import { DataSource } from 'typeorm';
import { NOT_BOOKED, type OrderTaxing } from '../documents/order-summary';
import type { EntryFilter } from '../entries/entries.store';
import { pageOfEntries } from '../entries/entry-pages';
import type { BooksPageQuery } from '../entries/period';
import { summariesOf } from '../posting/order-books.store';

export type BookedOrder = Omit<ExportedOrder, 'references'> &
  OrderTaxing & { references: OutsideReference[] };

/** Its amounts are negative if it takes back a refund of a closed month. */
export type BookedRefund = JournalEntry & {
  /** The day on which it is booked. */
  date: Day;
  order: Pick<Order, 'id' | 'reference' | 'invoices'> & OrderTaxing & { currency: string | null };
  references: OutsideReference[];
};

export type OrdersList = 'exports/orders' | 'exports/labels' | 'cod';

/** As many as the orders service takes in one request. */
const IDS_PER_REQUEST = 100;

const referencesTo = (subjectId: string, references: ExportedReference[] = []): OutsideReference[] =>
  references.flatMap(({ subject_id, ...reference }) => (subject_id === subjectId ? reference : []));

const negatedShares = (shares: RefundShares): RefundShares =>
  Object.fromEntries(
    Object.entries<Money>({ ...shares }).map(([part, money]) => [part, negated(money)]),
  ) as Record<keyof RefundShares, Money>;

/** The lists that join the books to orders as they stand. Names and references are read from the orders service, and never stored here. */
@Injectable()
export class BookedLists {
  constructor(
    private readonly database: DataSource,
    private readonly services: ServiceClient,
  ) {}

  /** In the caller's name, so that the orders service decides what they may see. */
  fromOrders<List extends OrdersList>(
    storeId: string,
    list: List,
    query: Partial<BooksPageQuery> & { ids?: string },
    caller: Caller,
  ): Promise<Reply<`GET /v1/stores/{store}/${List}`>> {
    const route = `GET /v1/stores/{store}/${list}` as `GET /v1/stores/{store}/${OrdersList}`;
    const page = this.services.request('orders', route, {
      store: storeId,
      query,
      headers: onBehalfOf(caller),
    });
    return page;
  }

  async orders(storeId: string, query: BooksPageQuery, caller: Caller): Promise<Page<BookedOrder>> {
    const page = await this.fromOrders(storeId, 'exports/orders', query, caller);
    const taxing = await this.taxingOf(
      storeId,
      page.data.map(({ id }) => id),
    );
    const data = page.data.map((order) =>
      Object.assign(order, taxing.get(order.id) ?? NOT_BOOKED, {
        references: referencesTo(order.id, order.references),
      }),
    );
    return { ...page, data };
  }

  async refunds(
    storeId: string,
    filter: Omit<EntryFilter, 'types'>,
    query: PageQuery,
    caller: Caller,
  ): Promise<Page<BookedRefund>> {
    const { manager } = this.database;
    const page = await pageOfEntries(
      manager,
      storeId,
      { ...filter, types: ['refund'] },
      { cursor: query.cursor, limit: query.limit, asRefunds: true },
    );
    const orderIds = [...new Set(page.data.map(({ body }) => body.order_id))];
    const taxing = await this.taxingOf(storeId, orderIds);
    const orders = new Map<string, ExportedOrder>();
    for (const ids of chunksOf(orderIds, IDS_PER_REQUEST)) {
      const some = { ids: ids.join(), limit: IDS_PER_REQUEST };
      for (const order of (await this.fromOrders(storeId, 'exports/orders', some, caller)).data)
        orders.set(order.id, order);
    }
    const data = page.data.map(({ body, source }): BookedRefund => {
      const [{ order_id: id, order_reference, date, amount, reverses }, entry] = [
        body as Settlement,
        source as JournalEntry,
      ];
      const { invoices = null, references } = orders.get(id) ?? {};
      return {
        ...entry,
        amount,
        shares: entry.shares && reverses ? negatedShares(entry.shares) : entry.shares,
        date,
        order: {
          id,
          reference: order_reference,
          invoices,
          ...(taxing.get(id) ?? NOT_BOOKED),
          currency: amount.currency,
        },
        references: referencesTo(entry.id, references),
      };
    });
    return { ...page, data };
  }

  private async taxingOf(storeId: string, orderIds: string[]): Promise<Map<string, OrderTaxing>> {
    const summaries = await summariesOf(this.database.manager, storeId, orderIds);
    return new Map(
      orderIds.map((id, at) => {
        const { is_sale, vat_rate } = summaries[at] ?? NOT_BOOKED;
        return [id, { is_sale, vat_rate }];
      }),
    );
  }
}
