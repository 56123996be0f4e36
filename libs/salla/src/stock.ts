import { type Payload, readJson } from './payload';
import type { SallaCall } from './salla-calls';

/** Salla's ids are digits, so any other id is the user's own. */
export const isSallaItem = (item: string): boolean => /^\d+(:\d+)?$/.test(item);

export const productOf = (item: string): string => item.replace(/:\d+$/, '');

/** The product types that have no physical stock. */
const INTANGIBLE = ['service', 'digital', 'codes', 'booking', 'donating', 'financial_support'];

export const isIntangibleType = (type: string): boolean => INTANGIBLE.includes(type);

const MAX_AS_SENT = 40;

export interface QuantityRow {
  item: string;
  sku: string | null;
  name: string | null;
  /** What is left to sell: Salla has deducted its open orders. Null if it does not count the item. */
  quantity: number | null;
  /** Salla's figure, if it has a fraction. `quantity` is then rounded down. */
  asSent: string | null;
}

export interface Product {
  id: string;
  sku: string | null;
  name: string | null;
  kind: 'goods' | 'bundle' | 'intangible';
  components: { item: string; quantity: number }[];
  /** It has one quantity for the whole store, and none for each branch. */
  pooled: boolean;
}

/** A row that Salla lists, so its product is not deleted. `item` is null if even its id cannot be read. */
export interface UnreadableRow {
  item: string | null;
  asSent: string;
}

/** A row that cannot be read must not keep the rest of its page from being known. */
export function readQuantity(row: Payload): QuantityRow | UnreadableRow {
  const [product, variant] = [row.at('id').id(), row.at('sku_id')];
  // A variant's quantity must not be taken for its product's.
  const hasVariant = !variant.isEmpty && variant.text() !== '0';
  const item = hasVariant ? `${String(product)}:${String(variant.id())}` : String(product);
  const text = row.at('quantity').text() ?? '';
  const asSent = text.slice(0, MAX_AS_SENT).toWellFormed();
  if (!isSallaItem(item)) return { item: null, asSent };
  const name = [row.at('name').text(), row.at('variant').text()].filter(Boolean).join(' / ') || null;
  const labels = { item, sku: row.at('sku').text(), name };
  if (row.at('unlimited_quantity').flag() === true) return { ...labels, quantity: null, asSent: null };
  if (!/^-?\d{1,9}(\.\d+)?$/.test(text)) return { item, asSent };
  return {
    ...labels,
    quantity: Math.floor(Number(text)),
    asSent: Number.isInteger(Number(text)) ? null : asSent,
  };
}

export function readProduct(product: Payload): Product | null {
  const id = product.at('id').id();
  if (id === null) return null;
  const type = product.at('type').text() ?? '';
  // A component's `quantity` is its own stock, and not how many the bundle holds.
  const components = product
    .at('consisted_products')
    .list()
    .map((part) => ({
      item: part.at('id').id() ?? '',
      quantity: Number(part.at('quantity_in_group').text()),
    }));
  const isWhole = components.every(
    ({ item, quantity }) => item && Number.isInteger(quantity) && quantity > 0,
  );
  return {
    id,
    sku: product.at('sku').text(),
    name: product.at('name').text(),
    kind: type === 'group_products' ? 'bundle' : isIntangibleType(type) ? 'intangible' : 'goods',
    components: isWhole ? components : [],
    pooled: product.at('managed_by_branches').flag() === false,
  };
}

/** Always relative. Salla's default is to overwrite, which would erase a sale made while the call is queued. */
export function changeQuantities(branch: string, changes: { item: string; delta: number }[]): SallaCall {
  const products = changes.map(({ item, delta }) => ({
    // Misspelt on the wire.
    identifer_type: item.includes(':') ? 'variant_id' : 'id',
    identifer: item.split(':').at(-1),
    quantity: Math.abs(delta),
    mode: delta > 0 ? 'increment' : 'decrement',
    branch,
  }));
  return {
    lane: 'reconciliation',
    method: 'POST',
    path: '/products/quantities/bulk',
    query: {},
    body: JSON.stringify({ products }),
  };
}

/** The indexes of the changes that Salla named in refusing `changeQuantities`. */
export function refusedChanges(body: string): number[] {
  const fields = readJson(body)?.at('error').at('fields').keys() ?? [];
  return fields.flatMap((field) => /^products\.(\d+)/.exec(field)?.[1] ?? []).map(Number);
}
