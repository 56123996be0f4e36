import { WAYBILL_HEADERS } from '@sanad/sheets';
import { normalizeLabel, type Table, type TableShape } from '@sanad/tabular';
import { isTimeUnit } from './report-header-units';

/** "Scan date" and "تاريخ المسح", from "scan" and "المسح". */
const dates = (english: string[], arabic: string[]): string[] => [
  ...english.map((what) => `${what} date`),
  ...arabic.map((what) => `تاريخ ${what}`),
];

/** Those that hold a date too come first. */
const times = (english: string[], arabic: string[]): string[] => [
  ...['date time', 'date and time', 'timestamp', 'at', 'on'].flatMap((end) =>
    english.map((what) => `${what} ${end}`),
  ),
  ...arabic.map((what) => `تاريخ ووقت ${what}`),
  ...english.flatMap((what) => [`${what} time`, `${what} local time`]),
  ...arabic.map((what) => `وقت ${what}`),
];

const SCAN: [string[], string[]] = [
  ['scan', 'scanned', 'event', 'occurred', 'activity', 'status', 'update'],
  ['المسح', 'الحدث', 'الحالة', 'التحديث'],
];
const PICKUP: [string[], string[]] = [['actual pickup', 'picked up', 'pickup scan'], ['الاستلام الفعلي']];
const DELIVERY: [string[], string[]] = [
  ['actual delivery', 'delivered'],
  ['التسليم الفعلي', 'التوصيل الفعلي'],
];
const ANY_PICKUP: [string[], string[]] = [['pickup', 'collection'], ['الاستلام']];
const ANY_DELIVERY: [string[], string[]] = [['delivery'], ['التسليم', 'التوصيل']];

const HEADERS = {
  waybill: WAYBILL_HEADERS,
  shipmentId: ['salla shipment id', 'shipment id', 'معرف الشحنة'],
  // Codes come before words: J&T's "Delivery scan" is not a delivery.
  code: [
    ...['status', 'event', 'update', 'scan', 'scan type', 'type', 'activity'].map((what) => `${what} code`),
    ...['رمز الحالة', 'كود الحالة', 'رمز الحدث', 'code', 'الرمز', 'الكود'],
    ...['scan type', 'event type', 'event', 'scan', 'activity', 'status', 'shipment status'],
    ...['الحدث', 'الحالة', 'حالة الشحنة', 'type'],
    ...['status', 'event', 'update', 'scan'].map((what) => `${what} description`),
    ...['وصف الحالة', 'description', 'الوصف'],
  ],
  scanDate: [...dates(...SCAN), 'date', 'التاريخ'],
  scanTime: [...times(...SCAN), 'date time', 'date and time', 'timestamp', 'التاريخ والوقت', 'time', 'الوقت'],
  pickupDate: dates(...PICKUP),
  pickupTime: [...times(...PICKUP), ...PICKUP.flat()],
  deliveryDate: dates(...DELIVERY),
  deliveryTime: [...times(...DELIVERY), 'actual delivery'],
  // Carriers use these for a plan as often as for what happened.
  maybe_pickupDate: dates(...ANY_PICKUP),
  maybe_pickupTime: [...times(...ANY_PICKUP), 'pickup'],
  maybe_deliveryDate: dates(...ANY_DELIVERY),
  maybe_deliveryTime: times(...ANY_DELIVERY),
  zone: [
    ...['time zone', 'scan time zone', 'event time zone', 'tz', 'utc offset', 'gmt offset', 'offset'],
    ...['المنطقة الزمنية', 'فرق التوقيت'],
  ],
  eventId: ['event id', 'scan id', 'source event id', 'معرف الحدث', 'رقم الحدث'],
};

export type Column = keyof typeof HEADERS;

/** A date's column and a time's, of which a file may have either or both. */
export type Moment = 'scan' | 'pickup' | 'delivery';

const OF_A_PARCEL = ['pickup', 'delivery'] as const;

/** The user's word for where the real times are: for each, one header, or a date's and then a time's. */
export type NamedColumns = Record<(typeof OF_A_PARCEL)[number], string[]>;

const NEVER_REAL =
  /label|creat|print|book|request|ready|plan|schedul|expect|estimat|انشاء|طباعه|مخطط|مجدول|متوقع|موعد/;

function assertReal(moment: Moment, headers: string[]): void {
  const planned = headers.find((header) => NEVER_REAL.test(normalizeLabel(header)));
  if (planned !== undefined)
    throw new Error(`"${planned}" is the time of a label or a plan, which is never a ${moment} time`);
}

export function reportShape(named: NamedColumns): TableShape<Column> {
  const headers = { ...HEADERS };
  const needs: Column[][] = [];
  for (const moment of OF_A_PARCEL.filter((item) => named[item].length > 0)) {
    const given = named[moment];
    assertReal(moment, given);
    if (given.length > 2) throw new Error(`Give --${moment}-column once, or twice for a date and a time`);
    Object.assign(headers, {
      [`${moment}Date`]: given.slice(0, -1),
      [`${moment}Time`]: given.slice(-1),
      [`maybe_${moment}Date`]: [],
      [`maybe_${moment}Time`]: [],
    });
    needs.push(
      ...(['Time', 'Date'] as const).slice(0, given.length).map((part): Column[] => [`${moment}${part}`]),
    );
  }
  const anyTime = (['Time', 'Date'] as const).flatMap((part) =>
    (['scan', 'pickup', 'delivery', 'maybe_pickup', 'maybe_delivery'] as const).map(
      (moment) => `${moment}${part}` as const,
    ),
  );
  return {
    headers,
    needs: [['waybill', 'shipmentId'], ...(needs.length > 0 ? needs : [anyTime])],
    ranked: ['waybill', 'shipmentId', 'code', ...anyTime],
    rules: Object.fromEntries(
      anyTime.map((column) => [column, { isUnit: isTimeUnit, takesFirst: column.startsWith('maybe_') }]),
    ),
    maxRows: 200_000,
    maxBytes: 64 * 1_048_576,
  };
}

/** What each row reports: one scan, or a parcel's pickup and delivery. */
export function momentsIn(headers: Table<Column>['headers'], named: NamedColumns): Moment[] {
  const headersOf = (moment: Moment | `maybe_${keyof NamedColumns}`): string[] =>
    [headers[`${moment}Date`], headers[`${moment}Time`]].flatMap((header) => (header ? `"${header}"` : []));
  const ofParcel = OF_A_PARCEL.filter((moment) => headersOf(moment).length > 0);
  for (const moment of ofParcel)
    assertReal(moment, [headers[`${moment}Date`] ?? '', headers[`${moment}Time`] ?? '']);
  const doubts = OF_A_PARCEL.flatMap((moment) => {
    const doubtful = headersOf(`maybe_${moment}`);
    if (doubtful.length === 0 || ofParcel.includes(moment)) return [];
    const options = doubtful.map((header) => `--${moment}-column ${header}`).join(' ');
    return `${doubtful.join(' with ')} could be the planned ${moment}. If it is the real one, add ${options}. If not, take it out`;
  });
  if (doubts.length > 0) throw new Error(doubts.join('. '));
  if (OF_A_PARCEL.some((moment) => named[moment].length > 0)) return ofParcel;

  const [scanTime] = headersOf('scan');
  const [parcelTime] = ofParcel.flatMap(headersOf);
  if (headers.code === undefined || scanTime === undefined) {
    if (parcelTime) return ofParcel;
    throw new Error(
      'The file needs a "status code" column, or an "actual pickup time" or an "actual delivery time"',
    );
  }
  // In a list of parcels, "Date" beside the status "Picked up" may well be the label's.
  if (parcelTime)
    throw new Error(
      `A row could be one scan, at ${scanTime}, or one parcel, with its ${parcelTime}. Take out the column that is not meant`,
    );
  return ['scan'];
}
