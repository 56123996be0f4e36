import type { Item } from './catalogue';

type Labels = Pick<Item, 'item' | 'sku'>;

/** The same as the SQL function `item_key`, and for every alphabet's letter case. */
const keyOf = (label: string): string =>
  label
    .replace(/\s/g, '')
    .replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .toLowerCase();

/**
 * Says why an unknown id must not become an item: but for case, spaces or digits, it is the id or the SKU of one of
 * `items`. The reason follows the field's name.
 */
export function similarItemFinder(items: Iterable<Labels>): (id: string) => string | undefined {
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
    const likeness =
      keyOf(known.item) === keyOf(id)
        ? 'another spelling'
        : known.sku === id
          ? 'the SKU'
          : 'another spelling of the SKU';
    return `"${id}" is ${likeness} of item ${known.item}. Give that id, or a different one for a new item`;
  };
}
