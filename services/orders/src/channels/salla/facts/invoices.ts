import type { Invoice, SallaPayment } from '@sanad/contracts';
import { toMoney } from '@sanad/money';
import { isCreditNote } from '@sanad/salla';

/** A credit note that names no invoice belongs to the order's only one, if it has just one. */
export function invoicesIn(payments: SallaPayment[]): Invoice[] | null {
  const documents = payments.filter(({ kind }) => kind === 'invoice');
  if (documents.length === 0) return null;
  const [sale, anotherSale] = documents.filter((document) => !isCreditNote(document));
  const onlySale = anotherSale ? null : (sale?.number ?? null);
  return documents.map((document) => {
    const { id, number, status, at, amount, tax, credited_invoice } = document;
    const isCredit = isCreditNote(document);
    return {
      id,
      number,
      type: status,
      issued_at: at,
      total: amount && toMoney(amount),
      tax: tax && toMoney(tax),
      kind: isCredit ? 'credit_note' : 'invoice',
      credited_invoice: isCredit ? (credited_invoice ?? onlySale) : null,
    };
  });
}
