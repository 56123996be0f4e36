import { type Kinds, SEND_TIME } from './kind';

/** What the shipments service finds. */
export const SHIPPING: Kinds = {
  custody_conflict: {
    title: {
      en: 'The witnesses of a shipment disagree on its time',
      ar: 'تختلف المصادر في وقت استلام الشحنة أو توصيلها',
    },
    fix: {
      en: 'Compare their times, and uphold the right one',
      ar: 'قارن أوقاتها واعتمد الصحيح منها',
    },
    command: 'sanad shipments show {shipment}',
  },
  delivery_unconfirmed: {
    title: {
      en: 'Salla shows a parcel as delivered, and it may have gone back to the store',
      ar: 'تعرض سلة الطرد على أنه وُصِّل، وقد يكون عاد إلى المتجر',
    },
    fix: {
      en: "Ask the carrier. If the customer has it, correct the shipment's delivery time. If it is back, receive its return and accept this",
      ar: 'اسأل شركة الشحن. إن استلمه العميل فصحّح وقت توصيل الشحنة، وإن عاد فاستلم المرتجع ثم اقبل الفرق',
    },
    command: 'sanad shipments show {shipment}',
  },
  observation_quarantined: {
    title: {
      en: 'A scan of a shipment cannot be trusted as it is',
      ar: 'لا يمكن الوثوق بأحد مسوح الشحنة كما ورد',
    },
    fix: {
      en: 'Look at it, and uphold or reject it',
      ar: 'راجعه ثم اعتمده أو ارفضه',
    },
    command: 'sanad shipments show {shipment}',
  },
  parcel_uncollected: {
    title: { en: 'A parcel is ready, and nobody has collected it', ar: 'طرد جاهز ولم يستلمه أحد' },
    fix: {
      en: 'Ask the carrier to collect it. If it has, record the pickup',
      ar: 'اطلب من شركة الشحن استلامه. وإن كانت قد استلمته فسجّل ذلك',
    },
    command: 'sanad shipments observe {shipment} picked_up TIME',
    permission: 'shipments.report',
  },
  pickup_unconfirmed: {
    title: {
      en: 'A parcel is said to be collected, and its carrier has not scanned it',
      ar: 'قيل إن الطرد استُلم، ولم تمسحه شركة الشحن',
    },
    fix: {
      en: 'Send the carrier the evidence, and ask for its scan. The parcel may be lost',
      ar: 'أرسل الأدلة إلى شركة الشحن واطلب مسحها، فقد يكون الطرد مفقودًا',
    },
    command: 'sanad shipments evidence {shipment} evidence.html',
  },
  status_went_back: {
    title: {
      en: 'Salla had a shipment as delivered, and no longer does',
      ar: 'كانت الشحنة موصَّلة في سلة ولم تعد كذلك',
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
      en: 'Send the time to Salla again, in place of any that it has',
      ar: 'أرسل الوقت إلى سلة من جديد بدلًا مما لديها',
    },
    remedy: SEND_TIME,
  },
  time_outcome_unknown: {
    title: {
      en: "Nobody knows whether Salla has a shipment's pickup or delivery time",
      ar: 'لا يُعرف هل سجّلت سلة وقت استلام الشحنة أو توصيلها',
    },
    fix: {
      en: 'Send it again. Sanad reads the shipment first, and sends nothing if the time is there',
      ar: 'أرسله من جديد. يقرأ سند الشحنة أولًا، ولا يرسل شيئًا إن كان الوقت مسجّلًا',
    },
    remedy: SEND_TIME,
  },
  time_stuck: {
    title: { en: "A shipment's time is held up on its way to Salla", ar: 'تعثّر وصول وقت الشحنة إلى سلة' },
    fix: { en: 'Mend what it waits for. It then goes by itself', ar: 'عالج ما ينتظره، وسيُرسل تلقائيًا' },
    command: 'sanad shipments show {shipment}',
  },
  label_unknown: {
    title: { en: 'Nobody knows whether Salla has issued a label', ar: 'لا يُعرف هل أصدرت سلة البوليصة' },
    fix: {
      en: 'Do not ask for another. Look at the order in Salla, and say what it shows',
      ar: 'لا تطلب بوليصة أخرى. راجع الطلب في سلة، وسجّل ما يظهر',
    },
  },
  label_not_voided: {
    title: {
      en: 'A label that is no longer wanted is still valid',
      ar: 'بوليصة لم تعد مطلوبة وما زالت سارية',
    },
    fix: { en: "Cancel it in Salla's dashboard", ar: 'ألغها من لوحة تحكم سلة' },
  },
  shipped_on_void_label: {
    title: { en: 'A parcel has left under a cancelled label', ar: 'خرج طرد ببوليصة ملغاة' },
    fix: { en: 'Tell the carrier now, so that it is not lost', ar: 'أبلغ شركة الشحن الآن كي لا يضيع' },
    command: 'sanad shipments list --order {order}',
  },
  labels_failing: {
    title: { en: 'Salla is failing to issue labels', ar: 'تفشل سلة في إصدار البوليصات' },
    fix: {
      en: 'Check Salla and the carrier. The requests wait, and go by themselves once one succeeds',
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
};
