import type { Book } from '../ledger/book';
import { ITEMS } from './catalogue';

/** Loads the items that these ids might stand for. Known ids cost no query. */
export async function loadSimilarItems({ work, storeId, catalogue }: Book, ids: string[]): Promise<void> {
  // `item_key` lowers only ASCII letters.
  const spellings = ids.flatMap((id) => (catalogue.get(id) ? [] : [id, id.toLowerCase(), id.toUpperCase()]));
  if (spellings.length === 0) return;
  const keys = 'ARRAY(SELECT item_key(id) FROM unnest($2::text[]) AS id)';
  const similar = `AND (item_key(item) = ANY (${keys}) OR item_key(sku) = ANY (${keys})) ORDER BY item`;
  catalogue.take(await ITEMS.select(work.manager, storeId, similar, spellings));
}
