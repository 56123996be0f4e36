import type { AccountingDocument, Settlement } from '@sanad/contracts';
import { minorOf } from '@sanad/money';
import { SAR } from '../documents/exchange';
import { type BookEntry, isDocument } from '../entries/stored-entry';
import { isAdjustment } from '../vat/vat-totals';
import type { Account } from './accounts';

/** In minor units. A debit is positive, and a credit negative. */
export interface Posting {
  account: Account;
  vat_rate: string | null;
  minor: number;
  /** In halalas. Null if the entry has no exchange rate. */
  sar: number | null;
}

const INCOME_ACCOUNTS: Record<string, Account | undefined> = {
  shipping: 'shipping',
  cod_fee: 'cod_fees',
  rounding: 'rounding',
};

const PAID_BY_HAND = ['bank', 'cash', 'cod'];

function documentPostings(document: AccountingDocument): Posting[] {
  const { type, lines, gross, exchange_rate } = document;
  const sign = type === 'invoice' ? -1 : 1;
  const ofGoods = isAdjustment(document) ? 'sales_returns' : 'sales';
  const isSar = gross.currency === SAR;
  const hasSar = isSar || exchange_rate !== null;
  const receivable = { account: 'receivable' as const, vat_rate: null, minor: 0, sar: 0 };
  const [income, vat]: [(Posting & { sar: number })[], (Posting & { sar: number })[]] = [[], []];
  const post = (to: typeof income, account: Account, vat_rate: string, minor: number, sar: number): void => {
    let posting = to.find((other) => other.account === account && other.vat_rate === vat_rate);
    if (!posting) to.push((posting = { account, vat_rate, minor: 0, sar: 0 }));
    posting.minor += sign * minor;
    posting.sar += sign * sar;
    receivable.minor -= sign * minor;
    receivable.sar -= sign * sar;
  };
  for (const line of lines) {
    const [net, tax] = [minorOf(line.net), minorOf(line.vat)];
    post(
      income,
      INCOME_ACCOUNTS[line.kind] ?? ofGoods,
      line.vat_rate,
      net,
      isSar ? net : minorOf(line.net_sar),
    );
    post(vat, 'vat_payable', line.vat_rate, tax, isSar ? tax : minorOf(line.vat_sar));
  }
  const postings = [receivable, ...income, ...vat].filter(({ minor, sar }) => minor !== 0 || sar !== 0);
  return hasSar ? postings : postings.map((posting) => ({ ...posting, sar: null }));
}

/** Cash that is paid at the door is with the carrier until its payout. A cash order's refund is paid by hand. */
function accountsOf({ type, method }: Settlement): [debit: Account, credit: Account] {
  if (type === 'payout') return ['bank', 'carriers'];
  const holder = PAID_BY_HAND.includes(method ?? '') ? 'bank' : 'payment_providers';
  if (type === 'refund') return ['receivable', holder];
  return [method === 'cod' ? 'carriers' : holder, 'receivable'];
}

function settlementPostings(settlement: Settlement): Posting[] {
  const { amount, amount_sar } = settlement;
  const [debit, credit] = accountsOf(settlement);
  const minor = minorOf(amount);
  const sar = amount.currency === SAR ? minor : amount_sar && minorOf(amount_sar);
  return [
    { account: debit, vat_rate: null, minor, sar },
    { account: credit, vat_rate: null, minor: -minor, sar: sar && -sar },
  ];
}

/** An entry's debits and credits, which balance in its own currency and in SAR. */
export const postingsOf = (entry: BookEntry): Posting[] =>
  isDocument(entry) ? documentPostings(entry) : settlementPostings(entry);
