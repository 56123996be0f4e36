import { lookedUp, rowSet } from '@sanad/database';
import type { EntityManager } from 'typeorm';
import type { OrderSummary } from '../documents/order-summary';
import type { OrderBooks } from '../documents/post-order';
import { entryIn, isDocument, type StoredEntry } from '../entries/stored-entry';

export interface StoredBooks {
  order_id: string;
  order_version: number;
  order_epoch: number | null;
  version: number;
  /** Null until a version of the order has been posted. */
  summary: OrderSummary | null;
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
    `SELECT order_id, order_version, order_epoch, version, summary, state, (
       SELECT json_agg(json_build_object('body', body, 'labels', labels, 'source', source) ORDER BY position)
       FROM entries WHERE store_id = $1 AND order_id = order_books.order_id
     ) AS entries FROM ${lookedUp('order_books', 'order_id')}`,
    [storeId, orderIds],
  );
  return rows.map(({ state, entries, ...row }) => {
    const documents = (entries ?? []).map(entryIn).filter(isDocument);
    const settlements = (entries ?? []).flatMap(({ body, source }) =>
      !('lines' in body) && source ? { settlement: body, entry: source } : [],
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
    summary: 'json',
    state: 'json',
  } as const;
  const rows = rowSet(
    { order_id: 'text', ...changing },
    orders.map(({ books: { facts, postedSteps, unresolved }, ...row }) => ({
      ...row,
      summary: row.summary && JSON.stringify(row.summary),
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

/** In the order of `orderIds`, with null for an order that has not been posted. */
export async function summariesOf(
  manager: EntityManager,
  storeId: string,
  orderIds: string[],
): Promise<(OrderSummary | null)[]> {
  const [row] = await manager.query<{ summaries: (OrderSummary | null)[] | null }[]>(
    `SELECT json_agg((SELECT summary FROM order_books WHERE store_id = $1 AND order_id = wanted.id) ORDER BY place) AS summaries
     FROM unnest($2::text[]) WITH ORDINALITY AS wanted (id, place)`,
    [storeId, orderIds],
  );
  return row?.summaries ?? [];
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
