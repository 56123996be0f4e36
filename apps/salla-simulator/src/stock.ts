import { sharesOf, type SimulatedOrder, type SimulatedProduct } from './order';
import type { Readings } from './readings';
import { failure, invalid, pageAsked, paged, type Reply, success } from './replies';

export interface QuantityChange {
  identifer_type: string;
  identifer: string;
  quantity: number;
  mode?: string;
  branch: string;
}

export interface StockContents {
  products: SimulatedProduct[];
  quantities: Map<string, number>;
  taken: Map<SimulatedOrder, Map<string, number>>;
}

const placeOf = ({ id, variant }: SimulatedProduct, branch: number | string): string =>
  `${branch} ${id} ${variant ?? ''}`;

const productRow = ({ id, sku, name, type = 'product', components }: SimulatedProduct): object => ({
  id,
  sku,
  name,
  type,
  managed_by_branches: true,
  consisted_products: components?.map(({ product, quantity }) => ({
    id: product.id,
    quantity_in_group: quantity,
  })),
});

/** A store's products and what is left to sell at each branch. It is empty until a product is listed. */
export class Stock {
  readonly products: SimulatedProduct[] = [];
  /** Each change that the bulk call has accepted, in order. */
  readonly accepted: QuantityChange[] = [];
  /** How long a change waits in the queue. With `Infinity`, until `runQueue`. */
  queueMs = 180_000;
  private readonly queue: (() => void)[] = [];
  private readonly quantities = new Map<string, number>();
  private readonly taken = new Map<SimulatedOrder, Map<string, number>>();

  constructor(private readonly readings: Readings) {}

  get contents(): StockContents {
    return { products: this.products, quantities: this.quantities, taken: this.taken };
  }

  restore(contents: StockContents): void {
    Object.assign(this, contents);
  }

  /** As the dashboard does: it overwrites, and tells nobody. */
  set(product: SimulatedProduct, branch: number, quantity: number): void {
    if (!this.products.includes(product)) this.products.push(product);
    this.quantities.set(placeOf(product, branch), quantity);
  }

  quantityOf(product: SimulatedProduct, branch: number | string): number {
    return this.quantities.get(placeOf(product, branch)) ?? 0;
  }

  /** Takes or returns the difference between what an order needs now and what it took before. A past one moves nothing. */
  follow(order: SimulatedOrder, { isPast = false, isRelocation = false, restocks = false } = {}): void {
    const isOff = order.deleted || order.status === 'canceled';
    if (isOff && this.readings.cancelledOrder === 'keeps_stock' && !isPast && !restocks) return;
    const isUnpaid = order.status === 'payment_pending' && this.readings.stockTakenAt === 'payment';
    const takes = new Map<string, number>();
    for (const { line, branch, quantity: units } of isOff || isUnpaid ? [] : sharesOf(order)) {
      const parts = line.product.components ?? [{ product: line.product, quantity: 1 }];
      for (const { product, quantity } of parts) {
        const place = placeOf(product, branch);
        takes.set(place, (takes.get(place) ?? 0) + quantity * units);
      }
    }
    const before = this.taken.get(order) ?? new Map<string, number>();
    const sign = isRelocation && this.readings.relocationMoves === 'stock' ? -1 : 1;
    for (const place of isPast ? [] : new Set([...before.keys(), ...takes.keys()]))
      this.add(place, sign * ((before.get(place) ?? 0) - (takes.get(place) ?? 0)));
    this.taken.set(order, takes);
  }

  listQuantities(query: URLSearchParams): Reply {
    const listed = this.products.filter(
      ({ type }) => this.readings.quantitiesListBundles || type !== 'group_products',
    );
    const rows = listed.map((product) => ({
      id: product.id,
      sku_id: product.variant ?? null,
      sku: product.sku,
      name: product.name,
      variant: null,
      quantity: product.unlimited ? 0 : this.quantityOf(product, query.get('branch') ?? ''),
      unlimited_quantity: product.unlimited ?? false,
    }));
    return this.page('quantities', rows, query);
  }

  listProducts(query: URLSearchParams): Reply {
    const products = [...new Map(this.products.map((product) => [product.id, product])).values()];
    if (query.get('sort_by')?.endsWith('price')) products.sort((a, b) => a.halalas - b.halalas);
    if (query.get('sort') === 'desc') products.reverse();
    return this.page('products', products.map(productRow), query);
  }

  productDetails(id: string): Reply {
    const product = this.products.find((listed) => String(listed.id) === id);
    return product ? success(productRow(product)) : failure(404, 'المنتج غير موجود');
  }

  /** It says nothing of when, or whether, each change is applied. */
  acceptChanges(body: string): Reply {
    const { products } = JSON.parse(body) as { products: QuantityChange[] };
    const unknown = products.findIndex((change) => !this.productOf(change));
    if (unknown >= 0) return invalid(`products.${unknown}.identifer`);
    this.accepted.push(...products);
    this.queue.push(() => products.forEach((change) => this.apply(change)));
    if (this.queueMs < Infinity) setTimeout(() => this.queue.shift()?.(), this.queueMs).unref();
    return success({ message: 'The details has been queued to update', code: 201 }, 201);
  }

  runQueue(): void {
    for (const run of this.queue.splice(0)) run();
  }

  /** In a list that drifts, each page starts with the last row of the page before, in place of its own first. */
  private page(list: Readings['driftingLists'][number], rows: object[], query: URLSearchParams): Reply {
    if (!this.readings.driftingLists.includes(list)) return paged(rows, query);
    const { perPage } = pageAsked(query, 60);
    return paged(
      rows.map((row, index) => (index % perPage === 0 ? (rows[index - 1] ?? row) : row)),
      query,
    );
  }

  private productOf({ identifer_type, identifer }: QuantityChange): SimulatedProduct | undefined {
    return this.products.find(({ id, variant }) =>
      identifer_type === 'variant_id' ? String(variant) === identifer : !variant && String(id) === identifer,
    );
  }

  private apply(change: QuantityChange): void {
    const { quantity, mode, branch } = change;
    const product = this.productOf(change);
    if (!product) return;
    const overwrite = quantity - this.quantityOf(product, branch);
    this.add(
      placeOf(product, branch),
      mode === 'increment' ? quantity : mode === 'decrement' ? -quantity : overwrite,
    );
  }

  private add(place: string, units: number): void {
    const stored = this.quantities.get(place);
    const floor = this.readings.belowZero === 'stops' ? 0 : -Infinity;
    this.quantities.set(place, Math.max(floor, (stored ?? 0) + units));
  }
}
