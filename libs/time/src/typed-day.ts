import { addDays, type Day, isDay } from './day';

/** English, then Arabic as written in the Gulf and in the Levant, with hamzas dropped. */
const MONTHS = [
  ['january', 'يناير', 'كانون الثاني'],
  ['february', 'فبراير', 'شباط'],
  ['march', 'مارس', 'اذار'],
  ['april', 'ابريل', 'نيسان'],
  ['may', 'مايو', 'ايار'],
  ['june', 'يونيو', 'يونيه', 'حزيران'],
  ['july', 'يوليو', 'يوليه', 'تموز'],
  ['august', 'اغسطس', 'اب'],
  ['september', 'سبتمبر', 'ايلول'],
  ['october', 'اكتوبر', 'تشرين الاول'],
  ['november', 'نوفمبر', 'تشرين الثاني'],
  ['december', 'ديسمبر', 'كانون الاول'],
];

const DAYS_AGO = new Map([
  ['today', 0],
  ['اليوم', 0],
  ['yesterday', 1],
  ['امس', 1],
]);

/** Arabic-Indic and Persian digits become Western ones, and the marks that steer right-to-left text go. */
export function withWesternDigits(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\p{Cf}\p{Mn}ـ]/gu, '')
    .replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .trim();
}

const toDay = (year = '', month = '', day = ''): Day =>
  `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;

function monthNamed(name: string): string {
  const isIt = (known: string): boolean =>
    known === name || (/^[a-z]{3,}$/.test(name) && known.startsWith(name));
  return String(MONTHS.findIndex((names) => names.some(isIt)) + 1);
}

/** Every day that the numbers and the month's name could mean, real or not. Day first comes first. */
export function readingsOf(numbers: string[], monthName: string): Day[] {
  const [first, second, third] = numbers;
  const yearFirst = first?.length === 4;
  if (monthName) {
    const month = monthNamed(monthName);
    return numbers.length === 2
      ? [yearFirst ? toDay(first, month, second) : toDay(second, month, first)]
      : [];
  }
  if (numbers.length !== 3) return [];
  return yearFirst
    ? [toDay(first, second, third)]
    : [toDay(third, second, first), toDay(third, first, second)];
}

/** Reads a date as a person types it. Throws, naming the cause, unless it can mean exactly one day. */
export function parseTypedDay(typed: string, today: Day): Day {
  const refuse = (why: string): never => {
    throw new Error(`"${typed}" ${why}`);
  };
  const text = withWesternDigits(typed).toLowerCase();
  const daysAgo = DAYS_AGO.get(text);
  if (daysAgo !== undefined) return addDays(today, -daysAgo);

  const spaced = text.replace(/^(\d{4})(\d\d)(\d\d)$/, '$1 $2 $3').replace(/(?<=\d)(st|nd|rd|th|\s*م$)/g, '');
  const numbers = spaced.match(/\d+/g) ?? [];
  if (numbers.some((number) => /^1[34]\d\d$/.test(number)))
    refuse('looks like a Hijri date. Salla counts Gregorian days, such as 2026-01-31');
  const monthName = (spaced.match(/\p{L}+/gu) ?? []).filter((word) => word !== 'of').join(' ');
  if (numbers.length === (monthName ? 2 : 3) && numbers.every((number) => number.length <= 2))
    refuse('is ambiguous: write the year with four digits');

  const [day, other] = new Set(readingsOf(numbers, monthName).filter(isDay));
  if (day === undefined) return refuse('is not a day. Write one such as 2026-01-31 or 31 January 2026');
  return other === undefined
    ? day
    : refuse(`is ambiguous: it could be ${day} or ${other}. Write one of those`);
}
