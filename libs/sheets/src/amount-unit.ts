import { wordsOf } from '@sanad/tabular';
import { code as currencyWithCode } from 'currency-codes';

/** What a statement's amounts are in, where a header or a note says so. */
export interface AmountUnit {
  currency: string;
  inHalalas: boolean;
}

// These match one normalized word, which has no hamzas or "ال".
const RIYALS = /^(sar|sr|riyals?|(بال)?ر[يی]ال(ات)?)$/;
const HALALAS = /^(halalah?s?|halalat|(بال)?هلل(ه|ات))$/;
const FILLER = /^(in|incl|inc|including|with|vat|saudi|سعودي|شامل|شامله|ضريبه)$/;

/** Each of these has several values, or is a multiple or a fraction that is easy to get wrong. */
const UNCLEAR =
  /^(000s?|k|thousands?|minor|fils|cents?|baisas?|piastres?|(dollar|dirham|dinar|euro|pound)s?|qatari|omani|yemeni|(بال)?(فلس|بيسه|قرش|دولار|درهم|دينار|يورو|جنيه|قطري|عماني|يمني|الاف|الف))$/;

const NOTE_WITH_UNIT = /(?:\b(?:amounts?|figures|values)\b.*?\bin\b|\bcurrency\b|المبالغ|العمل[ةه])(.*)/i;

/** The zeros of a figure such as 12,000 are taken out, since alone they mean thousands. */
const unitWordsOf = (text: string): string[] =>
  wordsOf(
    text
      .replace(/\p{Nd}[,.٬ ]000\b/gu, '0')
      .replace(/(?<!\p{L})ر\.? ?س(?!\p{L})|\bS\.R\b|[﷼⃁]/giu, ' SAR ')
      .replace(/\p{Sc}/gu, ' dollar '),
  );

/** "All" is a word more often than it is the Albanian lek. */
const isCode = (word: string): boolean => word !== 'all' && currencyWithCode(word) !== undefined;

/** Whether these words say nothing but a unit. */
export function isAmountUnit(text: string): boolean {
  const words = unitWordsOf(text);
  return (
    words.length > 0 &&
    words.every((word) => isCode(word) || [RIYALS, HALALAS, FILLER, UNCLEAR].some((kind) => kind.test(word)))
  );
}

/** Undefined if the text names none. Throws if it names one that is not clear. */
export function unitIn(text: string): AmountUnit | undefined {
  const words = unitWordsOf(text);
  const [currency, another] = new Set(
    words.flatMap((word) =>
      RIYALS.test(word) || HALALAS.test(word) ? 'SAR' : isCode(word) ? word.toUpperCase() : [],
    ),
  );
  if (another !== undefined || words.some((word) => UNCLEAR.test(word)))
    throw new Error(
      `"${text.trim()}" is in a unit that Sanad does not convert. Give the amounts in a currency, by its code, such as SAR`,
    );
  return currency === undefined
    ? undefined
    : { currency, inHalalas: words.some((word) => HALALAS.test(word)) };
}

/** From a note such as "All amounts are in USD", or a second line of the header such as "(SAR)". */
export function unitInNote(text: string): AmountUnit | undefined {
  if (
    /\p{Nd}/u.test(text.replace(/000s?\b/, '')) &&
    !/\bcurrency\b|\bamounts\b|المبالغ|العمل[ةه]/i.test(text)
  )
    return undefined;
  return unitIn(NOTE_WITH_UNIT.exec(text)?.[1] ?? (isAmountUnit(text) ? text : ''));
}

export const sameUnit = (a: AmountUnit, b: AmountUnit): boolean =>
  a.currency === b.currency && a.inHalalas === b.inHalalas;
