import { normalizeLabel } from '@sanad/tabular';

/** `paid` and `unpaid` are about the cash, and say nothing of where the parcel is. */
export type StatusMeaning = 'delivered' | 'undelivered' | 'paid' | 'unpaid';

export const combine = (starts: string[], ends: string[]): string[] =>
  starts.flatMap((start) => ends.map((end) => `${start} ${end}`));

const TO_CUSTOMER = [
  '',
  'successfully',
  ...combine(['to'], ['customer', 'consignee', 'recipient', 'receiver']),
];
const TO_SENDER = combine(['to', 'to the'], ['shipper', 'sender', 'origin', 'merchant', 'seller', 'store']);
const TO_CUSTOMER_AR = ['', 'بنجاح', 'للعميل', 'للمستلم', 'للمرسل إليه', 'إلى العميل', 'إلى المستلم'];
const TO_SENDER_AR = [
  ...['للمرسل', 'للراسل', 'للشاحن', 'للمتجر', 'للتاجر', 'للمصدر'],
  ...combine(['إلى'], ['المرسل', 'الراسل', 'الشاحن', 'المتجر', 'التاجر', 'المصدر']),
];
const DELIVERED_AR = ['تم التسليم', 'تم التوصيل', 'تم تسليم الشحنة', 'تم توصيل الشحنة'];
const RETURNED_AR = [
  ...['مرتجع', 'مرتجعة', 'مرتجعات', 'مسترجع', 'مسترجعة', 'راجع', 'رجيع', 'معاد', 'معادة', 'أعيدت', 'إرجاع'],
  ...combine(['تم', 'تمت', 'قيد', 'جاري'], ['الإرجاع', 'الاسترجاع', 'الإعادة', 'إرجاع الشحنة']),
];

/** Whole phrases, never a word inside one: "delivered" is also in "Not delivered" and "Delivered to shipper". */
const PHRASES: Record<StatusMeaning, string[]> = {
  delivered: [
    ...combine(['delivered', 'shipment delivered', 'parcel delivered'], TO_CUSTOMER),
    ...['successfully delivered', 'delivery completed', 'proof of delivery', 'pod', 'collected by consignee'],
    ...combine(DELIVERED_AR, TO_CUSTOMER_AR),
    ...['مسلم', 'مسلمة', 'سلمت'],
    // SMSA's, DHL's and Aramex's codes.
    ...['DL', 'OK', 'SH234', 'SH534'],
  ],
  undelivered: [
    ...combine(['return', 'returned', 'returning', 'shipment returned'], ['', ...TO_SENDER]),
    ...combine(['delivered', 'delivered back'], TO_SENDER),
    ...combine(['rto', 'rts', 'return'], ['', 'delivered', 'completed', 'in progress', 'in transit']),
    ...['not delivered', 'undelivered', 'undeliverable', 'undelivered attempt', 'unable to deliver'],
    ...['failed', 'delivery failed', 'failed delivery', 'failed attempt', 'delivery attempted'],
    ...combine(['refused', 'rejected'], ['', 'by customer', 'by consignee']),
    ...['customer refused', 'cancelled', 'canceled', 'lost', 'lost or damaged'],
    ...['created', 'shipment created', 'picked up', 'in transit', 'out for delivery', 'delivering'],
    ...combine(RETURNED_AR, ['', ...TO_SENDER_AR]),
    ...combine(DELIVERED_AR, TO_SENDER_AR),
    ...combine(['لم يتم', 'تعذر', 'فشل', 'جاري', 'قيد'], ['التسليم', 'التوصيل']),
    ...['لم تسلم', 'لم يسلم', 'غير مسلم', 'غير مسلمة', 'مرفوض', 'مرفوضة', 'رفض الاستلام', 'في الطريق'],
    ...['ملغي', 'ملغاة', 'ملغية', 'تم الإلغاء', 'مفقود', 'مفقودة'],
    ...['PU', 'OD', 'AF', 'HOP', 'SH001', 'SH022', 'SH203', 'SH407', 'SH474', 'SH559'],
  ],
  paid: [
    ...['paid', 'remitted', 'cod paid', 'cod remitted', 'cod collected', 'cash collected'],
    ...['مدفوع', 'مدفوعة', 'محصل', 'محصلة', 'تم الدفع', 'تم السداد', 'تم التحصيل'],
  ],
  unpaid: [
    ...combine(['un', 'not'], ['paid', 'remitted', 'collected', 'settled', 'transferred']),
    ...['pending', 'pending payment', 'payment pending', 'awaiting payment', 'due', 'outstanding', 'on hold'],
    ...combine(['غير'], ['مدفوع', 'مدفوعة', 'محصل', 'محصلة', 'محول', 'مسدد']),
    ...combine(['لم يتم', 'بانتظار', 'قيد'], ['الدفع', 'السداد', 'التحصيل', 'التحويل']),
    ...['معلق', 'معلقة', 'قيد الانتظار'],
  ],
};

const MEANINGS = new Map(
  (Object.keys(PHRASES) as StatusMeaning[]).flatMap((meaning) =>
    PHRASES[meaning].map((phrase) => [normalizeLabel(phrase), meaning] as const),
  ),
);

/** Undefined unless the status can mean only one thing. It may add a reason, a translation or who signed. */
export function meaningOfStatus(status: string): StatusMeaning | undefined {
  const whole = MEANINGS.get(normalizeLabel(status));
  if (whole) return whole;
  const [first, ...rest] = status
    .replace(/\bsigned (for )?by\b.*/i, '')
    .split(/[-–—:,،/|(&]/)
    .map(normalizeLabel)
    .filter(Boolean)
    .map((part) => MEANINGS.get(part));
  // Any reason may follow "Returned", but what follows "Delivered" may be "to the wrong address".
  if (first === 'undelivered') return rest.includes('delivered') ? undefined : first;
  return rest.every((meaning) => meaning === first || meaning === 'paid') ? first : undefined;
}
