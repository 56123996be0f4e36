import type { Kinds } from './kind';

const DOCUMENTS = 'sanad books documents --order {order}';

/** What the accounting service finds when it matches Salla's tax documents to its own. */
export const BOOKS = {
  salla_invoice_missing: {
    title: { en: 'Salla has no tax invoice for a sale', ar: 'لا توجد في سلة فاتورة ضريبية لعملية بيع' },
    fix: {
      en: "Issue the invoice in Salla's dashboard. If another system issued it, accept the discrepancy",
      ar: 'أصدر الفاتورة من لوحة تحكم سلة. وإن كان نظام آخر قد أصدرها فاقبل الفرق',
    },
    command: DOCUMENTS,
  },
  salla_credit_note_missing: {
    title: {
      en: 'Salla has no credit note for a refund or a reduction',
      ar: 'لا يوجد في سلة إشعار دائن لمبلغ مسترد أو مخفَّض',
    },
    fix: {
      en: "Issue the credit note in Salla's dashboard. If another system issued it, accept the discrepancy",
      ar: 'أصدر الإشعار الدائن من لوحة تحكم سلة. وإن كان نظام آخر قد أصدره فاقبل الفرق',
    },
    command: DOCUMENTS,
  },
  salla_document_doubled: {
    title: { en: 'Salla has issued a tax document twice', ar: 'أصدرت سلة مستندًا ضريبيًا مرتين' },
    fix: {
      en: 'Sanad counts it once. Have the second one cancelled in Salla. If both credit notes are real, refund the second',
      ar: 'يحتسبه سند مرة واحدة. اطلب إلغاء المستند الثاني في سلة. وإن كان الإشعاران الدائنان صحيحين فردّ مبلغ الثاني',
    },
    command: DOCUMENTS,
  },
  salla_document_differs: {
    title: { en: "Salla's tax documents differ from the books", ar: 'مستندات سلة الضريبية تختلف عن الدفاتر' },
    fix: {
      en: "Compare Salla's documents with the order, and correct the wrong one in Salla's dashboard",
      ar: 'قارن مستندات سلة بالطلب، وصحّح الخطأ من لوحة تحكم سلة',
    },
    command: DOCUMENTS,
  },
} satisfies Kinds;
