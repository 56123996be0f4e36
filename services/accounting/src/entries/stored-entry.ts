import type { AccountingDocument, DocumentLine, JournalEntry, Money, Settlement } from '@sanad/contracts';
import { SAR } from '../documents/exchange';

export type BookEntry = AccountingDocument | Settlement;

export const isDocument = (entry: BookEntry): entry is AccountingDocument => 'lines' in entry;

export const currencyOf = (entry: BookEntry): string =>
  (isDocument(entry) ? entry.gross : entry.amount).currency;

/** A line without its field names and currencies is a third of the size, and an export spends most of its time on lines. */
type StoredLine = [
  kind: string,
  line_id: string | null,
  item: string | null,
  sku: string | null,
  name: string | null,
  quantity: string,
  vat_rate: string,
  vat_category: string,
  net: string,
  vat: string,
  gross: string,
  net_sar: string | null,
  vat_sar: string | null,
];

/** What became known of a document after it was posted. */
export interface Labels {
  salla_number: string | null;
  /** One for each line. */
  items: (string | null)[];
}

export interface StoredEntry {
  body: Settlement | (Omit<AccountingDocument, 'lines'> & { lines: StoredLine[] });
  labels: Labels | null;
  source: JournalEntry | null;
}

const storedLine = (line: DocumentLine): StoredLine => [
  line.kind,
  line.line_id,
  line.item,
  line.sku,
  line.name,
  line.quantity,
  line.vat_rate,
  line.vat_category,
  line.net.amount,
  line.vat.amount,
  line.gross.amount,
  line.net_sar?.amount ?? null,
  line.vat_sar?.amount ?? null,
];

const inSar = (amount: string | null): Money | null => (amount === null ? null : { amount, currency: SAR });

function lineIn(stored: StoredLine, currency: string, laterItem: string | null | undefined): DocumentLine {
  const [kind, line_id, item, sku, name, quantity, vat_rate, vat_category, net, vat, gross, netSar, vatSar] =
    stored;
  return {
    kind,
    line_id,
    item: laterItem === undefined ? item : laterItem,
    sku,
    name,
    quantity,
    vat_rate,
    vat_category,
    net: { amount: net, currency },
    vat: { amount: vat, currency },
    gross: { amount: gross, currency },
    net_sar: inSar(netSar),
    vat_sar: inSar(vatSar),
  };
}

export const storedBody = (entry: BookEntry): StoredEntry['body'] =>
  isDocument(entry) ? { ...entry, lines: entry.lines.map(storedLine) } : entry;

export function entryIn({ body, labels }: Pick<StoredEntry, 'body' | 'labels'>): BookEntry {
  if (!('lines' in body)) return body;
  const lines = body.lines.map((line, at) => lineIn(line, body.gross.currency, labels?.items[at]));
  return { ...body, salla_number: (labels ?? body).salla_number, lines };
}
