import { wordsOf } from '@sanad/tabular';
import { type DateOrder, parseTypedZone, readZone, withWesternDigits } from '@sanad/time';

const OFFSET = /\b(?:UTC|GMT)(?: ?[+−-] ?\d{1,2}(?::?\d\d)?)?|(?<![\p{L}\d])[+−-]\d\d:\d\d\b|\bZ\b/iu;
const IANA_NAME = /\b(?:Africa|America|Asia|Australia|Etc|Europe)\/[\w/+-]+/i;
const PLACES: [RegExp, string][] = [
  [
    /\b(?:KSA|Saudi(?: Arabia)?|Riyadh|Jeddah|Makkah|Mecca)\b|السعودي[ةه]|المملك[ةه]|الرياض|مك[ةه]( المكرم[ةه])?/i,
    'Asia/Riyadh',
  ],
  [/\b(?:UAE|Dubai)\b|الامارات|دبي/i, 'Asia/Dubai'],
  [/[غج]رينتش/, 'UTC'],
];

/** Each of these is the name of several zones. */
const ABBREVIATION = /\b(?:[A-Z]{1,2}[SD]T|[CEW]ET|EAT|[CEP]T)\b/;

const DATE_FORMAT = /\b(?:[dmy]{1,4}[/. -]){2}[dmy]{1,4}\b/i;
const CLOCK_FORMAT = /\bhh?:mm(?::ss)?\b|\b(?:12|24) ?h(?:rs?|ours?)?\b/i;
const FILLER = /^(in|local|time|zone|ب?توقيت|بالتوقيت|محلي)$/;

const NOTE_WITH_ZONE = /\btimes\b|\btimestamps\b|\btime ?zone\b|توقيت|المنطق[ةه] الزمني[ةه]/i;

/** Whether these words, after a time's header, give only its zone or its format. */
export function isTimeUnit(text: string): boolean {
  const known = [
    IANA_NAME,
    OFFSET,
    ...PLACES.map(([place]) => place),
    ABBREVIATION,
    DATE_FORMAT,
    CLOCK_FORMAT,
  ];
  const rest = known.reduce((left, form) => left.replace(form, ' '), withWesternDigits(text));
  return wordsOf(rest).every((word) => FILLER.test(word));
}

/** Undefined if the text names none. Throws at an abbreviation, unless a person has said which zone it is. */
export function zoneIn(text: string, given: string | undefined): string | undefined {
  const plain = withWesternDigits(text);
  const [written] = IANA_NAME.exec(plain) ?? OFFSET.exec(plain) ?? [];
  if (written !== undefined) return parseTypedZone(written.replaceAll(' ', '').replace('−', '-'));
  const [, zone] = PLACES.find(([place]) => place.test(plain)) ?? [];
  if (zone !== undefined) return readZone(zone) ?? undefined;
  const [abbreviation] = ABBREVIATION.exec(plain) ?? [];
  if (abbreviation === undefined || given !== undefined) return undefined;
  throw new Error(
    `"${abbreviation}" is not a time zone that can mean only one, in "${text}". Say which with --timezone, such as --timezone Asia/Riyadh`,
  );
}

/** From a note such as "All times are in UTC". */
export const zoneInNote = (text: string, given: string | undefined): string | undefined =>
  NOTE_WITH_ZONE.test(text) ? zoneIn(text, given) : undefined;

export function dateOrderIn(header: string): DateOrder | undefined {
  const first = DATE_FORMAT.exec(header)?.[0].charAt(0).toLowerCase();
  return first === 'd' ? 'dmy' : first === 'm' ? 'mdy' : undefined;
}
