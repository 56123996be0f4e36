import type { Address } from '@sanad/contracts';
import type { Payload } from './payload';
import { nameKey, nearNames } from './place-names';

const MAX_PAGES = 100;
const PAGES_AT_ONCE = 4;

/** Common spellings that normalizing Salla's name does not produce. */
const ALSO_CALLED = new Map([
  ['SA', ['KSA', 'SAU', 'Saudi', 'Kingdom of Saudi Arabia', 'المملكة العربية السعودية']],
  ['AE', ['UAE', 'الإمارات العربية المتحدة']],
  ['Mecca', ['Makkah', 'Makkah Al Mukarramah']],
  ['Medina', ['Madinah', 'Al Madinah Al Munawwarah']],
]);

export interface Place {
  id: string;
  name: string;
}

/** Salla's ids and names for the parts of an address. */
export type Places = Record<'country' | 'city' | 'district', Place>;

export interface UnknownPlace {
  field: keyof Places;
  message: string;
}

export type PlaceRow = Place & { names: string[] };

type ReadPage = (path: string, page: number) => Promise<{ rows: PlaceRow[]; lastPage: number }>;

export function readPlace(row: Payload): PlaceRow | null {
  const id = row.at('id').id();
  const names = ['name', 'name_en', 'code'].flatMap((field) => row.at(field).text() ?? []);
  const [name] = names;
  return id && name
    ? { id, name, names: names.flatMap((name) => [name, ...(ALSO_CALLED.get(name) ?? [])]) }
    : null;
}

/** By id, else as Salla spells it, else as people do. */
function matching(rows: PlaceRow[], typed: string): PlaceRow[] {
  const key = nameKey(typed);
  const tests: ((row: PlaceRow) => boolean)[] = [
    ({ id }) => id === key,
    ({ names }) => names.some((name) => name.toLowerCase() === typed.toLowerCase()),
    ({ names }) => key !== '' && names.some((name) => nameKey(name) === key),
  ];
  return tests.map((test) => rows.filter(test)).find((found) => found.length > 0) ?? [];
}

/**
 * Salla has no search, and lists some 900 Saudi cities with the largest first. So a country or city on the first page
 * is taken at once. For any other name the whole list is read, since a namesake may be anywhere in it.
 */
async function find(
  read: ReadPage,
  field: keyof Places,
  path: string,
  given: string | null,
): Promise<Place | UnknownPlace> {
  const typed = given?.trim() ?? '';
  if (typed === '') return { field, message: `${field} is missing` };
  const { rows, lastPage } = await read(path, 1);
  const end = field !== 'district' && matching(rows, typed).length > 0 ? 1 : Math.min(lastPage, MAX_PAGES);
  for (let next = 2; next <= end && !rows.some(({ id }) => id === typed); next += PAGES_AT_ONCE) {
    const pages = Array.from({ length: Math.min(PAGES_AT_ONCE, end - next + 1) }, (_none, at) => next + at);
    for (const page of await Promise.all(pages.map((number) => read(path, number)))) rows.push(...page.rows);
  }
  const [place, ...others] = matching([...new Map(rows.map((row) => [row.id, row])).values()], typed);
  if (place && others.length === 0) return { id: place.id, name: place.name };
  const reported = `${field} is ${JSON.stringify(typed)}`;
  if (place) {
    const choices = [place, ...others].map(({ id, name }) => `${name} (${id})`).join(', ');
    return {
      field,
      message: `${reported}, which names more than one in Salla. Give the id of one: ${choices}`,
    };
  }
  const near = nearNames(
    typed,
    rows.flatMap(({ names }) => names),
  );
  const hint = near.length > 0 ? `. Near it: ${near.join(', ')}` : '';
  return { field, message: `${reported}, which Salla does not list${hint}` };
}

export async function findPlaces(read: ReadPage, address: Address): Promise<Places | UnknownPlace> {
  const country = await find(read, 'country', '/countries', address.country ?? 'SA');
  if ('field' in country) return country;
  const city = await find(read, 'city', `/countries/${country.id}/cities`, address.city);
  if ('field' in city) return city;
  const district = await find(read, 'district', `/cities/${city.id}/districts`, address.district);
  return 'field' in district ? district : { country, city, district };
}
