import { type AccountingDocument, type Order, salesChannelOf } from '@sanad/contracts';
import { formatMoney, minorOf, sumOf } from '@sanad/money';
import { balanceOf, ofType, repeatsAmong, type SallaDocument } from './salla-documents';

export const SALLA_MISMATCHES = [
  'salla_invoice_missing',
  'salla_credit_note_missing',
  'salla_document_doubled',
  'salla_document_differs',
] as const;

export const isSallaMismatch = (kind: string): kind is (typeof SALLA_MISMATCHES)[number] =>
  SALLA_MISMATCHES.some((mismatch) => mismatch === kind);

export interface SallaMismatch {
  kind: (typeof SALLA_MISMATCHES)[number];
  detail: string;
}

/** Salla issues an order's invoice when it is completed. */
const INVOICED_STATUSES = ['completed', 'shipped', 'delivering', 'delivered'];

/** The invoices less the credit notes. */
export const bookedBalance = (documents: AccountingDocument[], part: 'gross' | 'vat'): number =>
  sumOf(documents.map((document) => (document.type === 'invoice' ? 1 : -1) * minorOf(document[part])));

/**
 * Salla's number for each document, by id. Documents pair by their totals. Where Salla has one left over, such as an
 * invoice that was issued after an edit, it stands for all that have no pair.
 */
export function sallaNumbersOf(
  documents: AccountingDocument[],
  salla: SallaDocument[],
): Map<string, string | null> {
  const numbers = new Map<string, string | null>();
  for (const type of ['invoice', 'credit_note'] as const) {
    const [ours, theirs] = [
      ofType(documents, type).filter(({ reason }) => reason !== 'correction'),
      ofType(salla, type),
    ];
    // Newest first, since a correction may have replaced the earlier of two equal documents.
    const unpaired = ours.toReversed().filter(({ id, gross }) => {
      const at = theirs.findLastIndex((document) => document.gross === minorOf(gross));
      if (at >= 0) numbers.set(id, theirs.splice(at, 1)[0]?.number ?? null);
      return at < 0;
    });
    if (theirs.length === 1 && numbers.size < documents.length)
      for (const { id } of unpaired) numbers.set(id, theirs[0]?.number ?? null);
  }
  return numbers;
}

/** Salla may issue one document where Sanad has two, so it is their sums that must agree. */
export function mismatchWithSalla(
  order: Order,
  documents: AccountingDocument[],
  salla: SallaDocument[],
  isReturnedInSalla: boolean,
): SallaMismatch | null {
  if (!salesChannelOf(order).ownsOrder || !order.total || !order.charges) return null;
  const show = (minor: number): string => formatMoney(minor, order.total?.currency ?? '');
  const [gross, vat] = [bookedBalance(documents, 'gross'), bookedBalance(documents, 'vat')];
  const invoices = ofType(salla, 'invoice');
  if (invoices.length === 0) {
    const isDue =
      salla.length > 0 || (gross > 0 && INVOICED_STATUSES.includes(order.salla_status?.slug ?? ''));
    const detail = `Salla has no tax invoice for this sale of ${show(minorOf(order.total))}`;
    return isDue ? { kind: 'salla_invoice_missing', detail } : null;
  }
  const [sallaGross, sallaVat] = [balanceOf(salla, 'gross'), balanceOf(salla, 'vat')];
  const isVatEqual =
    salla.some((document) => document.vat === null) ||
    Math.abs(sallaVat - vat) < salla.length + documents.length;
  if (sallaGross === gross && isVatEqual) {
    const detail = `The order is marked as returned, but Salla's credit notes leave ${show(gross)} of it`;
    return isReturnedInSalla && gross > 0 ? { kind: 'salla_document_differs', detail } : null;
  }
  const figures = `Salla's documents come to ${show(sallaGross)} with VAT of ${show(sallaVat)}, and Sanad's to ${show(gross)} with VAT of ${show(vat)}`;
  const [repeat] = repeatsAmong(salla).filter(({ type }) =>
    type === 'invoice' ? sallaGross > gross : sallaGross < gross,
  );
  if (repeat) {
    const name = repeat.type === 'invoice' ? 'Invoice' : 'Credit note';
    return {
      kind: 'salla_document_doubled',
      detail: `${name} ${repeat.number ?? repeat.id} repeats an earlier one. ${figures}`,
    };
  }
  const isUncredited =
    sallaGross > gross &&
    balanceOf(invoices, 'gross') <= bookedBalance(ofType(documents, 'invoice'), 'gross');
  return isUncredited
    ? {
        kind: 'salla_credit_note_missing',
        detail: `Salla has no credit note for ${show(sallaGross - gross)}. ${figures}`,
      }
    : { kind: 'salla_document_differs', detail: figures };
}
