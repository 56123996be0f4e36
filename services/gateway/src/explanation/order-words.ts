import type { OrderStatus, PaymentState } from '@sanad/contracts';
import type { Translations } from '@sanad/http';

/** Each follows "the order". */
export const STATUSES: Record<OrderStatus, Translations> = {
  draft: { en: 'is only a draft', ar: 'ما زال مسودة' },
  awaiting_payment: { en: 'is awaiting payment', ar: 'بانتظار الدفع' },
  under_review: { en: 'is under review', ar: 'قيد المراجعة' },
  in_progress: { en: 'is being prepared', ar: 'قيد التجهيز' },
  ready_to_ship: { en: 'is ready to ship', ar: 'جاهز للشحن' },
  shipped: { en: 'has shipped', ar: 'تم شحنه' },
  delivered: { en: 'has been delivered', ar: 'تم توصيله' },
  returning: { en: 'is being returned', ar: 'قيد الإرجاع' },
  returned: { en: 'has been returned', ar: 'تم إرجاعه' },
  cancelled: { en: 'is cancelled', ar: 'ملغى' },
  pending_inventory: { en: 'has no stock reserved yet', ar: 'لم يُحجز مخزونه بعد' },
  on_hold: { en: 'is on hold', ar: 'معلّق' },
  unknown: { en: 'has a status that Sanad does not know', ar: 'في حالة لا يعرفها سند' },
};

export const PAYMENTS: Record<PaymentState | 'cod', Translations> = {
  pending: { en: 'is not paid', ar: 'لم يُدفع' },
  cod: { en: 'is to be paid on delivery', ar: 'يُدفع عند الاستلام' },
  authorized: { en: 'has its payment authorized', ar: 'مبلغه محجوز' },
  partially_captured: { en: 'is partly paid', ar: 'دُفع جزء من مبلغه' },
  captured: { en: 'is paid', ar: 'دُفع مبلغه' },
  partially_refunded: { en: 'is partly refunded', ar: 'استُرد جزء من مبلغه' },
  refunded: { en: 'is refunded', ar: 'استُرد مبلغه' },
  failed: { en: 'has a failed payment', ar: 'فشل دفعه' },
  voided: { en: 'has a voided payment', ar: 'أُلغي حجز مبلغه' },
  unknown: { en: 'has a payment in doubt', ar: 'حالة دفعه غير معروفة' },
};

export const SUMMARY: Record<
  'order' | 'and' | 'waits' | 'clear' | 'attention' | 'partial' | 'unread' | 'gap' | 'mend',
  Translations
> = {
  order: { en: 'Order {name} {status}', ar: 'الطلب {name} {status}' },
  and: { en: ' and ', ar: ' و' },
  waits: { en: 'it is waiting for {what}', ar: 'وهو بانتظار {what}' },
  clear: { en: 'nothing is pending', ar: 'ولا توجد إجراءات معلّقة' },
  attention: { en: 'it needs attention, because {why}', ar: 'ويحتاج إلى متابعة: {why}' },
  partial: { en: 'some of its details could not be loaded', ar: 'وتعذّر تحميل بعض تفاصيله' },
  unread: { en: 'The state of order {name} cannot be read now', ar: 'تتعذّر الآن قراءة حالة الطلب {name}' },
  gap: {
    en: 'The {service} service did not answer, so {facts} are missing here',
    ar: 'لم ترد خدمة {service}، فلا تظهر هنا {facts}',
  },
  mend: {
    en: 'Ask the operator to check Sanad, and reload this before you change the order',
    ar: 'اطلب من المشغّل فحص سند، وأعد تحميل البيانات قبل تعديل الطلب',
  },
};

export const FACTS_OF: Record<'orders' | 'inventory' | 'shipments' | 'reconciliation', Translations> = {
  orders: { en: 'its status, payments and history', ar: 'حالته ومدفوعاته وسجلّه' },
  inventory: { en: 'its stock movements and shortages', ar: 'حركات مخزونه ونواقصه' },
  shipments: { en: 'its parcels and their scans', ar: 'طروده وتحديثات تتبعها' },
  reconciliation: { en: 'its discrepancies', ar: 'فروقاته' },
};
