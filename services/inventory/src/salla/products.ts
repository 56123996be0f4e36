import { type Product, productOf, type QuantityRow } from '@sanad/salla';
import type { StoreScope } from '../common/table.store';
import type { StockBatch } from '../stock/stock-batch';
import { PRODUCTS } from './sweep.store';

/** A bundle or a service may never show among the quantities, so it becomes an item here. */
export async function takeProducts(batch: StockBatch, page: Product[]): Promise<void> {
  const products = [...new Map(page.map((product) => [product.id, product])).values()];
  await PRODUCTS.upsert(batch, products);
  const stockless = products.filter(({ kind }) => kind !== 'goods');
  await batch.load(stockless.map(({ id }) => id));
  for (const { id, ...facts } of stockless) batch.catalog.describe(id, facts);
}

/** The products of these rows that have never been read. */
export async function unreadProductIds(scope: StoreScope, rows: QuantityRow[]): Promise<string[]> {
  const ids = new Set(rows.map(({ item }) => productOf(item)));
  for (const { id } of await PRODUCTS.find(scope, 'id', [...ids])) ids.delete(id);
  return [...ids];
}

/** Salla's quantities do not say what kind of product a row is. One whose product Salla does not give counts as goods. */
export async function describeRows(batch: StockBatch, rows: QuantityRow[], listed_at: string): Promise<void> {
  const ids = rows.map(({ item }) => productOf(item));
  const products = await PRODUCTS.find(batch, 'id', ids);
  await batch.load(rows.map(({ item }) => item));
  for (const { item, sku, name } of rows) {
    const { kind, components, pooled = false } = products.find(({ id }) => id === productOf(item)) ?? {};
    batch.catalog.describe(item, { sku, name, kind, components, pooled, listed_at });
  }
}
