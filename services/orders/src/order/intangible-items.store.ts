import type { CatalogItem } from '@sanad/contracts';
import { rowSet } from '@sanad/database';
import type { EntityManager } from 'typeorm';
import { lockStoreCopies } from './orders.store';
import { IntangibleItems } from './shipping-needs';
import type { StoreCopy } from './store-copy.entity';

/** Every batch of orders needs these and they seldom change, so a process reads each revision once. */
const cache = new Map<string, { revision: string; items: IntangibleItems }>();

export async function intangibleItemsOf(
  manager: EntityManager,
  { id, items_revision: revision }: StoreCopy,
): Promise<IntangibleItems> {
  const cached = cache.get(id);
  if (cached?.revision === revision) return cached.items;
  const items = new IntangibleItems(
    await manager.query<CatalogItem[]>('SELECT item, sku, name FROM intangible_items WHERE store_id = $1', [
      id,
    ]),
  );
  cache.set(id, { revision, items });
  return items;
}

/** `changes` are in the order of their events. */
export async function saveItemChanges(
  manager: EntityManager,
  changes: (CatalogItem & { store_id: string })[],
): Promise<void> {
  if (changes.length === 0) return;
  const storeIds = [...new Set(changes.map(({ store_id }) => store_id))];
  const newest = new Map(changes.map((change) => [`${change.store_id} ${change.item}`, change]));
  const rows = rowSet({ store_id: 'text', item: 'text', sku: 'text', name: 'text', kind: 'text' }, [
    ...newest.values(),
  ]);
  await lockStoreCopies(manager, storeIds);
  await manager.query(
    `WITH changed AS (${rows.select}), removed AS (
       DELETE FROM intangible_items
       WHERE (store_id, item) IN (SELECT store_id, item FROM changed WHERE kind <> 'intangible')
     )
     INSERT INTO intangible_items SELECT store_id, item, sku, name FROM changed WHERE kind = 'intangible'
     ON CONFLICT (store_id, item) DO UPDATE SET sku = excluded.sku, name = excluded.name`,
    rows.parameters,
  );
  await manager.query('UPDATE store_copies SET items_revision = DEFAULT WHERE id = ANY ($1)', [storeIds]);
}
