import type { EntityManager } from 'typeorm';
import { Catalog } from '../catalog/catalog';
import { ITEMS } from '../catalog/catalog.store';
import type { StoreScope } from '../common/table.store';
import type { Balance } from '../ledger/balance';
import { Ledger } from '../ledger/ledger';
import { BALANCES } from '../ledger/ledger.store';
import type { Policy } from '../ledger/policy';
import type { StoreCopy } from '../store-copy/store-copy';

/** The part of one store's catalog and ledger that has been read into memory. */
export class LoadedStock implements StoreScope {
  readonly ledger: Ledger;
  readonly catalog: Catalog;

  constructor(
    readonly manager: EntityManager,
    readonly storeId: string,
    readonly store: StoreCopy,
    policy: Policy,
  ) {
    // Not the transaction's own time, which is from before it waited for the lock.
    const now = new Date().toISOString();
    this.catalog = new Catalog(now);
    this.ledger = new Ledger(store, policy, this.catalog, now);
  }

  /** Loads these items and the items with these SKUs, their components, and all of their balances. */
  async load(items: string[], skus: string[] = []): Promise<void> {
    const wanted = new Set(items.filter((item) => this.ledger.lacks(item)));
    if (wanted.size + skus.length === 0) return;
    const found = await ITEMS.find(this, 'item', [...wanted]);
    found.push(...(await ITEMS.find(this, 'sku', skus)));
    this.catalog.take(found);
    for (const { item } of found) wanted.add(item);
    this.ledger.take(await BALANCES.find(this, 'item', [...wanted]), [...wanted]);
    await this.load(found.flatMap(({ components }) => components.map(({ item }) => item)));
  }

  /** Adds the balances that a query finds, and their items, whose names findings need. Returns the ledger's copies. */
  async balances<Rest extends unknown[]>(
    query: (scope: StoreScope, ...rest: Rest) => Promise<Balance[]>,
    ...rest: Rest
  ): Promise<Balance[]> {
    const balances = await query(this, ...rest);
    const unloaded = balances.flatMap(({ item }) => (this.catalog.get(item) ? [] : item));
    this.catalog.take(await ITEMS.find(this, 'item', unloaded));
    return this.ledger.take(balances);
  }
}
