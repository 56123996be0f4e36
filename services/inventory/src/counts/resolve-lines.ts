import { type FieldError, intRangeMessage, ITEM, ITEM_RULE, MAX_UNITS } from '@sanad/http';
import { withWesternDigits } from '@sanad/time';
import { forEachInSlices } from '@sanad/workers';
import { currentAmong, type Item } from '../catalog/catalog';
import { allItems } from '../catalog/catalog.store';
import { similarItemFinder } from '../catalog/similar-items';
import { isWhole } from '../common/stock-fields';
import { keyOf } from '../ledger/balance';
import type { StockBatch } from '../stock/stock-batch';
import type { StoreCopy } from '../store-copy/store-copy';
import type { CountLine } from './decide-count';

const TEXTS = ['item', 'sku', 'name', 'location'] as const;
const NUMBERS = ['quantity', 'exported_quantity'] as const;
const FIELDS: string[] = [...TEXTS, ...NUMBERS, 'is_counted'];
const LABEL = /^[^\p{Cc}\p{Cs}]{1,200}$/u;

type Given = Partial<Record<(typeof TEXTS)[number], string>> &
  Pick<CountLine, (typeof NUMBERS)[number] | 'is_counted'>;

class Fault {
  constructor(
    readonly field: string,
    readonly message: string,
  ) {}
}

/** A spreadsheet drops leading zeros, and people type other digits and another case. */
const normalizeLabel = (text: string): string =>
  withWesternDigits(text)
    .toLowerCase()
    .replace(/^0+(?=.)/, '');

/** By hand, because class-validator would take seconds over a whole file's lines. */
function givenIn(line: unknown): Given | Fault {
  const given = Object(line) as Record<string, unknown>;
  const outsider = Object.keys(given).find((key) => !FIELDS.includes(key));
  if (outsider) return new Fault(outsider, 'should not exist');
  const unreadable = TEXTS.find(
    (key) => key in given && !(typeof given[key] === 'string' && LABEL.test(given[key])),
  );
  if (unreadable) return new Fault(unreadable, 'must be a string of 1 to 200 characters');
  if (typeof given.item === 'string' && !ITEM.test(given.item)) return new Fault('item', ITEM_RULE);
  if ('exported_quantity' in given && !isWhole(given.exported_quantity, 0, Number.MAX_SAFE_INTEGER))
    return new Fault('exported_quantity', 'must be a whole number, and not negative');
  if ('is_counted' in given && typeof given.is_counted !== 'boolean')
    return new Fault('is_counted', 'must be true or false');
  return isWhole(given.quantity, 0, MAX_UNITS)
    ? (given as Given)
    : new Fault('quantity', intRangeMessage(0, MAX_UNITS));
}

function locationOf(named: string | undefined, { locations }: StoreCopy): string | Fault {
  if (locations.some(({ id }) => id === named)) return named ?? '';
  const [only, another] = locations.filter(({ id, name, active }) =>
    named === undefined
      ? active
      : [id, name ?? id].some((text) => normalizeLabel(text) === normalizeLabel(named)),
  );
  if (only && !another) return only.id;
  if (named === undefined)
    return new Fault('location', 'must be given, since the store does not have exactly one');
  const found = only
    ? `matches both ${only.id} and ${another?.id ?? ''}`
    : "is not one of the store's locations";
  return new Fault('location', `"${named}" ${found}`);
}

/** Finds items by a label as it is written, or else by its gist. */
function finder(items: Item[], labelOf: (item: Item) => string | null): (label: string) => Item[] {
  const byLabel = new Map<string, Item[]>();
  for (const item of items) {
    const label = labelOf(item);
    if (label === null) continue;
    const alike = byLabel.get(normalizeLabel(label)) ?? [];
    alike.push(item);
    byLabel.set(normalizeLabel(label), alike);
  }
  return (label) => {
    const alike = byLabel.get(normalizeLabel(label)) ?? [];
    const exact = alike.filter((item) => labelOf(item) === label);
    return exact.length > 0 ? exact : alike;
  };
}

/** `all` is the store's whole catalog, or empty if every line names a known id. */
function itemFinder(
  { store, catalog }: StockBatch,
  all: Item[],
  lines: Given[],
): (line: Given) => string | Fault {
  const [withId, withSku] = [finder(all, ({ item }) => item), finder(all, ({ sku }) => sku)];
  const added = lines.flatMap(({ item, sku = null }) =>
    item === undefined || catalog.get(item) || withId(item).length > 0 ? [] : { item, sku },
  );
  const similarTo = similarItemFinder(added.length > 0 ? [...all, ...added] : []);
  return ({ item, sku }) => {
    if (item !== undefined && catalog.get(item)) return item;
    const [field, label] = item === undefined ? ['sku', sku] : ['item', item];
    if (label === undefined) return new Fault('item', 'or sku must be given');
    const [only, another] = item === undefined ? currentAmong(withSku(label), store.swept_at) : withId(label);
    if (another)
      return new Fault(
        field,
        `"${label}" matches both ${only?.item ?? ''} and ${another.item}. Give the item's id`,
      );
    if (only) return only.item;
    if (item === undefined)
      return new Fault('sku', `"${label}" matches no item. To add one, give its id too`);
    // More likely a name in the wrong column than a new item, and a twin would leave that SKU's orders unmatched.
    const [twin] = sku === undefined ? [] : withSku(sku);
    if (twin) return new Fault('item', `"${label}" is not known, and its SKU is that of item ${twin.item}`);
    // A spreadsheet may have dropped the leading zeros of a SKU that stands under the wrong header.
    const [owner] = withSku(item);
    const similar = similarTo(item) ?? (owner?.sku ? similarTo(owner.sku) : undefined);
    return similar ? new Fault('item', similar.detail) : item;
  };
}

/** Gives each line its item and location, and lists what is wrong in the lines that have none. */
export async function resolveLines(
  batch: StockBatch,
  given: unknown[],
): Promise<{ lines: CountLine[]; errors: FieldError[] }> {
  const { store } = batch;
  const lines: (Given | Fault)[] = [];
  await forEachInSlices(given, (line) => lines.push(givenIn(line)));
  const readable = lines.flatMap((line) => (line instanceof Fault ? [] : line));
  await batch.load(readable.flatMap(({ item }) => item ?? []));
  const isPlain = readable.every(({ item }) => batch.catalog.get(item ?? ''));
  const all = isPlain ? [] : await allItems(batch);
  const itemOf = itemFinder(batch, all, readable);

  const errors: FieldError[] = [];
  const firstLines = new Map<string, number>();
  const resolved: CountLine[] = [];
  await forEachInSlices(lines, (line, at) => {
    const reject = ({ field, message }: Fault): void =>
      void errors.push({ field: `lines.${at}.${field}`, message: `lines.${at}.${field} ${message}` });
    if (line instanceof Fault) return reject(line);
    const [item, location] = [itemOf(line), locationOf(line.location, store)];
    if (item instanceof Fault) return reject(item);
    if (location instanceof Fault) return reject(location);
    const first = firstLines.get(keyOf({ item, location }));
    if (first !== undefined)
      return reject(new Fault('item', `is counted at that location in lines.${first} too`));
    firstLines.set(keyOf({ item, location }), at);
    resolved.push({ ...line, item, location });
  });
  return { lines: resolved, errors };
}
