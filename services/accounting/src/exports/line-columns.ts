import type { AccountingDocument, DocumentLine, Money } from '@sanad/contracts';
import type { Cell } from '@sanad/tabular';
import { SAR } from '../documents/exchange';
import { type Columns, yesOrNo } from './cells';

export interface LineRow {
  document: AccountingDocument;
  line: DocumentLine;
}

/** A credit note's figures are negative here, so that a column adds up to the period's. */
function signed({ type }: AccountingDocument, decimal: string): Cell {
  if (type === 'invoice' || Number(decimal) === 0) return { decimal };
  return { decimal: decimal.startsWith('-') ? decimal.slice(1) : `-${decimal}` };
}

function inSar(document: AccountingDocument, own: Money, converted: Money | null): Cell {
  const money = own.currency === SAR ? own : converted;
  return money && signed(document, money.amount);
}

export const LINE_COLUMNS: Columns<LineRow> = {
  Day: ({ document }) => document.date,
  Document: ({ document }) => document.id,
  Type: ({ document }) => document.type,
  Reason: ({ document }) => document.reason,
  'Salla number': ({ document }) => document.salla_number,
  'Order id': ({ document }) => document.order_id,
  'Order number': ({ document }) => document.order_reference,
  Kind: ({ line }) => line.kind,
  Item: ({ line }) => line.item,
  SKU: ({ line }) => line.sku,
  Name: ({ line }) => line.name,
  Quantity: ({ document, line }) => signed(document, line.quantity),
  'VAT rate': ({ line }) => line.vat_rate,
  Category: ({ line }) => line.vat_category,
  Currency: ({ line }) => line.net.currency,
  Net: ({ document, line }) => signed(document, line.net.amount),
  VAT: ({ document, line }) => signed(document, line.vat.amount),
  Gross: ({ document, line }) => signed(document, line.gross.amount),
  'Net in SAR': ({ document, line }) => inSar(document, line.net, line.net_sar),
  'VAT in SAR': ({ document, line }) => inSar(document, line.vat, line.vat_sar),
  'Original day': ({ document: { date, original_date } }) => (date === original_date ? null : original_date),
  'Day is estimated': ({ document }) => yesOrNo(document.is_date_estimated),
};
