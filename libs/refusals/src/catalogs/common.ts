import { reasons } from '../catalog';

export const COMMON_REFUSALS = {
  ...reasons(404, 'not_found', {
    dead_letter_not_found: { en: 'There is no dead letter {id}', ar: 'لا توجد الرسالة المتعثرة {id}' },
    order_not_found: {
      en: 'There is no order {order} in store {store}',
      ar: 'لا يوجد الطلب {order} في المتجر {store}',
    },
    store_not_found: { en: 'There is no store {store}', ar: 'لا يوجد المتجر {store}' },
  }),
  ...reasons(422, 'invalid_request', {
    time_in_future: { en: '{field} is in the future', ar: 'هذا الوقت في المستقبل' },
    time_not_real: { en: '{field} is not a real time', ar: 'هذا ليس وقتًا صحيحًا' },
    time_unreadable: {
      en: '{field} must be a day such as 2026-01-31, or an RFC 3339 time (in a URL, write + as %2B)',
      ar: 'أدخل يومًا مثل 2026-01-31، أو وقتًا بصيغة RFC 3339',
    },
    period_reversed: {
      en: '{field} must not be after to',
      ar: 'يجب ألا يكون تاريخ البداية بعد تاريخ النهاية',
    },
    field_read_only: { en: '{field} cannot be changed', ar: 'لا يمكن تغيير هذا الحقل' },
    field_not_one_of: { en: '{field} must be one of: {values}', ar: 'يجب أن تكون القيمة إحدى هذه: {values}' },
    field_not_text: {
      en: '{field} must be text of 1 to {most} characters, with no control characters',
      ar: 'يجب أن تكون القيمة نصًا من سطر واحد، طوله من 1 إلى {most} حرفًا',
    },
    field_not_in_range: {
      en: '{field} must be a whole number from {least} to {most}',
      ar: 'يجب أن تكون القيمة عددًا صحيحًا من {least} إلى {most}',
    },
    field_required: { en: '{field} must be given', ar: 'هذا الحقل مطلوب' },
    location_unknown: {
      en: "{field} is {location}, which is not one of the store's locations",
      ar: 'الموقع {location} ليس من مواقع المتجر',
    },
  }),
  ...reasons(403, 'forbidden', {
    key_not_bound: {
      en: "This key is not bound to {id}. Ask the store's admin for one that has {id} among its {binding}",
      ar: 'هذا المفتاح غير مرتبط بـ {id}. اطلب من مدير المتجر مفتاحًا يضمه ضمن {binding}',
    },
    location_not_allowed: {
      en: 'This key is not for location {location}, only for {allowed}',
      ar: 'هذا المفتاح ليس للموقع {location}، بل لـ {allowed} فقط',
    },
    permission_missing: {
      en: 'This key lacks the permission {permissions}',
      ar: 'هذا المفتاح لا يملك الصلاحية {permissions}',
    },
  }),
  ...reasons(403, 'not_a_test_store', {
    not_a_test_store: {
      en: 'Store {store} is not a test store, so a simulated {party} may not act on it. If it holds no real orders, run "sanad stores set {store} --test-store"',
      ar: 'المتجر {store} ليس متجر اختبار، فلا يُسمح لمحاكٍ ({party}) بالعمل عليه',
    },
  }),
  ...reasons(409, 'waiting', {
    dead_letter_waits: {
      en: 'This message waits behind {first}; replay or discard that one',
      ar: 'هذه الرسالة تنتظر الرسالة {first}. أعد تشغيل تلك أو تجاهلها أولًا',
    },
  }),
};
