/** Words that people add or leave out: "district", the Latin spellings of the article, and the holy cities' epithets. */
const OPTIONAL = /^(حي|ال|المكرمه|المنوره|dist|district|city|[ae]l|a[dnrstz]|a[dst]h)$/;

const MAX_NEAR = 5;
const NEAR_ENOUGH = 0.4;

/** The same for every way in which people type one name. */
export const nameKey = (name: string): string =>
  name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{M}\p{Cf}ـء'’`]/gu, '')
    .replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replace(/ة/g, 'ه')
    .replace(/[ىی]/g, 'ي')
    .split(/[^\p{L}\d]+/u)
    .filter((word) => !OPTIONAL.test(word))
    .map((word) => word.replace(/^(ال|al)(?=..)/, '').replace(/ah$/, 'a'))
    .join('');

const pairsIn = (key: string): Set<string> =>
  new Set(Array.from({ length: key.length + 1 }, (_none, at) => ` ${key} `.slice(at, at + 2)));

/** The names that share the most pairs of letters with this one, nearest first. */
export function nearNames(typed: string, names: string[]): string[] {
  const wanted = pairsIn(nameKey(typed));
  return [...new Set(names)]
    .map((name) => {
      const pairs = pairsIn(nameKey(name));
      const shared = [...pairs].filter((pair) => wanted.has(pair)).length;
      return { name, likeness: (2 * shared) / (pairs.size + wanted.size) };
    })
    .filter(({ likeness }) => likeness >= NEAR_ENOUGH)
    .sort((a, b) => b.likeness - a.likeness)
    .slice(0, MAX_NEAR)
    .map(({ name }) => name);
}
