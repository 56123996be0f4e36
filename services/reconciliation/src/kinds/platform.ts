import type { Kinds } from './kind';

/** What keeps Sanad from hearing of a store, or from handling what it has heard. */
export const PLATFORM: Kinds = {
  dead_letter: {
    title: { en: 'A message could not be handled, and is parked', ar: 'تعذّرت معالجة رسالة فأُوقفت' },
    fix: {
      en: 'Mend the cause, and then replay it. What waits behind it follows in order',
      ar: 'عالج السبب ثم أعد تشغيلها، فتتبعها الرسائل المنتظرة بالترتيب',
    },
    command: 'sanad dead-letters show {dead_letter}',
    remedy: {
      permission: 'operate',
      service: '{owner}',
      path: '/v1/services/{owner}/dead-letters/{dead_letter}/replay',
    },
  },
  records_missed: {
    title: {
      en: 'A service was down for longer than the bus keeps messages',
      ar: 'توقفت خدمة مدة أطول مما يحتفظ الناقل بالرسائل',
    },
    fix: {
      en: 'Run a backfill and a full reconciliation of each store, and accept this',
      ar: 'شغّل استيراد السجل ومطابقة كاملة لكل متجر، ثم اقبل الفرق',
    },
    command: 'sanad reconcile --full',
    permission: 'discrepancies.work',
  },
  service_unavailable: {
    title: { en: 'The {service} service is down or stalled', ar: 'خدمة {service} متوقفة أو متعثرة' },
    fix: {
      en: 'Get it running again. Its messages wait, and none is lost',
      ar: 'أعد تشغيلها. رسائلها تنتظر ولن يضيع منها شيء',
    },
    command: 'sanad status',
    permission: 'operate',
  },
  task_set_aside: {
    title: {
      en: 'A scheduled job keeps failing on this, and has set it aside',
      ar: 'تفشل مهمة مجدولة في معالجة هذا، فنحّته جانبًا',
    },
    fix: {
      en: 'Fix the cause that the detail names. Sanad tries again at least every 5 minutes, and all other work goes on',
      ar: 'عالج السبب المذكور في التفاصيل. يعيد سند المحاولة كل 5 دقائق على الأكثر، وبقية العمل مستمرة',
    },
    command: 'sanad status',
    permission: 'operate',
  },
  clock_wrong: {
    title: {
      en: "The {service} service's clock is or was wrong",
      ar: 'ساعة خدمة {service} غير صحيحة، أو كانت كذلك',
    },
    fix: {
      en: "Check the time synchronization of Sanad's and PostgreSQL's machines. Sanad corrects the times that it stored in the future, and this clears after a day",
      ar: 'تحقق من مزامنة الوقت في أجهزة سند وقاعدة البيانات. يصحح سند الأوقات التي خزّنها في المستقبل، ويزول هذا التنبيه بعد يوم',
    },
    command: 'sanad status',
    permission: 'operate',
  },
  key_rotating: {
    title: {
      en: 'The {service} service is moving to the new encryption key',
      ar: 'تنتقل خدمة {service} إلى مفتاح التشفير الجديد',
    },
    fix: {
      en: 'Keep the previous key until this has cleared by itself',
      ar: 'احتفظ بالمفتاح السابق إلى أن يزول هذا التنبيه من تلقاء نفسه',
    },
    command: 'sanad status',
    permission: 'operate',
  },
  store_access: {
    title: { en: 'Sanad has lost its access to the store', ar: 'فقد سند صلاحية الوصول إلى المتجر' },
    fix: { en: 'Have the merchant install the app again', ar: 'اطلب من التاجر تثبيت التطبيق من جديد' },
    command: 'sanad stores check {store_id}',
    permission: 'store.manage',
  },
  store_restored: {
    title: {
      en: 'Sanad was restored from a backup or its database failed over, and the store is paused',
      ar: 'استُعيد سند من نسخة احتياطية أو انتقلت قاعدة بياناته إلى خادم بديل، والمتجر متوقف مؤقتًا',
    },
    fix: {
      en: 'After a failover that lost nothing, the operator says so with "sanad recovery nothing-lost". Otherwise record the refunds that were made since the backup, ask the warehouses what they have shipped, and resume the writes',
      ar: 'إن لم يضع شيء عند الانتقال فليؤكد المشغّل ذلك بالأمر "sanad recovery nothing-lost". وإلا فسجّل المبالغ المستردة بعد أخذ النسخة، واسأل المستودعات عما شحنته، ثم استأنف التعديلات',
    },
    command: 'sanad stores set {store_id} --resume-writes',
    permission: 'store.manage',
  },
  restore_unconfirmed: {
    title: {
      en: 'A restore may have brought back revoked keys and erased details',
      ar: 'ربما أعادت الاستعادة مفاتيح ملغاة وبيانات ممحوّة',
    },
    fix: {
      en: 'Repeat each erasure and revocation that was made since the backup. Then confirm, and the keys and webhooks work again',
      ar: 'أعد كل محو وإلغاء تم بعد أخذ النسخة، ثم أكّد ذلك لتعود المفاتيح والإشعارات إلى العمل',
    },
    command: 'sanad recovery confirm {store_id}',
    permission: 'operate',
  },
  refresh_paused: {
    title: {
      en: "The store's token has not been refreshed since a restore",
      ar: 'تجديد رمز المتجر متوقف منذ الاستعادة',
    },
    fix: {
      en: 'Resume it, which is refused if the token may be spent. Then have the merchant install the app again',
      ar: 'استأنف التجديد، وسيُرفض ذلك إن احتُمل أن الرمز استُعمل، وعندها اطلب من التاجر تثبيت التطبيق من جديد',
    },
    command: 'sanad stores set {store_id} --resume-refresh',
    permission: 'store.manage',
  },
  missing_scope: {
    title: { en: 'The app lacks a scope in Salla', ar: 'ينقص التطبيقَ نطاقُ صلاحية في سلة' },
    fix: {
      en: 'Add the scope to the app, and have the merchant approve it',
      ar: 'أضف النطاق إلى التطبيق، واطلب من التاجر الموافقة عليه',
    },
    command: 'sanad stores check {store_id}',
    permission: 'store.manage',
  },
  store_silent: {
    title: { en: 'A busy store has stopped sending webhooks', ar: 'توقف متجر نشط عن إرسال الإشعارات' },
    fix: {
      en: 'Check its subscriptions. Sweeps find its orders meanwhile',
      ar: 'تحقق من اشتراكاته. وإلى ذلك الحين يجد المسح الدوري طلباته',
    },
    command: 'sanad stores check {store_id}',
    permission: 'store.manage',
  },
  history_incomplete: {
    title: {
      en: "Some of the store's days are not proven complete",
      ar: 'لم يثبت اكتمال طلبات بعض أيام المتجر',
    },
    fix: { en: 'Read those days again', ar: 'اقرأ تلك الأيام من جديد' },
    command: 'sanad backfill list',
  },
  webhook_failing: {
    title: { en: "A partner's endpoint is not taking its events", ar: 'نظام شريك لا يستلم أحداثه' },
    fix: {
      en: 'Get the endpoint working, and resume its webhook if that is paused. Its events wait, and follow in order',
      ar: 'أصلح عنوان الاستقبال، واستأنف الإرسال إليه إن كان متوقفًا. أحداثه تنتظر وستصل بالترتيب',
    },
    command: 'sanad webhooks deliveries {webhook} --state pending',
    permission: 'store.manage',
  },
  webhook_missed: {
    title: {
      en: "A partner's endpoint has missed events for good",
      ar: 'فاتت نظامًا شريكًا أحداثٌ لم تعد محفوظة',
    },
    fix: {
      en: "Have the partner read the store's orders and stock again, and accept this",
      ar: 'اطلب من الشريك قراءة طلبات المتجر ومخزونه من جديد، ثم اقبل هذا',
    },
  },
  slow_pass: {
    title: { en: "Salla's order list is being read too slowly", ar: 'قراءة قائمة طلبات سلة بطيئة' },
    fix: {
      en: 'Nothing is needed at once: Sanad shortens its passes. If it lasts, raise SANAD_BACKGROUND_SHARE',
      ar: 'لا يلزم شيء الآن، فسند يقصّر جولاته. وإن استمر فارفع SANAD_BACKGROUND_SHARE',
    },
  },
};
