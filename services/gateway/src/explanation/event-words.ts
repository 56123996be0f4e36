import type { Translations } from '@sanad/http';

type Phrases = Record<string, Translations | undefined>;

/** By the action in the order's audit trail. */
export const ACTIONS: Phrases = {
  'order.hold': { en: 'It was put on hold', ar: 'عُلّق الطلب' },
  'order.release': { en: 'A hold was released', ar: 'رُفع التعليق' },
  'order.fulfill': { en: 'It was chosen for the warehouse', ar: 'اختير للإرسال إلى المستودع' },
  'order.cancel': { en: 'Its cancellation was asked for', ar: 'طُلب إلغاؤه' },
  'order.change_address': { en: 'A new address was asked for', ar: 'طُلب تغيير عنوانه' },
  'order.reship': { en: 'Units were to be shipped again', ar: 'طُلبت إعادة شحن وحدات منه' },
  'order.resume': { en: 'It was resumed', ar: 'استُؤنف الطلب' },
  'order.missing': { en: 'Salla said that it has no such order', ar: 'قالت سلة إن الطلب غير موجود' },
  'order.shipping.address.updated': { en: 'Salla told of a new address', ar: 'أبلغت سلة بعنوان جديد' },
  'order.customer.updated': {
    en: "Salla told of a change to the customer's details",
    ar: 'أبلغت سلة بتغيير في بيانات العميل',
  },
  'order.deleted': { en: 'It was deleted in Salla', ar: 'حُذف في سلة' },
  'reship.withdraw': { en: 'A reship was withdrawn', ar: 'سُحبت إعادة الشحن' },
  'request.withdraw': { en: 'The request was withdrawn', ar: 'سُحب طلب التعديل' },
  'request.review': { en: 'A person said what became of the request', ar: 'سجّل موظف نتيجة طلب التعديل' },
  'cancel.confirmed': { en: 'Salla applied the cancellation', ar: 'طبّقت سلة الإلغاء' },
  'cancel.rejected': { en: 'Salla refused the cancellation', ar: 'رفضت سلة الإلغاء' },
  'cancel.exception': {
    en: 'Salla gave no clear answer to the cancellation',
    ar: 'لم ترد سلة على الإلغاء بوضوح',
  },
  'address_change.confirmed': { en: 'Salla took the new address', ar: 'قبلت سلة العنوان الجديد' },
  'address_change.rejected': { en: 'Salla refused the new address', ar: 'رفضت سلة العنوان الجديد' },
  'address_change.exception': {
    en: 'Salla gave no clear answer to the new address',
    ar: 'لم ترد سلة على العنوان الجديد بوضوح',
  },
  'fulfillment.accepted': { en: 'The warehouse accepted it', ar: 'قبله المستودع' },
  'fulfillment.picking': { en: 'The warehouse began to pick it', ar: 'بدأ المستودع تجهيزه' },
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
    en: 'Its missing units were sought at another location',
    ar: 'طُلبت وحداته الناقصة من موقع آخر',
  },
  'return.open': { en: 'A return was opened', ar: 'فُتح طلب إرجاع' },
  'return.approve': { en: 'The return was approved', ar: 'قُبل الإرجاع' },
  'return.reject': { en: 'The return was rejected', ar: 'رُفض الإرجاع' },
  'return.withdraw': { en: 'The return was withdrawn', ar: 'سُحب طلب الإرجاع' },
  'return.receive': { en: 'Returned goods arrived', ar: 'وصلت البضاعة المرتجعة' },
  'return.inspect': { en: 'The returned goods were inspected', ar: 'فُحصت البضاعة المرتجعة' },
  'return.settle': { en: 'The return was settled', ar: 'سُوّي الإرجاع' },
  'refund.asked': { en: 'A refund was asked for', ar: 'طُلب استرداد' },
  'refund.approved': { en: 'The refund was approved', ar: 'تمت الموافقة على الاسترداد' },
  'refund.withdrawn': { en: 'The refund was withdrawn', ar: 'سُحب طلب الاسترداد' },
  'refund.split': { en: 'The refund was split across its payments', ar: 'وُزّع الاسترداد على دفعات الطلب' },
  'cod.not_delivered': {
    en: "A carrier's statement listed it as not delivered",
    ar: 'ورد في كشف شركة الشحن أنه لم يُسلَّم',
  },
  'refund.rejected': { en: 'Salla refused the refund', ar: 'رفضت سلة الاسترداد' },
  'refund.preflight_failed': { en: 'The refund was not sent', ar: 'لم يُرسل الاسترداد' },
  'refund.exception': {
    en: 'Salla gave no clear answer to the refund',
    ar: 'لم ترد سلة على الاسترداد بوضوح',
  },
  'payment.reviewed': { en: 'A person said what became of a payment', ar: 'سجّل موظف نتيجة عملية دفع' },
  'payment.declined': { en: 'The provider declined a payment operation', ar: 'رفض مزوّد الدفع العملية' },
  'payment.failed': {
    en: 'The provider said that a payment operation did nothing',
    ar: 'قال مزوّد الدفع إن العملية لم تتم',
  },
  'reservation.released': { en: 'Its reserved stock was released', ar: 'حُرّر مخزونه المحجوز' },
  'reservation.expired': { en: 'Its reservation lapsed', ar: 'انتهت مدة حجزه' },
  'reservation.used': { en: 'Its reserved stock left the shelf', ar: 'خرج مخزونه المحجوز' },
  'reservation.refused': { en: 'Its stock could not be reserved', ar: 'تعذّر حجز مخزونه' },
  'relocation.started': { en: 'A move to another branch began', ar: 'بدأ نقله إلى فرع آخر' },
  'relocation.confirmed': {
    en: 'Reading Salla confirmed its move from {source} to {destination}',
    ar: 'أكدت قراءة سلة نقله من {source} إلى {destination}',
  },
  'relocation.rejected': {
    en: 'Salla refused its move to {destination}',
    ar: 'رفضت سلة نقله إلى {destination}',
  },
  'relocation.preflight_failed': {
    en: 'Its move to {destination} was not sent',
    ar: 'لم يُرسل نقله إلى {destination}',
  },
  'relocation.accepted_unverified': {
    en: 'Salla accepted its move to {destination}, and does not show it',
    ar: 'قبلت سلة نقله إلى {destination} ولا يظهر لديها',
  },
  'relocation.exception': {
    en: 'Salla gave no clear answer to its move to {destination}',
    ar: 'لم ترد سلة بوضوح على نقله إلى {destination}',
  },
  'relocation.reviewed': {
    en: 'A person said what became of its move to {destination}',
    ar: 'سجّل موظف نتيجة نقله إلى {destination}',
  },
  'relocation.compensated': { en: 'It was moved back to {source}', ar: 'أُعيد إلى {source}' },
  'contact.erased': { en: "Its customer's details were erased", ar: 'مُحيت بيانات العميل' },
  'retold.inventory': { en: 'Inventory was told of it again', ar: 'أُبلغ المخزون به من جديد' },
  'retold.shipments': { en: 'Its dispatches were told again', ar: 'أُبلغ عن خروج طروده من جديد' },
  'retold.subscribers': { en: 'It was published again', ar: 'نُشر من جديد' },
  'retold.clock': { en: 'Its overdue step was taken', ar: 'نُفّذت خطوته المتأخرة' },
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
  remittance: { en: 'The carrier paid over {amount}', ar: 'حوّلت شركة الشحن مبلغ {amount}' },
  reversal: { en: 'An entry of {amount} was reversed', ar: 'عُكس قيد بمبلغ {amount}' },
};

export const SCANS: Phrases = {
  ready: { en: 'Parcel {parcel} was ready', ar: 'أصبح الطرد {parcel} جاهزًا' },
  picked_up: { en: 'Parcel {parcel} was collected', ar: 'استُلم الطرد {parcel}' },
  in_transit: { en: 'Parcel {parcel} was on its way', ar: 'الطرد {parcel} في الطريق' },
  out_for_delivery: { en: 'Parcel {parcel} was out for delivery', ar: 'خرج الطرد {parcel} للتوصيل' },
  delivered: { en: 'Parcel {parcel} was delivered', ar: 'وُصّل الطرد {parcel}' },
  exception: { en: 'Parcel {parcel} could not be delivered', ar: 'تعذّر توصيل الطرد {parcel}' },
  returning: { en: 'Parcel {parcel} turned back', ar: 'الطرد {parcel} في طريق العودة' },
};

export const WRITES: Phrases = {
  observed_succeeded: { en: 'Salla has the {time} of parcel {parcel}', ar: 'سجّلت سلة {time} للطرد {parcel}' },
  accepted_unverified: {
    en: 'Salla accepted the {time} of parcel {parcel}, and does not show it',
    ar: 'قبلت سلة {time} للطرد {parcel} ولا يظهر لديها',
  },
  observed_failed: {
    en: 'Salla does not have the {time} of parcel {parcel}',
    ar: 'لم تسجّل سلة {time} للطرد {parcel}',
  },
  outcome_unknown: {
    en: 'The {time} of parcel {parcel} was sent to Salla, with no clear answer',
    ar: 'أُرسل {time} للطرد {parcel} إلى سلة دون رد واضح',
  },
};

export const HISTORY: Phrases = {
  opened: { en: 'Found: {title}', ar: 'اكتُشف: {title}' },
  reopened: { en: 'Found again: {title}', ar: 'اكتُشف من جديد: {title}' },
  closed: { en: 'No longer so: {title}', ar: 'زال: {title}' },
  fixed: { en: 'A fix was applied: {title}', ar: 'طُبّق إصلاح: {title}' },
  accepted: { en: 'Accepted as it is: {title}', ar: 'قُبل كما هو: {title}' },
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
  event: { en: 'news from {actor}', ar: 'خبر من {actor}' },
  policy: { en: "Sanad's own rules", ar: 'قواعد سند' },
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
  completed: { en: 'Its details became known', ar: 'اكتملت تفاصيله' },
  late: { en: 'Nothing changed: this was old news', ar: 'لم يتغير شيء: خبر قديم' },
  earlier: {
    en: "{count} earlier entries are left out. The order's audit trail has them",
    ar: 'لا تظهر {count} من القيود الأقدم، وهي في سجل تدقيق الطلب',
  },
  booked: { en: 'It was booked, as of version {version}', ar: 'قُيّد الطلب حتى الإصدار {version}' },
  moveBooked: { en: 'Its move was booked', ar: 'قُيّد نقله' },
  acknowledgement: { en: 'its acknowledgement', ar: 'إقرار منه' },
  held: {
    en: '{units} of item {item} reserved at {location}',
    ar: 'حُجز {units} من الصنف {item} في {location}',
  },
  released: {
    en: '{units} of item {item} released at {location}',
    ar: 'حُرّر {units} من الصنف {item} في {location}',
  },
  left: { en: '{units} of item {item} left {location}', ar: 'خرج {units} من الصنف {item} من {location}' },
  asked: { en: 'what the order asked', ar: 'بنود الطلب' },
  labelled: { en: 'Parcel {parcel} was created', ar: 'أُنشئت الشحنة {parcel}' },
  shipment: { en: "Salla's shipment", ar: 'شحنة سلة' },
  scan: { en: 'a scan or a report', ar: 'مسح أو تقرير' },
  doubted: { en: 'a scan or a report that does not count', ar: 'مسح أو تقرير غير معتمد' },
  uphold: { en: 'A scan of parcel {parcel} was upheld', ar: 'اعتُمد مسح للطرد {parcel}' },
  reject: { en: 'A scan of parcel {parcel} was rejected', ar: 'رُفض مسح للطرد {parcel}' },
  picked_up: { en: 'pickup time', ar: 'وقت الاستلام' },
  delivered: { en: 'delivery time', ar: 'وقت التوصيل' },
  write: { en: 'a write to Salla', ar: 'كتابة إلى سلة' },
  check: { en: 'a check by {owner}', ar: 'فحص من {owner}' },
} satisfies Record<string, Translations>;
