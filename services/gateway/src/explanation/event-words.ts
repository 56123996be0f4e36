import type { Translations } from '@sanad/http';

type Phrases = Record<string, Translations | undefined>;

/** By the action in the order's audit trail. */
export const ACTIONS: Phrases = {
  'order.hold': { en: 'The order was put on hold', ar: 'عُلّق الطلب' },
  'order.release': { en: 'A hold was released', ar: 'رُفع التعليق' },
  'order.fulfill': { en: 'Fulfillment was requested', ar: 'طُلب تجهيز الطلب' },
  'order.cancel': { en: 'Cancellation was requested', ar: 'طُلب الإلغاء' },
  'order.change_address': { en: 'An address change was requested', ar: 'طُلب تغيير العنوان' },
  'order.reship': { en: 'A reshipment was requested', ar: 'طُلبت إعادة الشحن' },
  'order.resume': { en: 'The order was resumed', ar: 'استُؤنف الطلب' },
  'order.missing': { en: 'The order was not found in Salla', ar: 'لم يُعثر على الطلب في سلة' },
  'order.shipping.address.updated': { en: 'The address changed in Salla', ar: 'تغيّر العنوان في سلة' },
  'order.customer.updated': {
    en: "The customer's details changed in Salla",
    ar: 'تغيّرت بيانات العميل في سلة',
  },
  'order.deleted': { en: 'The order was deleted in Salla', ar: 'حُذف الطلب في سلة' },
  'reship.withdraw': { en: 'A reship was withdrawn', ar: 'سُحبت إعادة الشحن' },
  'request.withdraw': { en: 'The request was withdrawn', ar: 'سُحب طلب التعديل' },
  'request.review': { en: "The request's result was recorded by hand", ar: 'سجّل موظف نتيجة طلب التعديل' },
  'cancel.confirmed': { en: 'Salla applied the cancellation', ar: 'طبّقت سلة الإلغاء' },
  'cancel.rejected': { en: 'Salla refused the cancellation', ar: 'رفضت سلة الإلغاء' },
  'cancel.exception': { en: 'Salla did not confirm the cancellation', ar: 'لم تؤكد سلة الإلغاء' },
  'address_change.confirmed': { en: 'Salla accepted the new address', ar: 'قبلت سلة العنوان الجديد' },
  'address_change.rejected': { en: 'Salla refused the new address', ar: 'رفضت سلة العنوان الجديد' },
  'address_change.exception': {
    en: 'Salla did not confirm the new address',
    ar: 'لم تؤكد سلة العنوان الجديد',
  },
  'fulfillment.accepted': { en: 'The warehouse accepted it', ar: 'قبله المستودع' },
  'fulfillment.picking': { en: 'The warehouse started picking', ar: 'بدأ المستودع تجهيزه' },
  'fulfillment.short_picked': { en: 'The warehouse found units missing', ar: 'وجد المستودع نقصًا في وحداته' },
  'fulfillment.packed': { en: 'The warehouse reported a parcel packed', ar: 'أبلغ المستودع عن تغليف طرد' },
  'fulfillment.shipped': {
    en: 'The warehouse handed a parcel to the carrier',
    ar: 'سلّم المستودع طردًا إلى شركة الشحن',
  },
  'fulfillment.stopped': { en: 'The warehouse stopped work on it', ar: 'أوقف المستودع العمل عليه' },
  'fulfillment.accept_excess': { en: "The warehouse's excess was accepted", ar: 'قُبلت زيادة المستودع' },
  'fulfillment.dismiss_excess': { en: "The warehouse's excess was dismissed", ar: 'رُفضت زيادة المستودع' },
  'fulfillment.reallocated': {
    en: 'Another location was asked for the missing units',
    ar: 'طُلبت الكمية الناقصة من موقع آخر',
  },
  'return.open': { en: 'A return was opened', ar: 'فُتح طلب إرجاع' },
  'return.approve': { en: 'The return was approved', ar: 'قُبل الإرجاع' },
  'return.reject': { en: 'The return was rejected', ar: 'رُفض الإرجاع' },
  'return.withdraw': { en: 'The return was withdrawn', ar: 'سُحب طلب الإرجاع' },
  'return.receive': { en: 'Returned goods arrived', ar: 'وصلت البضاعة المرتجعة' },
  'return.inspect': { en: 'The returned goods were inspected', ar: 'فُحصت البضاعة المرتجعة' },
  'return.settle': { en: 'The return was settled', ar: 'سُوّي الإرجاع' },
  'refund.asked': { en: 'A refund was requested', ar: 'طُلب استرداد مبلغ' },
  'refund.approved': { en: 'The refund was approved', ar: 'تمت الموافقة على الاسترداد' },
  'refund.withdrawn': { en: 'The refund was withdrawn', ar: 'سُحب طلب الاسترداد' },
  'refund.split': { en: 'The refund was split across its payments', ar: 'وُزّع الاسترداد على دفعات الطلب' },
  'cod.not_delivered': {
    en: "A carrier's statement listed it as not delivered",
    ar: 'ورد في كشف شركة الشحن أنه لم يُسلَّم',
  },
  'refund.rejected': { en: 'Salla refused the refund', ar: 'رفضت سلة الاسترداد' },
  'refund.preflight_failed': { en: 'The refund was not sent', ar: 'لم يُرسل الاسترداد' },
  'refund.exception': { en: 'Salla did not confirm the refund', ar: 'لم تؤكد سلة الاسترداد' },
  'payment.reviewed': { en: "A payment's result was recorded by hand", ar: 'سجّل موظف نتيجة عملية دفع' },
  'payment.declined': { en: 'The provider declined a payment operation', ar: 'رفض مزوّد الدفع العملية' },
  'payment.failed': { en: 'A payment operation failed at the provider', ar: 'فشلت العملية لدى مزوّد الدفع' },
  'reservation.released': { en: 'The reserved stock was released', ar: 'أُلغي حجز المخزون' },
  'reservation.expired': { en: 'The reservation expired', ar: 'انتهت مدة الحجز' },
  'reservation.used': { en: 'The reserved stock left the shelf', ar: 'خرج المخزون المحجوز' },
  'reservation.refused': { en: 'Stock could not be reserved', ar: 'تعذّر حجز المخزون' },
  'relocation.started': { en: 'A move to another branch began', ar: 'بدأ نقله إلى فرع آخر' },
  'relocation.confirmed': {
    en: 'Salla confirmed the move from {source} to {destination}',
    ar: 'أكدت سلة النقل من {source} إلى {destination}',
  },
  'relocation.rejected': {
    en: 'Salla refused the move to {destination}',
    ar: 'رفضت سلة النقل إلى {destination}',
  },
  'relocation.preflight_failed': {
    en: 'The move to {destination} was not sent',
    ar: 'لم يُرسل طلب النقل إلى {destination}',
  },
  'relocation.accepted_unverified': {
    en: 'Salla accepted the move to {destination}, but does not show it',
    ar: 'قبلت سلة النقل إلى {destination} لكنه لا يظهر لديها',
  },
  'relocation.exception': {
    en: 'Salla did not confirm the move to {destination}',
    ar: 'لم تؤكد سلة النقل إلى {destination}',
  },
  'relocation.reviewed': {
    en: 'The result of the move to {destination} was recorded by hand',
    ar: 'سجّل موظف نتيجة النقل إلى {destination}',
  },
  'relocation.compensated': { en: 'It was moved back to {source}', ar: 'أُعيد إلى {source}' },
  'contact.erased': { en: "Its customer's details were erased", ar: 'مُحيت بيانات العميل' },
  'retold.inventory': { en: 'The order was resent to inventory', ar: 'أُعيد إرسال الطلب إلى المخزون' },
  'retold.shipments': { en: "The parcels' dispatches were resent", ar: 'أُعيد إرسال بلاغات خروج الطرود' },
  'retold.subscribers': {
    en: 'The order was resent to connected systems',
    ar: 'أُعيد إرسال الطلب إلى الأنظمة المرتبطة',
  },
  'retold.clock': { en: 'An overdue automatic step was run', ar: 'نُفّذت خطوة تلقائية متأخرة' },
};

/** The fields whose change is worth a line. */
export const FIELDS: Phrases = {
  lines: { en: 'lines', ar: 'بنوده' },
  total: { en: 'total', ar: 'إجماليه' },
  branch_id: { en: 'branch', ar: 'فرعه' },
  payment_method: { en: 'payment method', ar: 'طريقة دفعه' },
};

export const ENTRIES: Phrases = {
  authorization: { en: '{amount} was authorized', ar: 'حُجز مبلغ {amount}' },
  capture: { en: '{amount} was paid', ar: 'دُفع مبلغ {amount}' },
  void: { en: 'The authorization of {amount} was voided', ar: 'أُلغي حجز مبلغ {amount}' },
  refund: { en: '{amount} was refunded', ar: 'استُرد مبلغ {amount}' },
  remittance: { en: 'The carrier paid out {amount}', ar: 'حوّلت شركة الشحن مبلغ {amount}' },
  reversal: { en: 'An entry of {amount} was reversed', ar: 'عُكس قيد بمبلغ {amount}' },
};

export const SCANS: Phrases = {
  ready: { en: 'Parcel {parcel} was ready', ar: 'أصبح الطرد {parcel} جاهزًا' },
  picked_up: { en: 'Parcel {parcel} was collected', ar: 'استُلم الطرد {parcel}' },
  in_transit: { en: 'Parcel {parcel} was on its way', ar: 'الطرد {parcel} في الطريق' },
  out_for_delivery: { en: 'Parcel {parcel} was out for delivery', ar: 'خرج الطرد {parcel} للتوصيل' },
  delivered: { en: 'Parcel {parcel} was delivered', ar: 'وُصّل الطرد {parcel}' },
  exception: { en: 'Parcel {parcel} could not be delivered', ar: 'تعذّر توصيل الطرد {parcel}' },
  returning: { en: 'Parcel {parcel} was on its way back', ar: 'الطرد {parcel} في طريق العودة' },
};

export const WRITES: Phrases = {
  observed_succeeded: { en: 'Salla has the {time} of parcel {parcel}', ar: 'سجّلت سلة {time} للطرد {parcel}' },
  accepted_unverified: {
    en: 'Salla accepted the {time} of parcel {parcel}, but does not show it',
    ar: 'قبلت سلة {time} للطرد {parcel} لكنه لا يظهر لديها',
  },
  observed_failed: {
    en: 'Salla does not have the {time} of parcel {parcel}',
    ar: 'لم تسجّل سلة {time} للطرد {parcel}',
  },
  outcome_unknown: {
    en: 'Salla did not confirm the {time} of parcel {parcel}',
    ar: 'لم تؤكد سلة {time} للطرد {parcel}',
  },
};

export const HISTORY: Phrases = {
  opened: { en: 'Found: {title}', ar: 'اكتُشف: {title}' },
  reopened: { en: 'Found again: {title}', ar: 'اكتُشف من جديد: {title}' },
  closed: { en: 'Resolved: {title}', ar: 'حُلّ: {title}' },
  fixed: { en: 'A fix was applied: {title}', ar: 'طُبّق إصلاح: {title}' },
  accepted: { en: 'Accepted: {title}', ar: 'قُبل الفرق: {title}' },
  commented: { en: 'A comment on: {title}', ar: 'تعليق على: {title}' },
};

/** By the source in the order's audit trail. */
export const CAUSES: Phrases = {
  webhook: { en: 'webhook {action}', ar: 'إشعار {action}' },
  read: { en: 'Sanad read it from Salla', ar: 'قرأه سند من سلة' },
  list: { en: "Sanad found it in Salla's list", ar: 'وجده سند في قائمة سلة' },
  payments: { en: "Salla's transactions and invoices", ar: 'عمليات سلة وفواتيرها' },
  api: { en: 'a request', ar: 'طلب مباشر' },
  provider: { en: "the provider's report", ar: 'تقرير مزوّد الدفع' },
  warehouse: { en: "the warehouse's report", ar: 'تقرير المستودع' },
  event: { en: 'an update from {actor}', ar: 'تحديث من {actor}' },
  policy: { en: 'an automatic rule', ar: 'قاعدة تلقائية' },
  relocation: { en: 'a relocation', ar: 'عملية نقل' },
  refund: { en: 'a refund through Salla', ar: 'استرداد عبر سلة' },
  salla: { en: 'a change sent to Salla', ar: 'تعديل أُرسل إلى سلة' },
  statement: { en: "a carrier's statement", ar: 'كشف شركة الشحن' },
};

export const OTHER = {
  placed: { en: 'It was placed, for {amount}', ar: 'أُنشئ الطلب بمبلغ {amount}' },
  restored: { en: 'A reversed entry of {amount} was restored', ar: 'أُعيد قيد معكوس بمبلغ {amount}' },
  replaced: { en: '{entry} (this entry was later replaced)', ar: '{entry} (استُبدل هذا القيد لاحقًا)' },
  noAmount: { en: 'an unknown amount', ar: 'غير معروف' },
  checkout: { en: "the customer's order", ar: 'طلب العميل' },
  status: { en: 'The order {status}', ar: 'الطلب {status}' },
  changed: { en: 'Its {fields} changed', ar: 'تغيّر: {fields}' },
  completed: { en: "The order's details arrived", ar: 'اكتملت تفاصيل الطلب' },
  late: { en: 'Nothing changed: the update was out of date', ar: 'لم يتغير شيء لأن التحديث قديم' },
  earlier: {
    en: "{count} earlier entries are left out. The order's audit trail has them",
    ar: 'لا تظهر {count} من القيود الأقدم، وهي في سجل تدقيق الطلب',
  },
  booked: {
    en: 'Version {version} of the order was confirmed',
    ar: 'تأكد استلام الإصدار {version} من الطلب',
  },
  moveBooked: { en: "The order's move was confirmed", ar: 'تأكد تسجيل نقل الطلب' },
  acknowledgement: { en: 'its acknowledgement', ar: 'إقرار منه' },
  held: {
    en: '{units} of item {item} reserved at {location}',
    ar: 'حُجز {units} من الصنف {item} في {location}',
  },
  released: {
    en: '{units} of item {item} released at {location}',
    ar: 'أُلغي حجز {units} من الصنف {item} في {location}',
  },
  left: { en: '{units} of item {item} left {location}', ar: 'خرج {units} من الصنف {item} من {location}' },
  asked: { en: "the order's lines", ar: 'بنود الطلب' },
  labelled: { en: 'Parcel {parcel} was created', ar: 'أُنشئت الشحنة {parcel}' },
  shipment: { en: "Salla's shipment", ar: 'شحنة سلة' },
  scan: { en: 'a tracking update', ar: 'تحديث تتبع' },
  doubted: { en: 'a tracking update that is not counted', ar: 'تحديث تتبع غير معتمد' },
  uphold: { en: 'A scan of parcel {parcel} was upheld', ar: 'اعتُمد تحديث تتبع للطرد {parcel}' },
  reject: { en: 'A scan of parcel {parcel} was rejected', ar: 'رُفض تحديث تتبع للطرد {parcel}' },
  picked_up: { en: 'pickup time', ar: 'وقت الاستلام' },
  delivered: { en: 'delivery time', ar: 'وقت التوصيل' },
  write: { en: 'an update sent to Salla', ar: 'تحديث أُرسل إلى سلة' },
  check: { en: 'a check by {owner}', ar: 'فحص من {owner}' },
} satisfies Record<string, Translations>;
