import { BATCH_RECORDS } from '@sanad/messaging';
import { type StoreScope, StoreTable } from '../common/table.store';
import type { Catalog, EarlierBundle, Item } from './catalog';

/** Loads the items that these ids might stand for. Known ids cost no query. */
export async function loadSimilarItems(
  scope: StoreScope & { catalog: Catalog },
  ids: string[],
): Promise<void> {
  const { catalog } = scope;
  // `item_key` lowers only ASCII letters.
  const spellings = ids.flatMap((id) => (catalog.get(id) ? [] : [id, id.toLowerCase(), id.toUpperCase()]));
  if (spellings.length === 0) return;
  const keys = 'ARRAY(SELECT item_key(id) FROM unnest($2::text[]) AS id)';
  const similar = `AND (item_key(item) = ANY (${keys}) OR item_key(sku) = ANY (${keys})) ORDER BY item`;
  catalog.take(await ITEMS.select(scope, similar, spellings));
}

export const ITEMS = new StoreTable<Item>('items', ['item'], {
  item: 'text',
  version: 'int',
  sku: 'text',
  name: 'text',
  kind: 'text',
  components: 'json',
  pooled: 'boolean',
  kind_by_person: 'boolean',
  known_since: 'timestamptz',
  listed_at: 'timestamptz',
});

export const EARLIER_BUNDLES = new StoreTable<EarlierBundle>('earlier_bundles', ['item', 'replaced_at'], {
  item: 'text',
  replaced_at: 'timestamptz',
  components: 'json',
});

export const allItems = (scope: StoreScope): Promise<Item[]> => ITEMS.select(scope, '');

export const intangibleItemsAfter = (scope: StoreScope, item: string): Promise<Item[]> =>
  ITEMS.select(scope, `AND kind = 'intangible' AND item > $2 ORDER BY item LIMIT ${BATCH_RECORDS}`, item);
