import type { Kinds } from './kind';

/** Problems with a store's connection, and with Sanad itself. */
export const PLATFORM = {
  dead_letter: {
    title: { en: 'A message could not be processed, and is parked', ar: 'تعذّرت معالجة رسالة فأُوقفت مؤقتًا' },
    fix: {
      en: 'Fix the cause, then replay the message. The messages behind it follow in order',
      ar: 'عالج السبب ثم أعد معالجة الرسالة، وستتبعها الرسائل المنتظرة بالترتيب',
    },
    command: 'sanad dead-letters show {dead_letter}',
    request: {
      permission: 'operate',
      service: '{owner}',
      path: '/v1/services/{owner}/dead-letters/{dead_letter}/replay',
    },
  },
  records_missed: {
    title: {
      en: 'A service was down for so long that it missed messages',
      ar: 'توقفت خدمة مدة طويلة ففاتتها رسائل',
    },
    fix: {
      en: 'Run a backfill and a full reconciliation of each store, then accept the discrepancy',
      ar: 'استورد الطلبات السابقة وشغّل مطابقة كاملة لكل متجر، ثم اقبل الفرق',
    },
    command: 'sanad reconcile --full',
    permission: 'discrepancies.work',
  },
  service_unavailable: {
    title: { en: 'The {service} service is down or stalled', ar: 'خدمة {service} متوقفة أو متعثرة' },
    fix: {
      en: 'Restart the service. Its messages are queued, and none is lost',
      ar: 'أعد تشغيل الخدمة. رسائلها محفوظة ولن يضيع منها شيء',
    },
    command: 'sanad status',
    permission: 'operate',
  },
  task_set_aside: {
    title: { en: 'A scheduled task keeps failing, and has been postponed', ar: 'تكرر فشل مهمة مجدولة فأُجِّلت' },
    fix: {
      en: 'Fix the cause in the details. Sanad retries at least every 5 minutes, and other work continues',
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
    title: { en: 'The app lacks a scope in Salla', ar: 'تنقص التطبيق صلاحية في سلة' },
    fix: {
      en: 'Add the scope to the app, and have the merchant approve it',
      ar: 'أضف الصلاحية إلى التطبيق، واطلب من التاجر الموافقة عليها',
    },
    command: 'sanad stores check {store_id}',
    permission: 'store.manage',
  },
  store_silent: {
    title: { en: 'A busy store has stopped sending webhooks', ar: 'توقفت إشعارات سلة (Webhooks) لمتجر نشط' },
    fix: {
      en: "Check the store's webhook subscriptions. Until then, Sanad polls Salla for its orders",
      ar: 'تحقق من اشتراكات الإشعارات. وحتى ذلك الحين يجلب سند الطلبات من سلة دوريًا',
    },
    command: 'sanad stores check {store_id}',
    permission: 'store.manage',
  },
  history_incomplete: {
    title: { en: 'Orders may be missing for some days', ar: 'قد تكون طلبات بعض الأيام ناقصة' },
    fix: { en: 'Run a backfill for those days', ar: 'أعد استيراد طلبات تلك الأيام' },
    command: 'sanad backfill list',
  },
  webhook_failing: {
    title: { en: 'Webhooks to a partner are failing', ar: 'يتعذّر إرسال الإشعارات إلى نظام شريك' },
    fix: {
      en: 'Fix the endpoint, and resume the webhook if it is paused. Queued events are then sent in order',
      ar: 'أصلح عنوان الاستقبال، واستأنف الإرسال إليه إن كان متوقفًا. أحداثه تنتظر وستصل بالترتيب',
    },
    command: 'sanad webhooks deliveries {webhook} --state pending',
    permission: 'store.manage',
  },
  webhook_missed: {
    title: {
      en: 'A partner missed events that can no longer be resent',
      ar: 'فاتت نظامًا شريكًا أحداث لا يمكن إعادة إرسالها',
    },
    fix: {
      en: "Have the partner reload the store's orders and stock, then accept the discrepancy",
      ar: 'اطلب من الشريك إعادة تحميل طلبات المتجر ومخزونه، ثم اقبل الفرق',
    },
  },
  slow_pass: {
    title: { en: "Salla's order list is being read too slowly", ar: 'قراءة قائمة طلبات سلة بطيئة' },
    fix: {
      en: 'No action is needed yet: Sanad reads shorter periods. If it continues, raise SANAD_BACKGROUND_SHARE',
      ar: 'لا يلزم إجراء الآن، فسند يقرأ فترات أقصر. وإن استمر البطء فارفع SANAD_BACKGROUND_SHARE',
    },
  },
} satisfies Kinds;
