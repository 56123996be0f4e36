import type { Cell } from '@sanad/tabular';
import type { Day } from '@sanad/time';
import { SAR } from '../documents/exchange';
import { type BookEntry, currencyOf } from '../entries/stored-entry';
import { type AccountCodes, ACCOUNTS } from '../journal/accounts';
import type { JournalTotal } from '../journal/journal-totals';
import { type Posting, postingsOf } from '../journal/postings';
import { type Columns, minorFigure } from './cells';

/** The rows that have the same `entry` balance. */
export interface JournalRow {
  date: Day;
  entry: string;
  type: BookEntry['type'];
  order: string | null;
  currency: string;
  posting: Posting;
}

export function rowsOfEntry(entry: BookEntry): JournalRow[] {
  const { date, id, type, order_reference, order_id } = entry;
  const [order, currency] = [order_reference ?? order_id, currencyOf(entry)];
  return postingsOf(entry).map((posting) => ({ date, entry: id, type, order, currency, posting }));
}

export const rowOfTotal = ({
  date,
  type,
  currency,
  is_converted,
  account,
  vat_rate,
  minor,
  sar,
}: JournalTotal): JournalRow => ({
  date,
  entry: `${date}-${type}-${currency}${is_converted ? '' : '-unconverted'}`,
  type,
  order: null,
  currency,
  posting: { account, vat_rate: vat_rate || null, minor, sar: is_converted ? sar : null },
});

const ifPositive = (minor: number | null, currency: string): Cell =>
  minor !== null && minor > 0 ? minorFigure(minor, currency) : null;

export const journalColumns = (codesOn: (day: Day) => AccountCodes): Columns<JournalRow> => ({
  Day: ({ date }) => date,
  Entry: ({ entry }) => entry,
  Type: ({ type }) => type,
  'Order number': ({ order }) => order,
  Account: ({ date, posting }) => codesOn(date)[posting.account],
  'Account name': ({ posting }) => ACCOUNTS[posting.account][0],
  'VAT rate': ({ posting }) => posting.vat_rate,
  Currency: ({ currency }) => currency,
  Debit: ({ posting, currency }) => ifPositive(posting.minor, currency),
  Credit: ({ posting, currency }) => ifPositive(-posting.minor, currency),
  'Debit in SAR': ({ posting }) => ifPositive(posting.sar, SAR),
  'Credit in SAR': ({ posting }) => ifPositive(posting.sar && -posting.sar, SAR),
});
