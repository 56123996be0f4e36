import type { Order } from '@sanad/contracts';
import { minorOf, sumOf } from '@sanad/money';
import type { Dated } from './calendar';
import { inOrderCurrency } from './exchange';

/** One of Salla's tax invoices or credit notes, in the order's currency. */
export interface SallaDocument extends Dated {
  id: string;
  type: 'invoice' | 'credit_note';
  number: string | null;
  /** Null if it cannot be read, or converted. */
  gross: number | null;
  vat: number | null;
}

/** A rate may be given with few decimals, so a converted figure this close to the order's is the order's. */
const CONVERSION_TOLERANCE = 0.01;

/** Oldest first. `undated` stands in for the time of one that has none. */
export function sallaDocumentsOf(
  { invoices, total, tax, exchange_rate }: Order,
  undated: Dated,
): SallaDocument[] {
  const currency = total?.currency ?? '';
  return (invoices ?? []).map((invoice) => {
    const gross = inOrderCurrency(invoice.total, currency, exchange_rate);
    const isConverted = gross !== null && invoice.total?.currency !== currency;
    const isWholeOrder = isConverted && Math.abs(gross / minorOf(total) - 1) <= CONVERSION_TOLERANCE;
    return {
      id: invoice.id,
      type: invoice.kind === 'credit_note' ? 'credit_note' : 'invoice',
      number: invoice.number,
      gross: isWholeOrder ? minorOf(total) : gross,
      vat: isWholeOrder ? minorOf(tax) : inOrderCurrency(invoice.tax, currency, exchange_rate),
      ...(invoice.issued_at === null ? undated : { at: invoice.issued_at, is_estimated: false }),
    };
  });
}

export const ofType = <T extends { type: string }>(documents: T[], type: SallaDocument['type']): T[] =>
  documents.filter((document) => document.type === type);

/** The invoices less the credit notes. */
export const balanceOf = (documents: SallaDocument[], part: 'gross' | 'vat'): number =>
  sumOf(documents.map((document) => (document.type === 'invoice' ? 1 : -1) * (document[part] ?? 0)));

/** Those with the type and total of an earlier one. */
export const repeatsAmong = (documents: SallaDocument[]): SallaDocument[] =>
  documents.filter(
    ({ type, gross }, at) =>
      documents.findIndex((other) => other.type === type && other.gross === gross) < at,
  );

export interface SallaBalance {
  gross: number;
  /** Null unless every document gives its VAT. */
  vat: number | null;
}

/**
 * The most that Salla's credit notes leave of the sale, or null if there is none. A credit note is left out if it
 * credits more than was invoiced, or repeats an earlier one with nothing else to show for it.
 * `sale` stands in for invoices that have not been read, and `otherwise` is the charge by all other evidence.
 */
export function balanceAfterCredits(
  documents: SallaDocument[],
  sale: number,
  otherwise: number,
): SallaBalance | null {
  const known = documents.filter(({ gross }) => gross !== null);
  const counted = ofType(known, 'invoice');
  const [invoices, repeats] = [counted.length, repeatsAmong(known)];
  let gross = invoices > 0 ? balanceOf(counted, 'gross') : sale;
  for (const note of ofType(known, 'credit_note')) {
    const left = gross - (note.gross ?? 0);
    const isInDoubt = repeats.includes(note) && invoices <= 1 && left < otherwise;
    if (left < 0 || isInDoubt) continue;
    counted.push(note);
    gross = left;
  }
  if (counted.length === invoices) return null;
  const hasVat = invoices > 0 && counted.every(({ vat }) => vat !== null);
  return { gross, vat: hasVat ? balanceOf(counted, 'vat') : null };
}
