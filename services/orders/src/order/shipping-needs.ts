import type { CatalogItem, OrderLine } from '@sanad/contracts';
import { productOf } from '@sanad/salla';
import type { ChannelOrder } from './channel-order';

type Labelled = Pick<OrderLine, 'sku' | 'name'>;

const labelsOf = ({ sku, name }: Labelled): string => JSON.stringify([sku, name]);

/** A store's digital products and services, as inventory has published them. */
export class IntangibleItems {
  private readonly ids: Set<string>;
  private readonly labels: Set<string>;

  constructor(items: Omit<CatalogItem, 'kind'>[]) {
    this.ids = new Set(items.map(({ item }) => item));
    this.labels = new Set(items.filter(({ sku }) => sku !== null).map(labelsOf));
  }

  /** A line that was read from Salla's API has no product id. Goods may share a SKU, so its name must match too. */
  includes(line: OrderLine): boolean {
    if (this.ids.size === 0) return false;
    return line.item === null
      ? this.labels.has(labelsOf(line))
      : this.ids.has(line.item) || this.ids.has(productOf(line.item));
  }
}

export const needsShipping = ({ requires_shipping }: OrderLine): boolean => requires_shipping !== false;

/** Stock and warehouses count whole units, so a person must pack such a line. */
export const isWeighedGoods = (line: OrderLine): boolean =>
  Boolean(line.fractional_quantity) && needsShipping(line);

/** An order with no goods is never released to a warehouse. It is delivered whole, so all of its lines count. */
export const linesToShip = (lines: OrderLine[]): OrderLine[] =>
  lines.some(needsShipping) ? lines.filter(needsShipping) : lines;

/** Marks the lines that the catalog shows to need no shipping, where the order's source has not said so. */
export function withShippingNeeds(
  order: ChannelOrder,
  intangible: IntangibleItems | undefined,
): ChannelOrder {
  const { terms, progress } = order;
  const lines = terms.lines.map((line) =>
    intangible?.includes(line) ? { ...line, requires_shipping: false } : line,
  );
  if (lines.every(needsShipping)) return order;
  const physical = progress.physical && (!terms.complete || lines.some(needsShipping));
  return { ...order, terms: { ...terms, lines }, progress: { ...progress, physical } };
}
