import { gistOf, type Table, type TableShape } from '@sanad/tabular';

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
  ['actual delivery', 'delivered', 'delivery'],
  ['التسليم الفعلي', 'التوصيل الفعلي', 'التسليم', 'التوصيل'],
];
const ANY_PICKUP: [string[], string[]] = [['pickup', 'collection'], ['الاستلام']];

const HEADERS = {
  waybill: [
    ...['waybill', 'awb', 'air waybill', 'airway bill', 'tracking', 'consignment'].flatMap((what) =>
      ['', ' number', ' no', ' id'].map((end) => what + end),
    ),
    ...['رقم البوليصة', 'البوليصة', 'رقم بوليصة الشحن', 'بوليصة الشحن', 'رقم التتبع'],
    ...['shipment number', 'shipment no', 'رقم الشحنة'],
  ],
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
  // Carriers use these for the planned pickup as often as for the real one.
  doubtfulDate: dates(...ANY_PICKUP),
  doubtfulTime: [...times(...ANY_PICKUP), 'pickup'],
  zone: [
    ...['time zone', 'scan time zone', 'event time zone', 'tz', 'utc offset', 'gmt offset', 'offset'],
    ...['المنطقة الزمنية', 'فرق التوقيت'],
  ],
  eventId: ['event id', 'scan id', 'source event id', 'معرف الحدث', 'رقم الحدث'],
};

export type Column = keyof typeof HEADERS;

/** A date's column and a time's, of which a file may have either or both. */
export type Moment = 'scan' | 'pickup' | 'delivery';

const NEVER_A_PICKUP =
  /label|creat|print|book|request|ready|plan|schedul|expect|estimat|انشاء|طباعه|مخطط|مجدول|متوقع|موعد/;

/** `pickup` is the user's word for where the real pickup is: one header, or a date's and then a time's. */
export function reportShape(pickup: string[]): TableShape<Column> {
  const planned = pickup.find((header) => NEVER_A_PICKUP.test(gistOf(header)));
  if (planned !== undefined)
    throw new Error(`"${planned}" is the time of a label or a plan, which is never a pickup time`);
  if (pickup.length > 2) throw new Error('Give --pickup-column once, or twice for a date and a time');
  const named = { pickupDate: pickup.slice(0, -1), pickupTime: pickup.slice(-1) };
  const anyTime = (['Time', 'Date'] as const).flatMap((part) =>
    (['scan', 'pickup', 'delivery', 'doubtful'] as const).map((moment) => `${moment}${part}` as const),
  );
  const namedColumns: Column[][] = [['pickupTime'], ['pickupDate']];
  return {
    headers: pickup.length > 0 ? { ...HEADERS, ...named } : HEADERS,
    needs: [
      ['waybill', 'shipmentId'],
      ...(pickup.length > 0 ? namedColumns.slice(0, pickup.length) : [anyTime]),
    ],
    ranked: ['waybill', 'shipmentId', 'code', ...anyTime],
    maxRows: 200_000,
    maxBytes: 64 * 1_048_576,
  };
}

/** What each row tells of: one scan, or a parcel's pickup and delivery. */
export function momentsIn(headers: Table<Column>['headers'], isPickupNamed: boolean): Moment[] {
  const headersOf = (moment: Moment | 'doubtful'): string[] =>
    [headers[`${moment}Date`], headers[`${moment}Time`]].flatMap((header) => (header ? `"${header}"` : []));
  const ofParcel = (['pickup', 'delivery'] as const).filter((moment) => headersOf(moment).length > 0);
  if (isPickupNamed) return ofParcel;

  const doubtful = headersOf('doubtful');
  if (doubtful.length > 0 && !ofParcel.includes('pickup'))
    throw new Error(
      `${doubtful.join(' with ')} could be the planned pickup. If it is when the carrier took the parcel, add ${doubtful.map((header) => `--pickup-column ${header}`).join(' ')}. If not, take it out`,
    );
  const [scanTime] = headersOf('scan');
  const [parcelTime] = ofParcel.flatMap(headersOf);
  if (headers.code === undefined || scanTime === undefined) {
    if (parcelTime) return ofParcel;
    throw new Error('The file needs a "status code" column, or an "actual pickup time" or a "delivery time"');
  }
  // In a list of parcels, "Date" beside the status "Picked up" may well be the label's.
  if (parcelTime)
    throw new Error(
      `A row could be one scan, at ${scanTime}, or one parcel, with its ${parcelTime}. Take out the column that is not meant`,
    );
  return ['scan'];
}
