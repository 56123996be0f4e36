import { AUDIT_FIELDS, type Kinds, resend } from './kind';

/** What this service finds by comparing the owners with each other. */
export const ACROSS_SERVICES = {
  reservation_differs: {
    title: { en: 'The reserved stock does not match the order', ar: 'المخزون المحجوز لا يطابق الطلب' },
    fix: {
      en: 'Resend the order to inventory. Only the difference is recorded',
      ar: 'أعد إرسال الطلب إلى المخزون، وسيُسجَّل الفرق فقط',
    },
    request: resend('inventory', 'stock.manage'),
  },
  shipped_differs: {
    title: {
      en: 'The stock ledger does not match what was shipped',
      ar: 'سجل المخزون لا يطابق الكمية المشحونة',
    },
    fix: {
      en: 'Resend the shipped quantities to inventory. Only the difference is recorded',
      ar: 'أعد إرسال الكميات المشحونة إلى المخزون، وسيُسجَّل الفرق فقط',
    },
    request: resend('inventory', 'stock.manage'),
  },
  reservation_orphaned: {
    title: { en: 'Stock is still reserved for a cancelled order', ar: 'ما زال هناك مخزون محجوز لطلب ملغى' },
    fix: {
      en: 'Release the reservation, so that its units can be sold',
      ar: 'حرّر الحجز لتعود وحداته متاحة للبيع',
    },
    request: {
      permission: 'stock.reserve',
      service: 'inventory',
      path: '/v1/stores/{store_id}/reservations/{reservation}/release',
      body: AUDIT_FIELDS,
    },
  },
  reservation_copy_behind: {
    title: { en: 'The order missed an update to its reservation', ar: 'لم يصل إلى الطلب آخر تحديث لحجزه' },
    fix: { en: 'Resend the reservation to the order', ar: 'أعد إرسال بيانات الحجز إلى الطلب' },
    request: {
      permission: 'discrepancies.work',
      service: 'inventory',
      path: '/internal/stores/{store_id}/reservations/{reservation}/republish',
      isAutomatic: true,
    },
  },
  shipment_copy_behind: {
    title: { en: 'The order missed an update to its shipment', ar: 'لم يصل إلى الطلب آخر تحديث لشحنته' },
    fix: { en: 'Resend the shipment to the order', ar: 'أعد إرسال بيانات الشحنة إلى الطلب' },
    request: {
      permission: 'discrepancies.work',
      service: 'shipments',
      path: '/internal/stores/{store_id}/shipments/{shipment}/republish',
      isAutomatic: true,
    },
  },
  shipped_excess: {
    title: { en: 'More units were shipped than were ordered', ar: 'الكمية المشحونة أكبر من المطلوبة' },
    fix: {
      en: 'Check for a duplicate parcel and recall it, or record the lost units and accept the discrepancy',
      ar: 'تحقق من وجود طرد مكرر واسترجعه، أو سجّل الكمية المفقودة ثم اقبل الفرق',
    },
    command: 'sanad shipments list --order {order}',
  },
  dispatch_unrecorded: {
    title: {
      en: 'A parcel left the warehouse, but its shipment shows no pickup',
      ar: 'خرج الطرد من المستودع ولم يُسجَّل استلامه في الشحنة',
    },
    fix: {
      en: 'Resend the dispatch. Sanad records the pickup, and sends it to Salla if that is switched on',
      ar: 'أعد إرسال بلاغ الخروج ليسجّل سند الاستلام، ويرسله إلى سلة إن كان ذلك مفعّلًا',
    },
    request: resend('shipments', 'shipments.review'),
  },
  pickup_undispatched: {
    title: {
      en: 'The carrier has a parcel that the warehouse has not marked shipped',
      ar: 'لدى شركة الشحن طرد لم يسجّل المستودع خروجه',
    },
    fix: {
      en: "Ask the warehouse to mark the parcel shipped. If it is still there, reject the carrier's scan",
      ar: 'اطلب من المستودع تسجيل خروج الطرد. وإن كان ما زال لديه فارفض بلاغ شركة الشحن',
    },
    command: 'sanad shipments show {ref}',
  },
  relocation_unacknowledged: {
    title: {
      en: "The system {system} has not confirmed the order's move to another branch",
      ar: 'لم يؤكد النظام {system} نقل الطلب إلى فرع آخر',
    },
    fix: {
      en: 'Check that {system} is running, then resend the move. It will not be recorded twice',
      ar: 'تأكد من أن {system} يعمل، ثم أعد إرسال النقل. لن يُسجَّل مرتين',
    },
    request: resend('subscribers', 'relocations.move', { relocation_id: '{relocation}' }),
  },
  order_unacknowledged: {
    title: {
      en: 'The system {system} has not confirmed the latest version of the order',
      ar: 'لم يؤكد النظام {system} استلام آخر تحديث للطلب',
    },
    fix: {
      en: 'Check that {system} is running, then resend the order',
      ar: 'تأكد من أن {system} يعمل، ثم أعد إرسال الطلب',
    },
    request: resend('subscribers', 'discrepancies.work'),
  },
} satisfies Kinds;
