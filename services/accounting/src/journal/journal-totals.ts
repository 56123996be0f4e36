import type { Day } from '@sanad/time';
import { type BookEntry, currencyOf } from '../entries/stored-entry';
import type { Account } from './accounts';
import { postingsOf } from './postings';

/** What one day's entries of one type and currency have posted to an account, in minor units. A debit is positive. */
export interface JournalTotal {
  date: Day;
  type: BookEntry['type'];
  currency: string;
  /** False for the entries that have no exchange rate. */
  is_converted: boolean;
  account: Account;
  /** Empty for an account that is not kept by rate. */
  vat_rate: string;
  minor: number;
  sar: number;
}

export function journalTotalsOf(entries: BookEntry[]): JournalTotal[] {
  const totals = new Map<string, JournalTotal>();
  for (const entry of entries) {
    const { date, type } = entry;
    const currency = currencyOf(entry);
    for (const { account, vat_rate, minor, sar } of postingsOf(entry)) {
      const identity = {
        date,
        type,
        currency,
        is_converted: sar !== null,
        account,
        vat_rate: vat_rate ?? '',
      };
      const key = Object.values(identity).join();
      const total = totals.get(key) ?? { ...identity, minor: 0, sar: 0 };
      totals.set(key, total);
      total.minor += minor;
      total.sar += sar ?? 0;
    }
  }
  return [...totals.values()];
}
