import type { AccountingDocument, JournalEntry, Money, SettledAmount, Settlement } from '@sanad/contracts';
import { minorOf, negated, sumOf, toMoney } from '@sanad/money';
import { SAR, toHalalas } from './exchange';
import { countedMoney, type DatedEntry } from './order-facts';
import type { PostingContext } from './post-documents';

/** A settlement, with the journal entry that it books. */
export interface BookedSettlement {
  settlement: Settlement;
  entry: JournalEntry;
}

const TYPES: Partial<Record<JournalEntry['kind'], string>> = {
  capture: 'payment',
  refund: 'refund',
  remittance: 'payout',
};

const DOCUMENTS_SETTLED: Record<string, string | undefined> = { payment: 'invoice', refund: 'credit_note' };

/** Oldest document first, as far as each is still open. */
function allocate(
  type: string,
  amount: Money,
  documents: AccountingDocument[],
  all: BookedSettlement[],
): SettledAmount[] {
  const settled = all.flatMap(({ settlement }) => settlement.settles);
  let left = minorOf(amount);
  return documents.flatMap(({ id, type: documentType, reason, gross }) => {
    if (
      documentType !== DOCUMENTS_SETTLED[type] ||
      reason === 'correction' ||
      gross.currency !== amount.currency
    )
      return [];
    const open =
      minorOf(gross) - sumOf(settled.map((part) => (part.document_id === id ? minorOf(part.amount) : 0)));
    const minor = Math.min(left, open);
    if (minor <= 0) return [];
    left -= minor;
    return { document_id: id, amount: toMoney({ minor, currency: amount.currency }) };
  });
}

/** Reverses the settlements whose entries no longer count, and adds one for each entry that has none. */
export function postSettlements(
  { order, facts, calendar }: PostingContext,
  documents: AccountingDocument[],
  stored: BookedSettlement[],
): BookedSettlement[] {
  const all = [...stored];
  const nextId = ({ id }: JournalEntry): string => {
    const earlier = all.filter(({ entry }) => entry.id === id).length;
    return earlier === 0 ? id : `${id}-${earlier + 1}`;
  };
  const inSar = (amount: Money): Money | null =>
    order.exchange_rate === null
      ? null
      : toMoney({ minor: toHalalas(minorOf(amount), amount.currency, order.exchange_rate), currency: SAR });
  const books = ({ settlement, entry }: BookedSettlement, wanted: DatedEntry): boolean =>
    entry.id === wanted.entry.id && settlement.amount_sar?.amount === inSar(settlement.amount)?.amount;

  const money = countedMoney(facts);
  const reversed = new Set(stored.map(({ settlement }) => settlement.reverses));
  const standing = stored.filter(
    ({ settlement }) => settlement.reverses === null && !reversed.has(settlement.id),
  );
  for (const { settlement, entry } of standing.filter(
    (booked) => !money.some((wanted) => books(booked, wanted)),
  )) {
    const reversal = {
      ...settlement,
      id: nextId(entry),
      date: calendar.postingDay(settlement.date),
      amount: negated(settlement.amount),
      amount_sar: settlement.amount_sar && negated(settlement.amount_sar),
      reverses: settlement.id,
      settles: settlement.settles.map((part) => ({ ...part, amount: negated(part.amount) })),
    };
    all.push({ settlement: reversal, entry });
  }
  for (const wanted of money.filter((candidate) => !standing.some((booked) => books(booked, candidate)))) {
    const { entry } = wanted;
    const [type = '', amount] = [TYPES[entry.kind], entry.amount as Money];
    const settlement = {
      id: nextId(entry),
      type,
      order_id: order.id,
      order_reference: order.reference,
      ...calendar.datesOf(wanted),
      amount,
      amount_sar: inSar(amount),
      method: entry.method,
      reference: entry.reference,
      reverses: null,
      settles: allocate(type, amount, documents, all),
    };
    all.push({ settlement, entry });
  }
  return all.slice(stored.length);
}
