import type { Amount, SallaPayment } from '@sanad/contracts';
import { InvalidMoney, parseAmount } from '@sanad/money';
import { withWesternDigits } from '@sanad/time';
import type { Payload } from './payload';
import { BLANK_PAYMENT } from './payments';
import { readStatus } from './stages';

/** "An amount has been refunded", as in `تم إرجاع مبلغ (35 ر.س)`. Staff write notes too, so it must open the note. */
const REFUND_NOTE = /^تم (?:[إا]رجاع|استرجاع|استرداد) (?:ال)?مبلغ/;

/** A comma is read only between thousands. */
const NOTE_AMOUNT = /^ ?\( ?(\d+|\d{1,3}(?:[,٬]\d{3})+)(?:[.٫](\d{1,3}))? ?([^\d).,٫٬][^)]*)\)/;

const RIYALS = /^(ر\.? ?س\.?|ريال( سعودي)?|﷼|\u20C1)$/;

const MAX_NOTE_LENGTH = 500;

function amountIn(text: string): Amount | null {
  const [, whole, fraction = '0', unit = ''] = NOTE_AMOUNT.exec(withWesternDigits(text)) ?? [];
  if (whole === undefined) return null;
  try {
    const currency = RIYALS.test(unit.trim()) ? 'SAR' : unit.trim().toUpperCase();
    const amount = parseAmount(`${whole.replace(/\D/g, '')}.${fraction}`, currency);
    return amount.minor > 0 && !amount.rounded ? amount : null;
  } catch (error) {
    if (error instanceof InvalidMoney) return null;
    throw error;
  }
}

const plainText = (note: Payload): string =>
  (note.text() ?? '')
    .slice(0, MAX_NOTE_LENGTH)
    .replace(/<[^>]*>|&nbsp;|\p{Cf}/gu, ' ')
    .replace(/\s+/g, ' ')
    .trim();

/**
 * What an order's history shows of its money: each refund, and the status from which it was cancelled.
 * The notes themselves are not kept, since they may name the customer.
 */
export function readHistory(orderId: string, rows: Payload[], seenAt: Date): SallaPayment[] {
  const entries = rows
    .map((row) => ({
      ...BLANK_PAYMENT,
      id: `${orderId} ${row.at('id').requiredId()}`,
      at: row.at('created_at').timeIfReadable(),
      seen_at: seenAt.toISOString(),
      note: plainText(row.at('note')),
      stage: readStatus(row.at('status'), row.at('customized')).stage,
    }))
    // Salla's example lists the newest first, which also orders the entries of one second.
    .reverse()
    .sort((a, b) => (a.at ?? '').localeCompare(b.at ?? ''));
  const lastActive =
    entries.at(-1)?.stage === 'canceled' ? entries.findLast(({ stage }) => stage !== 'canceled') : undefined;

  return entries.flatMap(({ note, stage, ...entry }) => [
    ...(REFUND_NOTE.test(note)
      ? [{ ...entry, kind: 'refund_note', amount: amountIn(note.replace(REFUND_NOTE, '')) }]
      : []),
    ...(stage && entry.id === lastActive?.id
      ? [{ ...entry, kind: 'status_before_cancel', status: stage }]
      : []),
  ]);
}
