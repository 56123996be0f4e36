import { type MatchedCell, normalizeLabel } from '@sanad/tabular';
import type { Heading } from './statement-sections';
import { meaningOfStatus, type StatusMeaning } from './status-words';
import { NOTHING_YET } from './waybill-cells';

// These match the gist of a header or of a cell, which has no spaces, hamzas or "ال".
const STATUS = /status|حاله/;
const TIME = /(?<!up)date|time|updated|تاريخ|وقت/;
const SECONDARY = /code|order|update|reason|رمز|كود|طلب|تحديث|سبب/;
const OF_PARCEL = /deliver|ship|parcel|awb|waybill|track|شحن|توصيل|تسليم|بوليصه/;
const OF_CASH = /pay|cod(?!e)|cash|remit|settle|collection|invoice|دفع|تحصيل|تحويل|سداد|تسويه|فاتوره/;
const DELIVERED_HEADER = /^((is)?delivered|تمتسليم|تمتوصيل)$/;
const RETURN_HEADER =
  /^((is|dateof)?(return|returned|rto|rts)(to(shipper|sender|origin))?(date|time|datetime|on|at|status|flag)?|(تاريخ|حاله)?(ارجاع|استرجاع|اعاده|مرتجع))$/;
const REMARK_HEADER = /^(remarks?|notes?|comments?|ملاحظات|ملاحظه)$/;
const YES = /^(yes|y|true|نعم)$/;
const NO = /^(no|n|false|0+|لا|notreturned|غيرمرتجع)$/;
const SETTLED = /^(collected|settled|transferred|completed|محول|تمتحويل|تمتتسويه)$/;

/** The columns that give a row's status. The first of these that a file has must be clear, and the others must not contradict it. */
const STATUS_COLUMNS = ['delivery', 'delivered', 'general', 'secondary', 'payment'] as const;

type ColumnKind = (typeof STATUS_COLUMNS)[number] | 'return' | 'remark';

interface Reading extends MatchedCell {
  kind: ColumnKind;
  meaning: StatusMeaning | undefined;
}

/** By its words and not from a list, since a status column that is overlooked has returned parcels counted as cash. */
function kindOf(header: string): ColumnKind | undefined {
  const normalized = normalizeLabel(header);
  if (RETURN_HEADER.test(normalized)) return 'return';
  if (DELIVERED_HEADER.test(normalized)) return 'delivered';
  if (REMARK_HEADER.test(normalized)) return 'remark';
  if (!STATUS.test(normalized) || TIME.test(normalized)) return undefined;
  if (OF_CASH.test(normalized)) return 'payment';
  if (SECONDARY.test(normalized)) return 'secondary';
  return OF_PARCEL.test(normalized) ? 'delivery' : 'general';
}

export const isStatusHeader = (header: string): boolean => kindOf(header) !== undefined;

/** Whether this column says where each parcel is. */
export const isDeliveryHeader = (header: string): boolean =>
  ['delivery', 'delivered', 'general'].includes(kindOf(header) ?? '');

const isBlank = ({ text }: MatchedCell): boolean => text === '' || NOTHING_YET.test(text);

function meaningIn(kind: ColumnKind, text: string): StatusMeaning | undefined {
  const normalized = normalizeLabel(text);
  const meaning = meaningOfStatus(text);
  // A date, or a 1, under "Delivered" or "Returned".
  const isYes = YES.test(normalized) || (/^\P{L}*\d|\d{4}/u.test(normalized) && !NO.test(normalized));
  switch (kind) {
    case 'delivered':
      return meaning ?? (isYes ? 'delivered' : NO.test(normalized) ? 'undelivered' : undefined);
    case 'return':
      return isYes || meaning === 'undelivered' ? 'undelivered' : undefined;
    case 'remark':
      return meaning === 'undelivered' ? meaning : undefined;
    case 'payment':
      return SETTLED.test(normalized) ? 'paid' : meaning;
    default:
      return meaning;
  }
}

const quote = ({ text, name }: Reading): string => `"${text}" in cell ${name}`;

const unclear = (reading: Reading): Error =>
  new Error(
    reading.text === ''
      ? `the status in cell ${reading.name} is blank. Write Delivered or Not delivered`
      : `${quote(reading)} does not say whether the parcel was delivered. Write Delivered or Not delivered`,
  );

/** False if the heading leaves it to the row's own cells. */
function isUndeliveredUnder(heading: Heading, delivered: Reading | undefined, hasStatus: boolean): boolean {
  const reported = `"${heading.text}" in ${heading.where}`;
  if (heading.meaning === 'undelivered') {
    if (!delivered) return true;
    throw new Error(
      `${quote(delivered)} and ${reported} disagree on whether the parcel was delivered. Correct one of them`,
    );
  }
  if (hasStatus) return false;
  throw new Error(
    heading.meaning === 'unpaid'
      ? `${reported} says that the carrier has not paid this amount. Take out the row`
      : `${reported} does not say whether the parcels under it were delivered. Put a heading over them: Delivered or Not delivered`,
  );
}

/** True in a file with no status or heading. Throws, naming the cell, if the row is unclear or contradicts itself. */
export function wasDelivered(cells: MatchedCell[], heading: Heading | undefined): boolean {
  const all = cells.flatMap((cell): Reading | [] => {
    const kind = kindOf(cell.header);
    return kind ? { ...cell, kind, meaning: meaningIn(kind, cell.text) } : [];
  });
  const [status] = STATUS_COLUMNS.flatMap((wanted) => all.filter(({ kind }) => kind === wanted));
  // Beside a status, a remark such as "Refused" may be about an earlier attempt.
  const readings = all.filter(({ kind }) => kind !== 'remark' || !status);
  for (const reading of readings) {
    const { kind, meaning, text, fault } = reading;
    if (fault) throw new Error(fault);
    const mustBeClear = reading === status || (kind === 'return' && !NO.test(normalizeLabel(text)));
    if (mustBeClear && !meaning && !isBlank(reading)) throw unclear(reading);
  }

  const saying = (wanted: StatusMeaning): Reading | undefined =>
    readings.find(({ meaning }) => meaning === wanted);
  const [delivered, undelivered, unpaid] = [saying('delivered'), saying('undelivered'), saying('unpaid')];
  if (delivered && undelivered)
    throw new Error(
      `${quote(delivered)} and ${quote(undelivered)} disagree on whether the parcel was delivered. Correct one of them`,
    );
  if (undelivered) return false;
  // "Delivered" in a row does not say that the cash has been paid over.
  const hasStatus = heading?.meaning === 'unpaid' ? saying('paid') !== undefined : status !== undefined;
  if (heading && isUndeliveredUnder(heading, delivered, hasStatus)) return false;
  if (status && (!status.meaning || (status.meaning === 'unpaid' && status.kind !== 'payment')))
    throw unclear(status);
  if (unpaid)
    throw new Error(`${quote(unpaid)} says that the carrier has not paid this amount. Take out the row`);
  return true;
}
