import { rowName, rowNameInSentence, type RowPlace } from '@sanad/sheets';
import type { DateOrder, TimeReadings } from '@sanad/time';

const FIRST = { dmy: 'day', mdy: 'month' };

/** How a workbook's date cell reads. */
const DATE_CELL = /^\d{4}-(\d\d)-(\d\d)/;

interface DateCell extends RowPlace {
  text: string;
}

/** One file has one order of day and month, and any date that can only be one way shows which. */
export class DateOrderEvidence {
  private readonly first: Partial<Record<DateOrder | 'either', DateCell>> = {};

  private swappableCell: DateCell | undefined;
  private hasUnswappableCell = false;

  constructor(private readonly given: DateOrder | undefined) {}

  add(place: RowPlace, text: string, { dmy, mdy }: TimeReadings): void {
    if (dmy === mdy) return;
    const shows = dmy && mdy ? 'either' : dmy ? 'dmy' : 'mdy';
    this.first[shows] ??= { ...place, text };
  }

  addFromWorkbook(place: RowPlace, text: string): void {
    const [, month, day] = DATE_CELL.exec(text) ?? [];
    if (Number(day) > 12) this.hasUnswappableCell = true;
    else if (day !== month) this.swappableCell ??= { ...place, text };
  }

  /** Good only if there is no `fault`. */
  get order(): DateOrder {
    return this.given ?? (this.first.mdy ? 'mdy' : 'dmy');
  }

  get fault(): string | undefined {
    const { given, first } = this;
    const { dmy, mdy, either } = first;
    // A spreadsheet in the wrong locale makes date cells of the dates that it can swap, and leaves the others as text.
    const [swapped, asText] = [this.swappableCell, dmy ?? mdy];
    if (swapped && asText && !this.hasUnswappableCell)
      return `${rowName(swapped)}: "${swapped.text}" may have had its day and month swapped by a spreadsheet, which left "${asText.text}" as text. Import the carrier's file as it came`;
    if (given) {
      const other = given === 'dmy' ? 'mdy' : 'dmy';
      const against = first[other];
      return (
        against &&
        `${rowName(against)}: "${against.text}" has its ${FIRST[other]} first, against --date-order ${given}`
      );
    }
    if (dmy && mdy)
      return `${rowName(dmy)}: "${dmy.text}" has its day first, and "${mdy.text}" in ${rowNameInSentence(mdy)} has its month first`;
    if (!either || dmy || mdy) return undefined;
    return `${rowName(either)}: "${either.text}" could have its day or its month first, and no row settles it. Add --date-order dmy or --date-order mdy`;
  }
}
