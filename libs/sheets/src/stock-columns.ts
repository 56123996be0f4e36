import { type TableShape, wordsOf } from '@sanad/tabular';
import { combine } from './status-words';

const QUANTITY = ['quantity', 'qty', 'stock', 'count', 'balance', 'units', 'on hand'];

/** What somebody found on the shelf, which is read before what the books say. */
const COUNTED = [
  ...combine(['counted', 'physical', 'actual', 'real', 'shelf'], QUANTITY),
  ...['counted', 'physical', 'actual', 'quantity counted', 'qty counted', 'count quantity', 'count qty'],
  ...['stock count', 'recount', 'first count', 'second count', 'final count', 'stocktake'],
  ...combine(['الكمية', 'الرصيد', 'العدد', 'المخزون', 'الجرد'], ['الفعلية', 'الفعلي']),
  ...['الفعلي', 'الجرد', 'كمية الجرد', 'رصيد الجرد', 'المعدود', 'الكمية المعدودة', 'الكمية المجرودة'],
];

const PLACES = ['location', 'branch', 'warehouse'];
const PLACES_AR = ['الموقع', 'الفرع', 'المستودع', 'المخزن'];
const LOCATION_IDS = [...combine(PLACES, ['id']), ...combine(['معرف'], PLACES_AR)];

/** These may also hold something else, such as the name of the whole shop. */
export const LOOSE_LOCATION_HEADERS = [
  ...combine([...PLACES, 'store', 'shop', 'outlet', 'site', 'showroom', 'depot'], ['name', 'code', 'no']),
  ...['store', 'store id', 'shop', 'outlet', 'site', 'showroom', 'depot', 'المعرض', 'المتجر', 'المحل'],
  ...combine(['اسم', 'رمز', 'كود', 'رقم'], [...PLACES_AR, 'المعرض', 'المتجر']),
];

/** The first English and the first Arabic header are those that an export writes. */
export const STOCK_HEADERS = {
  item: ['item', 'item id', 'معرف الصنف', 'معرف المنتج'],
  sku: [
    ...['sku', 'item code', 'product code', 'product sku', 'رمز المنتج', 'رمز المنتج SKU', 'رمز الصنف'],
    ...['كود الصنف', 'كود المنتج', 'رمز التخزين'],
  ],
  name: ['name', 'item name', 'product name', 'الاسم', 'اسم المنتج', 'اسم الصنف'],
  location: [...PLACES, ...PLACES_AR, ...LOCATION_IDS, ...LOOSE_LOCATION_HEADERS],
  quantity: [
    ...['on_hand', 'quantity', 'qty', 'qty on hand', 'quantity on hand', 'on hand qty', 'on hand quantity'],
    ...[
      'count',
      'stock',
      'stock qty',
      'stock quantity',
      'stock on hand',
      'الكمية',
      'العدد',
      'الرصيد',
      'المخزون',
    ],
    ...COUNTED,
  ],
  unit: ['unit', 'uom', 'unit of measure', 'الوحدة', 'وحدة القياس'],
  exported: ['exported', 'عند التصدير'],
};

export type StockColumn = keyof typeof STOCK_HEADERS;

// These match one normalized word, which has no hamzas or "ال".
const SINGLE_UNITS = /^(in|pcs?|pieces?|units?|each|ea|nos?|(بال)?(قطعه|قطع|حبه|حبات|وحده|وحدات))$/;
const OTHER_UNITS =
  /^((carton|ctn|case|pack|packet|pkt|pk|dozen|doz|pallet|crate|bundle|bag|kg|kilo|kilogram|gram|litre|liter|ton|tonne|thousand)s?|box(es)?|000s?|(بال)?(كرتون|كرتونه|كراتين|صندوق|صناديق|علبه|علب|درزن|دزينه|طبليه|باكيت|شده|كيس|كيلو|كجم|كغ|جرام|لتر|طن|الاف))$/;
const OF_A_COUNT =
  /^(count(ed)?\d*|recount\d*|physical|actual|real|found|stocktake|tally|فعليه?|(بال)?جرد|معدوده?|مجروده?|موجوده?)$/;
/** With one of these, "amount" and "number" name a quantity, as in "Counted amount". */
const FOUND_ON_SHELF = /^(counted|physical|actual)$/;
const AMOUNT_OR_NUMBER = /^(amount|number|no)$/;
const OF_A_QUANTITY = /^(qty|quantity|stock|balance|hand|كميه|رصيد|عدد|مخزون)$/;
const REVISED =
  /^(new|updated|correct|corrected|adjusted|final|checked|verified|جديده?|معدله?|صحيحه?|نهاييه?)$/;
const NOT_A_QUANTITY =
  /^(by|date|time|at|id|type|status|sheet|notes?|remarks?|variance|diff|difference|value|cost|price|weight|location|last|previous|تاريخ|وقت|فرق|فروقات|قيمه|تكلفه|سعر|حاله|رقم|ملاحظات|بواسطه|مسوول|لجنه|سابقه?)$/;
const OF_A_LOCATION =
  /^(location|loc|branch(es)?|warehouse|wh|whs|whse|store|shop|outlet|site|showroom|depot|facility|فرع|فروع|مستودع|مخزن|موقع|معرض|متجر)$/;
const NOT_A_LOCATION = /^(bin|shelf|rack|aisle|price|url|link|manager|keeper|notes?|رف|سعر|رابط|مدير|امين)$/;

const hasWord = (text: string, word: RegExp): boolean =>
  wordsOf(text).some((normalized) => word.test(normalized));

export const isCountedHeader = (header: string): boolean => hasWord(header, OF_A_COUNT);

/** Cartons, kilos or anything else that may not be single units. */
export const namesOtherUnit = (text: string): boolean => hasWord(text, OTHER_UNITS);

export const isQuantityUnit = (text: string): boolean =>
  wordsOf(text).every((word) => SINGLE_UNITS.test(word) || OTHER_UNITS.test(word));

export const STOCK_SHAPE: TableShape<StockColumn> = {
  headers: STOCK_HEADERS,
  needs: [['sku', 'item'], ['quantity']],
  rules: {
    name: { takesFirst: true },
    unit: { takesFirst: true },
    location: {
      preferred: [LOCATION_IDS, [...PLACES, ...PLACES_AR]],
      resembles: (header) => hasWord(header, OF_A_LOCATION) && !hasWord(header, NOT_A_LOCATION),
    },
    quantity: {
      preferred: [COUNTED],
      isUnit: isQuantityUnit,
      resembles: (header) =>
        !hasWord(header, NOT_A_QUANTITY) &&
        (!hasWord(header, AMOUNT_OR_NUMBER) || hasWord(header, FOUND_ON_SHELF)) &&
        (hasWord(header, OF_A_COUNT) || (hasWord(header, REVISED) && hasWord(header, OF_A_QUANTITY))),
    },
  },
  maxRows: 50_000,
  maxBytes: 32 * 1_048_576,
};
