import { type Product, productOf, type QuantityRow } from '@sanad/salla';
import type { EntityManager } from 'typeorm';
import type { Book } from '../ledger/book';
import { StoreTable } from '../store-table';

type Nature = Omit<Product, 'sku' | 'name'>;

const PRODUCTS = new StoreTable<Nature>('products', ['id'], {
  id: 'text',
  kind: 'text',
  components: 'json',
  pooled: 'boolean',
});

/** A bundle or a service may never show among the quantities, so it becomes an item here. */
export async function takeProducts(book: Book, page: Product[]): Promise<void> {
  const products = [...new Map(page.map((product) => [product.id, product])).values()];
  await PRODUCTS.upsert(book.work.manager, book.storeId, products);
  const stockless = products.filter(({ kind }) => kind !== 'goods');
  await book.load(stockless.map(({ id }) => id));
  for (const { id, ...facts } of stockless) book.catalogue.describe(id, facts);
}

/** The products of these rows that have never been read. */
export async function unreadProductIds(
  manager: EntityManager,
  storeId: string,
  rows: QuantityRow[],
): Promise<string[]> {
  const ids = new Set(rows.map(({ item }) => productOf(item)));
  for (const { id } of await PRODUCTS.find(manager, storeId, 'id', [...ids])) ids.delete(id);
  return [...ids];
}

/** Salla's quantities do not say what kind of product a row is. One whose product Salla does not give counts as goods. */
export async function describeRows(book: Book, rows: QuantityRow[], listed_at: string): Promise<void> {
  const ids = rows.map(({ item }) => productOf(item));
  const products = await PRODUCTS.find(book.work.manager, book.storeId, 'id', ids);
  await book.load(rows.map(({ item }) => item));
  for (const { item, sku, name } of rows) {
    const { kind, components, pooled = false } = products.find(({ id }) => id === productOf(item)) ?? {};
    book.catalogue.describe(item, { sku, name, kind, components, pooled, listed_at });
  }
}
