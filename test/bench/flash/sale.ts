import type { CloudEvent, InventoryEvent } from '@sanad/contracts';
import type { Page } from '@sanad/http';
import {
  CATALOGUE,
  type SimulatedOrder,
  type SimulatedProduct,
  type SimulatedStore,
} from '@sanad/salla-simulator';
import { eventually } from '@sanad/testing';
import { setTimeout } from 'node:timers/promises';
import type { Rig } from '../backfill/rig';

/** The limit of Salla's largest plan. */
export const CALLS_PER_MINUTE = 720;
export const PRODUCT = { id: 7_001, sku: 'DATES', name: 'تمر سكري', halalas: 9_900 };

const PAGE = 200;
const TIMEOUT_MS = 300_000;

interface HotItem {
  product: SimulatedProduct;
  /** When each of its units was sold. */
  soldAt: number[];
  /** The most that the ERP has seen reserved. Null until it has learned of the item. */
  reserved: number | null;
}

/** A Salla store that sells three hot items, and an ERP that follows its feed. */
export class Sale {
  /** Milliseconds from each sale until the ERP has seen the order, and as many units reserved. */
  readonly delays = { order: [] as number[], stock: [] as number[] };
  private readonly unseen = new Map<string, number>();
  private readonly items: HotItem[] = [1, 2, 3].map((n) => ({
    product: { id: 7_000 + n, sku: `HOT-${n}`, name: 'عرض اليوم', halalas: 9_900 },
    soldAt: [],
    reserved: null,
  }));
  private sold = 0;
  private isOpen = true;

  private constructor(
    private readonly rig: Rig,
    readonly store: SimulatedStore,
  ) {}

  /** The store installs the app, so its `history` of orders is read during the sale. */
  static async run<T>(rig: Rig, history: number, sell: (sale: Sale) => Promise<T>): Promise<T> {
    const sale = new Sale(rig, rig.addStore(1, history, CALLS_PER_MINUTE));
    const { store, items } = sale;
    for (const product of [...CATALOGUE, ...items.map((item) => item.product)])
      for (const { id } of store.branches) store.stock.set(product, id, 1_000_000);
    await store.install();
    await eventually(() => rig.api('GET', store, ''));
    const following = sale.follow();
    try {
      await eventually(() => {
        if (items.some(({ reserved }) => reserved === null)) throw new Error('The stock has not been read');
      }, TIMEOUT_MS);
      return await sell(sale);
    } finally {
      sale.isOpen = false;
      await following;
    }
  }

  /** One unit of the next hot item. */
  place(): SimulatedOrder {
    const item = this.items[this.sold++ % this.items.length] as HotItem;
    const lines = [{ id: this.sold, product: item.product, quantity: 1 }];
    const order = this.store.place({ lines, namesBranch: true });
    item.soldAt.push(performance.now());
    this.unseen.set(String(order.id), performance.now());
    return order;
  }

  /** Until the ERP has seen every order, and exactly as many units reserved as were sold. */
  sent(): Promise<void> {
    return eventually(() => {
      const reserved = this.items.reduce((sum, item) => sum + (item.reserved ?? 0), 0);
      if (this.unseen.size > 0 || reserved !== this.sold)
        throw new Error(`Of ${this.sold} orders, ${this.unseen.size} are unseen and ${reserved} reserved`);
    }, TIMEOUT_MS);
  }

  private async follow(): Promise<void> {
    for (let cursor = ''; this.isOpen;) {
      const path = `/events?limit=${PAGE}${cursor}`;
      const page = await this.rig.api<Page<CloudEvent<InventoryEvent>>>('GET', this.store, path);
      for (const { data } of page.data) this.note(data);
      cursor = `&cursor=${String(page.next_cursor)}`;
      if (page.data.length < PAGE) await setTimeout(100);
    }
  }

  private note({ type, order_id, stock }: InventoryEvent): void {
    const now = performance.now();
    const placedAt = this.unseen.get(String(order_id));
    if (type === 'order.created' && placedAt !== undefined) {
      this.delays.order.push(now - placedAt);
      this.unseen.delete(String(order_id));
    }
    const item = this.items.find(({ product }) => String(product.id) === stock?.item);
    if (!item || !stock) return;
    for (const soldAt of item.soldAt.slice(item.reserved ?? 0, stock.reserved))
      this.delays.stock.push(now - soldAt);
    item.reserved = Math.max(item.reserved ?? 0, stock.reserved);
  }
}
