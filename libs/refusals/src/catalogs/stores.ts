import { reasons } from '../catalog';

export const STORES_REFUSALS = {
  ...reasons(404, 'not_found', {
    webhook_not_found: { en: 'There is no webhook {id}', ar: 'لا يوجد الويب هوك {id}' },
    order_not_in_salla: { en: 'There is no order {id} in Salla', ar: 'لا يوجد الطلب {id} في سلة' },
  }),
  ...reasons(422, 'invalid_request', {
    webhook_url_invalid: {
      en: '{field} must be an https URL with no user or password',
      ar: 'يجب أن يكون الرابط بصيغة https، دون اسم مستخدم أو كلمة مرور',
    },
    replay_too_old: {
      en: '{field} must be a day or an RFC 3339 time within the last {days} days',
      ar: 'أدخل يومًا أو وقتًا خلال آخر {days} يومًا',
    },
    refresh_token_reused: {
      en: '{field} was given before, and must not be used twice',
      ar: 'أُدخل رمز التحديث هذا من قبل، ولا يجوز استخدامه مرتين',
    },
    refresh_token_needs_sole_holder: {
      en: '{field} needs sole_holder: true. It works once, and a second use forces the merchant to reinstall',
      ar: 'أكّد أن سند وحده يملك رمز التحديث. فهو يعمل مرة واحدة، واستخدامه مرة ثانية يُلزم التاجر بإعادة تثبيت التطبيق',
    },
    token_required: { en: '{field} or refresh_token must be given', ar: 'أدخل رمز الوصول أو رمز التحديث' },
    backfill_too_early: { en: '{field} must not be before {day}', ar: 'يجب ألا يكون هذا اليوم قبل {day}' },
    backfill_days_reversed: {
      en: '{field} ({from}) must not be after to ({to})',
      ar: 'يجب ألا يكون يوم البداية ({from}) بعد يوم النهاية ({to})',
    },
  }),
  ...reasons(409, 'store_erased', {
    store_erased: {
      en: 'Store {store} was erased. Lift that first, with "sanad stores erase --lift"',
      ar: 'مُسحت بيانات المتجر {store}. يجب أن يلغي المشغّل المسح أولًا',
    },
  }),
  ...reasons(409, 'store_exists', {
    store_exists: { en: 'Store {store} is already connected', ar: 'المتجر {store} مربوط من قبل' },
  }),
  ...reasons(409, 'location_exists', {
    location_exists: {
      en: 'Store {store} already has a location {id}',
      ar: 'لدى المتجر {store} موقع بالمعرّف {id} من قبل',
    },
  }),
  ...reasons(409, 'too_many_locations', {
    too_many_locations: {
      en: 'Store {store} has {most} locations',
      ar: 'لدى المتجر {store} {most} موقع، وهو الحد الأقصى',
    },
  }),
  ...reasons(409, 'no_webhook_url', {
    no_webhook_url: {
      en: 'Start Sanad with --public-url and SALLA_WEBHOOK_SECRET first',
      ar: 'يجب تشغيل سند مع ‎--public-url و SALLA_WEBHOOK_SECRET أولًا',
    },
  }),
  ...reasons(409, 'store_connected', {
    store_has_tokens: {
      en: 'Store {store} has working tokens, which these would throw away. If they no longer work, "sanad stores check" will find that out',
      ar: 'لدى المتجر {store} رموز تعمل، وهذه الرموز ستلغيها. إن توقفت عن العمل فسيكشف ذلك فحص الاتصال',
    },
  }),
  ...reasons(409, 'not_pending', {
    delivery_not_pending: {
      en: 'Delivery {position} is not pending',
      ar: 'التسليم {position} ليس قيد الانتظار',
    },
  }),
  ...reasons(409, 'too_many_webhooks', {
    too_many_webhooks: {
      en: 'Store {store} has {most} webhooks',
      ar: 'لدى المتجر {store} {most} ويب هوك، وهو الحد الأقصى',
    },
  }),
  ...reasons(409, 'ambiguous', {
    order_name_ambiguous: {
      en: '{name} names several orders. Ask for one by its id: {ids}',
      ar: '{name} يطابق عدة طلبات. اختر واحدًا بمعرّفه: {ids}',
    },
  }),
  ...reasons(409, 'stale_version', {
    recovery_changed: {
      en: 'The database last changed at {changed}, not at {given}. Check that change, and send its time',
      ar: 'آخر تغيّر لقاعدة البيانات كان في {changed}، لا في {given}. تحقق من ذلك التغيّر ثم أعد المحاولة',
    },
  }),
  ...reasons(409, 'data_lost', {
    data_lost: {
      en: 'Kafka holds records that the databases have forgotten, so something was lost. Resume each store as after a restore',
      ar: 'في Kafka سجلات ليست في قواعد البيانات، أي أن بيانات فُقدت. استأنف كل متجر كما بعد الاستعادة',
    },
  }),
  ...reasons(409, 'count_repeated', {
    count_file_repeated: {
      en: 'These rows were imported as count {count}, and stock has moved since. If they are a new count, give as_of: when it was made',
      ar: 'استُوردت هذه الصفوف في الجرد {count}، وتحرك المخزون بعده. إن كانت جردًا جديدًا فحدّد وقت إجرائه',
    },
  }),
};
