import type { Reply, UnresolvedView, VatReturnRow } from '@sanad/contracts/api';
import { t } from '../words/language';

export type Account = Exclude<keyof Reply<'GET /v1/stores/{store}/books/accounts'>, 'version'>;

export const CATEGORY_WORDS: Record<VatReturnRow['category'], string> = {
  standard: t('Standard-rated sales', 'المبيعات الخاضعة للنسبة الأساسية'),
  zero_rated: t('Zero-rated domestic sales', 'المبيعات المحلية الخاضعة للنسبة الصفرية'),
  export: t('Exports', 'الصادرات'),
};

export const DOCUMENT_WORDS: Record<string, string> = {
  invoice: t('Invoice', 'فاتورة'),
  credit_note: t('Credit note', 'إشعار دائن'),
};

export const REASON_WORDS: Record<string, string> = {
  sale: t('Sale', 'بيع'),
  edit: t('The order was edited', 'عُدِّل الطلب'),
  cancellation: t('Cancellation', 'إلغاء'),
  return: t('Return', 'إرجاع'),
  refund: t('Refund', 'استرداد'),
  salla_document: t("Salla's tax document", 'مستند ضريبي من سلة'),
  correction: t('Correction', 'تصحيح'),
};

export const UNRESOLVED_WORDS: Record<UnresolvedView['kind'], string> = {
  order_unread: t('Details not read from Salla, so not booked', 'لم تُقرأ تفاصيله من سلة فلم يُقيَّد'),
  vat_unknown: t('VAT unknown, so not booked', 'ضريبته غير معروفة فلم يُقيَّد'),
  refund_amount_unknown: t('A refund has no amount', 'استرداد بلا مبلغ'),
  payment_set_aside: t('A payment or refund is set aside', 'دفعة أو استرداد مستبعد'),
  exchange_rate_unknown: t('No exchange rate, so no figures in SAR', 'لا سعر صرف له فلا أرقام بالريال'),
  destination_unknown: t('No country, so not counted as an export', 'بلا دولة فلم يُحتسب من الصادرات'),
  amounts_unexplained: t('A large rounding line', 'فرق تقريب كبير'),
  customer_owed: t('The customer is owed money', 'للعميل مبلغ مستحق'),
  salla_invoice_missing: t('No tax invoice in Salla', 'لا فاتورة ضريبية في سلة'),
  salla_credit_note_missing: t('No credit note in Salla', 'لا إشعار دائن في سلة'),
  salla_document_doubled: t('Salla issued a document twice', 'أصدرت سلة مستندًا مرتين'),
  salla_document_differs: t("Salla's documents differ", 'مستندات سلة مختلفة'),
};

export const ACCOUNT_WORDS: Record<Account, string> = {
  bank: t('Bank and cash', 'البنك والنقدية'),
  payment_providers: t('Held by payment providers', 'أرصدة لدى مزودي الدفع'),
  carriers: t('Cash held by carriers', 'نقدية لدى شركات الشحن'),
  receivable: t('Accounts receivable', 'الذمم المدينة'),
  vat_payable: t('VAT payable', 'ضريبة القيمة المضافة المستحقة'),
  sales: t('Sales', 'المبيعات'),
  sales_returns: t('Sales returns and allowances', 'مردودات المبيعات ومسموحاتها'),
  shipping: t('Shipping income', 'إيرادات الشحن'),
  cod_fees: t('Cash-on-delivery fees', 'رسوم الدفع عند الاستلام'),
  rounding: t('Rounding differences', 'فروق التقريب'),
};

export const BEHIND_WORDS = t(
  'The books have not caught up with the orders, so recent changes are missing. Downloads and closing wait until they have.',
  'لم تستوفِ الدفاتر آخر تغييرات الطلبات بعد. وينتظر التنزيل والإقفال حتى تستوفيها.',
);

export const HISTORY_WORDS = t(
  'Orders from before the store was connected may be missing. Import these days, with all details, under Order history.',
  'قد تنقص طلبات سبقت ربط المتجر. استورد هذه الأيام بكل تفاصيلها من سجل الطلبات.',
);
