import { type Refusal, refuse } from '@sanad/refusals';

type Labels = { item: string; sku: string | null };

/** The same as the SQL function `item_key`, and for every alphabet's letter case. */
const keyOf = (label: string): string =>
  label
    .replace(/\s/g, '')
    .replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .toLowerCase();

/** Refuses an id that equals the id or SKU of one of `items`, ignoring case, spaces and the script of digits. */
export function similarItemFinder(items: Iterable<Labels>): (id: string) => Refusal | undefined {
  const byKey = new Map<string, Labels[]>();
  for (const labels of items)
    for (const key of [labels.item, labels.sku ?? labels.item].map(keyOf)) {
      const alike = byKey.get(key) ?? [];
      if (alike.length < 2 && !alike.some(({ item }) => item === labels.item))
        byKey.set(key, [...alike, labels]);
    }
  return (id) => {
    const known = byKey.get(keyOf(id))?.find(({ item }) => item !== id);
    if (!known) return undefined;
    const reason = keyOf(known.item) === keyOf(id) ? 'item_id_misspelled' : 'item_id_is_sku';
    return refuse(reason, { field: 'item', given: id, item: known.item });
  };
}
