import { type Kinds, SEND_TIME } from './kind';

/** What the shipments service finds. */
export const SHIPPING = {
  custody_conflict: {
    title: {
      en: "Reports disagree on a shipment's pickup or delivery time",
      ar: 'تختلف المصادر في وقت استلام الشحنة أو توصيلها',
    },
    fix: {
      en: 'Compare the reported times, and uphold the right one',
      ar: 'قارن الأوقات الواردة واعتمد الصحيح منها',
    },
    command: 'sanad shipments show {shipment}',
  },
  delivery_unconfirmed: {
    title: {
      en: 'Salla shows a parcel as delivered, but it may have been returned',
      ar: 'تُظهر سلة أن الطرد وصل، وقد يكون أُعيد إلى المتجر',
    },
    fix: {
      en: 'Ask the carrier. If it was delivered, correct the delivery time. If it came back, receive the return and accept the discrepancy',
      ar: 'اسأل شركة الشحن. إن استلمه العميل فصحّح وقت توصيل الشحنة، وإن عاد فاستلم المرتجع ثم اقبل الفرق',
    },
    command: 'sanad shipments show {shipment}',
  },
  observation_quarantined: {
    title: {
      en: 'A tracking update looks wrong, and needs review',
      ar: 'أحد تحديثات تتبع الشحنة يحتاج إلى مراجعة',
    },
    fix: { en: 'Review the update, and uphold or reject it', ar: 'راجع التحديث ثم اعتمده أو ارفضه' },
    command: 'sanad shipments show {shipment}',
  },
  parcel_uncollected: {
    title: {
      en: 'A parcel is ready, but the carrier has not collected it',
      ar: 'طرد جاهز لم تستلمه شركة الشحن',
    },
    fix: {
      en: 'Ask the carrier to collect it. If it has, record the pickup',
      ar: 'اطلب من شركة الشحن استلامه. وإن كانت قد استلمته فسجّل ذلك',
    },
    command: 'sanad shipments observe {shipment} picked_up TIME',
    permission: 'shipments.report',
  },
  pickup_unconfirmed: {
    title: {
      en: 'A parcel was reported collected, but the carrier has not scanned it',
      ar: 'سُجِّل تسليم الطرد لشركة الشحن ولم تؤكد استلامه',
    },
    fix: {
      en: 'Send the carrier the evidence, and ask for its scan. The parcel may be lost',
      ar: 'أرسل إثبات التسليم إلى شركة الشحن واطلب تأكيده، فقد يكون الطرد مفقودًا',
    },
    command: 'sanad shipments evidence {shipment} evidence.html',
  },
  status_went_back: {
    title: {
      en: 'Salla no longer shows a delivered shipment as delivered',
      ar: 'تغيّرت حالة شحنة في سلة بعد توصيلها',
    },
    fix: {
      en: "Check with the carrier, and set the status in Salla's dashboard",
      ar: 'تحقق من شركة الشحن، ثم صحّح الحالة في لوحة تحكم سلة',
    },
    command: 'sanad shipments show {shipment}',
  },
  time_not_written: {
    title: {
      en: "Salla does not have a shipment's pickup or delivery time",
      ar: 'وقت استلام الشحنة أو توصيلها غير مسجّل في سلة',
    },
    fix: {
      en: 'Resend the time to Salla. It replaces any time that Salla has',
      ar: 'أعد إرسال الوقت إلى سلة ليحلّ محل المسجّل لديها',
    },
    request: SEND_TIME,
  },
  time_outcome_unknown: {
    title: {
      en: "Salla has not confirmed a shipment's pickup or delivery time",
      ar: 'لم تؤكد سلة تسجيل وقت استلام الشحنة أو توصيلها',
    },
    fix: {
      en: 'Resend the time. Sanad checks first, and sends nothing if Salla already has it',
      ar: 'أعد إرسال الوقت. يتحقق سند أولًا، ولا يرسله إن كان مسجّلًا',
    },
    request: SEND_TIME,
  },
  time_stuck: {
    title: { en: "A shipment's time cannot be sent to Salla yet", ar: 'تأخر إرسال وقت الشحنة إلى سلة' },
    fix: {
      en: 'Fix the cause in the details. The time is then sent automatically',
      ar: 'عالج السبب المذكور في التفاصيل، وسيُرسل الوقت تلقائيًا',
    },
    command: 'sanad shipments show {shipment}',
  },
  label_unknown: {
    title: { en: 'Salla has not confirmed whether it issued a label', ar: 'لم تؤكد سلة إصدار البوليصة' },
    fix: {
      en: 'Do not request another. Check the order in Salla, and record the result',
      ar: 'لا تطلب بوليصة أخرى. راجع الطلب في سلة وسجّل النتيجة',
    },
  },
  label_not_voided: {
    title: {
      en: 'A label that is no longer needed could not be cancelled',
      ar: 'تعذّر إلغاء بوليصة لم تعد مطلوبة',
    },
    fix: { en: "Cancel the label in Salla's dashboard", ar: 'ألغِ البوليصة من لوحة تحكم سلة' },
  },
  shipped_on_void_label: {
    title: { en: 'A parcel shipped with a cancelled label', ar: 'شُحن طرد ببوليصة ملغاة' },
    fix: {
      en: 'Tell the carrier now, so that the parcel is not lost',
      ar: 'أبلغ شركة الشحن الآن كي لا يضيع الطرد',
    },
    command: 'sanad shipments list --order {order}',
  },
  labels_failing: {
    title: { en: 'Salla is failing to issue labels', ar: 'يتكرر فشل إصدار البوليصات في سلة' },
    fix: {
      en: 'Check Salla and the carrier. The queued requests are sent automatically once one succeeds',
      ar: 'تحقق من سلة وشركة الشحن. تنتظر الطلبات وتُرسل تلقائيًا متى نجح أحدها',
    },
  },
  carrier_call_unread: {
    title: {
      en: 'A webhook of the carrier {carrier} could not be read',
      ar: 'تعذّرت قراءة إشعار من شركة الشحن {carrier}',
    },
    fix: {
      en: "Correct the carrier's fields or codes. The webhook is then read again",
      ar: 'صحّح حقول شركة الشحن أو رموزها، فيُقرأ الإشعار من جديد',
    },
    command: 'sanad carriers list',
  },
} satisfies Kinds;
