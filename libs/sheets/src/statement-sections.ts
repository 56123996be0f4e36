import { type Note, wordsOf } from '@sanad/tabular';
import { meaningOfStatus, type StatusMeaning } from './status-words';

/** What a heading says of the rows under it. */
export interface Heading {
  text: string;
  /** Such as "cell A4". */
  where: string;
  /** Undefined if it may mean that they were not delivered. */
  meaning: StatusMeaning | undefined;
}

/** Any text with one of these might be about parcels that bring no cash. */
export const MAY_BE_UNDELIVERED =
  /return|\b(rto|rts|lost|failed|exceptions?|on hold|pending|unpaid|in transit|sent back)\b|(un|not |non.?)deliver|out for delivery|refus|reject|cancel|damaged|مرتجع|رجاع|مسترجع|(?<!م)راجع|رجيع|معاد[ةه]|مرفوض|رفض|ملغ|مفقود|تالف|معلق|تعذر|لم (يتم|تسلم|يسلم)|غير (ال)?(مسلم|محصل|مدفوع)|لل(مرسل|راسل)(?! [اإ]ل)|to (the )?(shipper|sender|origin)/i;

const FEES_OR_BALANCE = /\b(fees?|charges?|vat)\b|رسوم|ضريب|\bbalance\b|رصيد/i;

/** A figure for fees or for a balance, such as "Return fees: 45.00", says nothing of the rows. */
export const mayNameUndelivered = (label: string): boolean =>
  MAY_BE_UNDELIVERED.test(label) && !FEES_OR_BALANCE.test(label);

/** The words of a heading that are not part of its status, as gists. */
const FILLER =
  /^(\d+|(shipment|parcel|order|item|package|waybill|awb|consignment)s?|list|of|section|status|cod|شحنات|طلبات|طرود|بوالص|قايمه|حاله|تي)$/;
const PLURALS: Partial<Record<string, string>> = { returns: 'return', deliveries: 'delivered' };
const PAGE = /^(page|صفح[ةه]|الصفح[ةه]) ?\p{Nd}|^\(?(continued|يتبع|تابع)/iu;

/** Undefined unless the text is a status and nothing more, such as "Returned shipments (3)". */
export function meaningOfHeading(text: string): StatusMeaning | undefined {
  const words = wordsOf(text).filter((word) => !FILLER.test(word));
  const meaning =
    meaningOfStatus(text) ?? meaningOfStatus(words.map((word) => PLURALS[word] ?? word).join(' '));
  // "Created" and "Picked up" are statuses of a row, but in a heading they label a date.
  return meaning === 'undelivered' && !MAY_BE_UNDELIVERED.test(text) ? undefined : meaning;
}

/** Follows a sheet's headings from top to bottom. */
export class Sections {
  private heading: Heading | undefined;
  private hasLines = false;

  constructor(sheet: string | null, titles: Note[]) {
    if (sheet !== null) this.start(sheet, "the sheet's name");
    for (const { text, name } of titles) {
      // With a figure, it is a summary such as "Returned: 2", which does not say which rows it means.
      const figures = text.replace(/\(.*\)/, '').match(/\p{Nd}/gu);
      if (!figures) this.start(text, `cell ${name}`);
      else if (mayNameUndelivered(text) && figures.some((digit) => !/[0٠]/.test(digit)))
        this.heading = { text, where: `cell ${name}`, meaning: undefined };
    }
  }

  /** For a row with no amount. */
  addNote({ text, name }: Note): void {
    if (text !== '' && !PAGE.test(text) && !this.start(text, `cell ${name}`)) this.addTotal({ text, name });
  }

  /** The rows after it may or may not belong to the section that it interrupts. */
  addTotal({ text, name }: Note): void {
    if (this.hasLines && this.heading?.meaning === 'undelivered')
      this.heading = {
        text: text.replace(/[\s\p{Nd}.,]+$/u, '') || text,
        where: `cell ${name}`,
        meaning: undefined,
      };
  }

  /** The heading over the next line, unless it leaves that line to remit its amount. */
  addLine(): Heading | undefined {
    this.hasLines = true;
    const meaning = this.heading?.meaning;
    return meaning === 'delivered' || meaning === 'paid' ? undefined : this.heading;
  }

  private start(text: string, where: string): boolean {
    const meaning = meaningOfHeading(text);
    if (meaning === undefined && !MAY_BE_UNDELIVERED.test(text)) return false;
    this.heading = { text, where, meaning };
    this.hasLines = false;
    return true;
  }
}
