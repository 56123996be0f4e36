import type { Location } from '@sanad/contracts';
import {
  type Answers,
  normalizeLabel,
  quoted,
  type Table,
  type TableFile,
  UnclearFile,
  wordsOf,
} from '@sanad/tabular';
import { UNNAMED_SHEET } from './file-summary';
import type { StockColumn } from './stock-columns';

export type KnownLocation = Pick<Location, 'id' | 'name' | 'active' | 'city' | 'city_en'>;

/** The id of the one location that a text can mean. */
export type FindLocation = (text: string) => string | undefined;

const KIND_OF_PLACE = /^(branch|warehouse|store|فرع|مستودع|مخزن)$/;

const withoutKind = (name: string): string =>
  wordsOf(name)
    .filter((word) => !KIND_OF_PLACE.test(word))
    .join('');

/** By its id or name; failing those, "Jeddah" is "Jeddah branch", or the only location in that city. */
export function locationFinder(locations: KnownLocation[]): FindLocation {
  const active = locations.filter((location) => location.active);
  const find = (text: string): string | undefined => {
    const normalized = normalizeLabel(text);
    const is = (label: string | null): boolean =>
      normalized !== '' && normalizeLabel(label ?? '') === normalized;
    const ways = [
      locations.filter(({ id }) => id === text),
      locations.filter(({ id, name }) => is(id) || is(name)),
      active.filter(
        ({ name }) => name !== null && (is(withoutKind(name)) || normalizeLabel(name) === withoutKind(text)),
      ),
      active.filter(({ city, city_en }) => is(city) || is(city_en)),
    ];
    const [only, another] = ways.find((found) => found.length > 0) ?? [];
    return another ? undefined : only?.id;
  };
  const found = new Map<string, string | undefined>();
  return (text) => {
    if (!found.has(text)) found.set(text, find(text));
    return found.get(text);
  };
}

/**
 * The location that each sheet's name gives to its rows. Throws if a location's sheet cannot be read, or if a sheet might
 * be of a location that the store does not have. `given` is the location for the rows that name none.
 */
export function sheetLocations(
  { tables, skipped }: TableFile<StockColumn>,
  find: FindLocation,
  { sheet: chosen = [], location: given }: Answers & { location?: string },
): Map<Table<StockColumn>, string | undefined> {
  const named = (sheet: string | null): string | undefined =>
    sheet === null || UNNAMED_SHEET.test(sheet) ? undefined : find(sheet);
  const unreadable = skipped.find(({ sheet, fault }) => fault && named(sheet));
  if (unreadable?.fault) throw unreadable.fault;

  const withoutColumn = tables.filter(({ headers }) => headers.location === undefined);
  const unknown = withoutColumn.flatMap(({ sheet }) =>
    sheet === null || UNNAMED_SHEET.test(sheet) || named(sheet) ? [] : sheet,
  );
  if (tables.length > 1 && unknown.length > 0 && chosen.length === 0)
    throw new UnclearFile(
      `Which sheets are part of the count? The store has no location called ${quoted(unknown)}. Name each sheet after its location, or choose the sheets`,
      { about: 'sheet', choices: tables.flatMap(({ sheet }) => sheet ?? []) },
    );
  const sheet = tables.length === 1 ? (withoutColumn[0]?.sheet ?? null) : null;
  const own = named(sheet);
  if (own !== undefined && given !== undefined && own !== (find(given) ?? given))
    throw new Error(
      `The sheet "${sheet ?? ''}" is named after location ${own}, and not ${given}. Correct one of them`,
    );
  return new Map(tables.map((table) => [table, named(table.sheet)]));
}
