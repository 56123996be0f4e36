import { lookedUp, rowSet } from '@sanad/database';
import type { EntityManager } from 'typeorm';
import { entryIn, isDocument, type StoredEntry } from '../entries/entries.store';
import type { OrderBooks } from './post-order';

/** What the list of a period's orders shows of each one's books. */
export interface OrderTaxing {
  /** It has an invoice. */
  is_sale: boolean;
  /** Each of its rates, such as `15.00` or `15.00; 0.00`, or `unknown`. */
  vat_rate: string;
}

export interface StoredBooks extends OrderTaxing {
  order_id: string;
  order_version: number;
  order_epoch: number | null;
  version: number;
  books: OrderBooks;
}

type Row = Omit<StoredBooks, 'books'> & {
  state: Omit<OrderBooks, 'documents' | 'settlements'>;
  entries: StoredEntry[] | null;
};

/** Call with the store locked. */
export async function loadBooks(
  manager: EntityManager,
  storeId: string,
  orderIds: string[],
): Promise<StoredBooks[]> {
  const rows = await manager.query<Row[]>(
    `SELECT order_id, order_version, order_epoch, version, is_sale, vat_rate, state, (
       SELECT json_agg(json_build_object('body', body, 'labels', labels, 'source', source) ORDER BY position)
       FROM entries WHERE store_id = $1 AND order_id = order_books.order_id
     ) AS entries FROM ${lookedUp('order_books', 'order_id')}`,
    [storeId, orderIds],
  );
  return rows.map(({ state, entries, ...row }) => {
    const documents = (entries ?? []).map(entryIn).filter(isDocument);
    const settlements = (entries ?? []).flatMap(({ body, source }) =>
      !isDocument(body) && source ? { settlement: body, entry: source } : [],
    );
    return { ...row, books: { ...state, documents, settlements } };
  });
}

export async function saveBooks(
  manager: EntityManager,
  storeId: string,
  orders: StoredBooks[],
): Promise<void> {
  if (orders.length === 0) return;
  const changing = {
    order_version: 'int',
    order_epoch: 'int',
    version: 'int',
    is_sale: 'boolean',
    vat_rate: 'text',
    state: 'json',
  } as const;
  const rows = rowSet(
    { order_id: 'text', ...changing },
    orders.map(({ books: { facts, postedSteps, unresolved }, ...row }) => ({
      ...row,
      state: JSON.stringify({ facts, postedSteps, unresolved }),
    })),
    2,
  );
  await manager.query(
    `INSERT INTO order_books (store_id, ${rows.names}) SELECT $1, * FROM (${rows.select}) AS given
     ON CONFLICT (store_id, order_id) DO UPDATE SET ${Object.keys(changing)
       .map((name) => `${name} = excluded.${name}`)
       .join()}`,
    [storeId, ...rows.parameters],
  );
}

export async function taxingOf(
  manager: EntityManager,
  storeId: string,
  orderIds: string[],
): Promise<Map<string, OrderTaxing>> {
  const rows = await manager.query<(OrderTaxing & { order_id: string })[]>(
    `SELECT order_id, is_sale, vat_rate FROM ${lookedUp('order_books', 'order_id')}`,
    [storeId, orderIds],
  );
  return new Map(rows.map(({ order_id, ...taxing }) => [order_id, taxing]));
}

export async function orderIdsAfter(
  manager: EntityManager,
  storeId: string,
  after: string,
  limit: number,
): Promise<string[]> {
  const rows = await manager.query<{ order_id: string }[]>(
    'SELECT order_id FROM order_books WHERE store_id = $1 AND order_id > $2 ORDER BY order_id LIMIT $3',
    [storeId, after, limit],
  );
  return rows.map(({ order_id }) => order_id);
}
