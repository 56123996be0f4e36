import { type TableShape, wordsOf } from '@sanad/tabular';
import { isAmountUnit } from './amount-unit';
import { isStatusHeader } from './statement-status';
import { WAYBILL_HEADERS } from './waybill-cells';

const withShortForms = (headers: string[]): string[] =>
  headers.flatMap((header) => [header, header.replace('amount', 'amt')]);

const COLLECTED = withShortForms([
  ...[
    'cod amount collected',
    'cod collected amount',
    'cod collected',
    'collected cod',
    'collected cod amount',
  ],
  ...['collected amount', 'amount collected', 'collected value', 'cash collected', 'collection amount'],
  ...['المبلغ المحصل', 'مبلغ التحصيل', 'قيمة التحصيل'],
]);

/** These may also hold a Yes or a date. */
const BARE_COLLECTED = ['collected', 'التحصيل', 'المحصل'];

const TO_COLLECT = withShortForms(['cod amount', 'cod value', 'مبلغ الدفع عند الاستلام']);
const BARE_TO_COLLECT = ['cod', 'cash on delivery', 'الدفع عند الاستلام'];

const HEADERS = {
  waybill: WAYBILL_HEADERS,
  amount: [...COLLECTED, ...BARE_COLLECTED, ...TO_COLLECT, ...BARE_TO_COLLECT, 'amount', 'amt', 'المبلغ'],
  // What is left after the carrier's fees, which would make every line look short.
  net: withShortForms([
    ...['net', 'net amount', 'net payable', 'remitted', 'remitted amount', 'paid amount'],
    ...['الصافي', 'صافي المبلغ', 'المبلغ الصافي', 'المبلغ المحول'],
  ]),
  currency: ['currency', 'cod currency', 'العملة'],
};

export type StatementColumn = keyof typeof HEADERS;

// These match one normalized word, which has no hamzas or "ال".
const OF_COLLECTING = /^(collected|collection|received|actual|محصله?|تحصيل|مستلمه?|فعليه?)$/;
const OF_MONEY = /^(amount|amt|cod|cash|value|total|مبلغ|قيمه|نقد)$/;
const NOT_THE_AMOUNT = /^(fees?|charges?|vat|net|date|time|status|by|to|رسوم|ضريبه|صافي|تاريخ|حاله|مطلوب)$/;

function resemblesCollected(header: string): boolean {
  const words = wordsOf(header);
  const has = (kind: RegExp): boolean => words.some((word) => kind.test(word));
  return has(OF_COLLECTING) && has(OF_MONEY) && !has(NOT_THE_AMOUNT);
}

export const STATEMENT_SHAPE: TableShape<StatementColumn> = {
  headers: HEADERS,
  needs: [['waybill'], ['amount', 'net']],
  ranked: ['waybill'],
  rules: {
    // The amount that was collected comes before the amount that was to be collected.
    amount: {
      preferred: [COLLECTED, BARE_COLLECTED, TO_COLLECT, BARE_TO_COLLECT],
      isUnit: isAmountUnit,
      resembles: resemblesCollected,
    },
    net: { takesFirst: true, isUnit: isAmountUnit },
  },
  matches: isStatusHeader,
  maxRows: 50_000,
  maxBytes: 32 * 1_048_576,
};
