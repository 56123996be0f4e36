import type { PeriodReview, UnresolvedView, VatReport } from '@sanad/contracts/api';
import type { Day } from '@sanad/time';
import { moneyText } from './payments';

export type UnresolvedKind = UnresolvedView['kind'];

type Days = { from: Day; to: Day };

const UNRESOLVED_WORDS: Record<UnresolvedKind, (period: Days) => string> = {
  order_unread: ({ from, to }) =>
    `Orders whose VAT is not known yet, since their details are unread. Run "sanad backfill --from ${from} --to ${to} --details all"`,
  vat_unknown: () => 'Orders for which Salla gives no VAT. They are left out',
  refund_amount_unknown: () =>
    'Orders with a refund for which Salla gave no amount. Record each with "sanad refund --paid"',
  payment_set_aside: () =>
    'Orders with a payment or refund that is set aside, and left out. "sanad payments ORDER" says why',
  exchange_rate_unknown: () => 'Orders with no exchange rate. They have no figures in SAR',
  destination_unknown: () =>
    'Foreign-currency orders that name no country. They count as zero-rated, and not as exports',
  amounts_unexplained: () => "Orders with a large rounding line, since Salla's parts do not add up",
  customer_owed: () => 'Orders whose customer is owed money',
  salla_invoice_missing: () => 'Sales with no tax invoice in Salla',
  salla_credit_note_missing: () => 'Reductions with no credit note in Salla',
  salla_document_doubled: () => 'Orders for which Salla issued a document twice',
  salla_document_differs: () => "Orders whose documents in Salla differ from Sanad's",
};

export const unresolvedLines = (unresolved: PeriodReview['unresolved'], period: Days): string[] =>
  unresolved.length === 0
    ? []
    : [
        `Unresolved, as "sanad books unresolved --from ${period.from} --to ${period.to}" lists:`,
        ...unresolved.map(
          ({ kind, count }) => `  ${String(count).padStart(5)}  ${UNRESOLVED_WORDS[kind](period)}.`,
        ),
      ];

export const vatLines = ({ data }: VatReport): string[] =>
  data.map(
    ({ rate, sales, adjustments, vat }) =>
      `Sales of ${moneyText(sales.net)}, less credit notes of ${moneyText(adjustments.net)}, before VAT. VAT due: ${moneyText(vat)} (rate: ${rate}).`,
  );
