import { t } from '../words/language';

const WORDS: Partial<Record<string, [string, string]>> = {
  item: ['Item id', 'معرّف الصنف'],
  sku: ['SKU', 'رمز المنتج'],
  name: ['Name', 'الاسم'],
  location: ['Branch', 'الفرع'],
  quantity: ['Counted quantity', 'الكمية المعدودة'],
  unit: ['Unit', 'الوحدة'],
  exported: ['Quantity at the export', 'الكمية عند التصدير'],
  waybill: ['Waybill', 'رقم البوليصة'],
  amount: ['Collected amount', 'المبلغ المحصَّل'],
  currency: ['Currency', 'العملة'],
  status: ['Status', 'الحالة'],
};

/** For a column as the API names it. */
export function columnWord(column: string): string {
  const words = WORDS[column];
  return words ? t(...words) : column;
}
