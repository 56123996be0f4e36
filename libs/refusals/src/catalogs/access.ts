import { reasons } from '../catalog';

export const ACCESS_REFUSALS = {
  ...reasons(403, 'forbidden', {
    link_needs_key: {
      en: 'A session cannot make a sign-in link, since it could then be extended for ever. Send the key itself',
      ar: 'لا يمكن إنشاء رابط دخول من جلسة. استخدم المفتاح نفسه',
    },
    no_longer_admin: {
      en: "This key's holder is no longer one of the store's admins",
      ar: 'لم يعد صاحب هذا المفتاح من مديري المتجر',
    },
  }),
  ...reasons(409, 'last_admin', {
    last_admin: {
      en: 'The store would have no admin who can sign in, so nothing was changed. Give another admin a key first',
      ar: 'لن يبقى للمتجر مدير يستطيع الدخول، فلم يتغير شيء. ادعُ مديرًا آخر أولًا',
    },
  }),
  ...reasons(404, 'not_found', {
    user_not_found: { en: 'There is no user {id}', ar: 'لا يوجد المستخدم {id}' },
    key_not_found: { en: 'There is no key {id}', ar: 'لا يوجد المفتاح {id}' },
  }),
  ...reasons(409, 'user_removed', {
    user_removed: { en: '{name} has been removed', ar: 'أُزيل المستخدم {name}' },
  }),
  ...reasons(409, 'name_taken', {
    name_taken: { en: 'The store has a {kind} called {name}', ar: 'الاسم {name} مستخدم في المتجر من قبل' },
  }),
  ...reasons(422, 'invalid_request', {
    key_needs_role: { en: "{field} must be given for a program's key", ar: 'اختر دورًا لمفتاح البرنامج' },
    key_needs_holder: { en: '{field} or user_id must be given', ar: 'أدخل اسمًا، أو اختر مستخدمًا' },
    user_key_has_no_grant: {
      en: "{field} must be left out, since a user's key has the user's",
      ar: 'مفتاح المستخدم يأخذ هذه القيمة من المستخدم، فاترك الحقل فارغًا',
    },
    grant_not_for_role: {
      en: '{field} must be left out, since the role {role} {why}',
      ar: 'هذا الحقل لا يناسب الدور {role}، فاتركه فارغًا',
    },
    grant_location_unknown: {
      en: "{field} has {location}, and the store's are: {known}",
      ar: 'الموقع {location} ليس من مواقع المتجر، وهي: {known}',
    },
    locations_only_for_warehouse: {
      en: '{field} can limit only the role warehouse',
      ar: 'تحديد المواقع لدور المستودع فقط',
    },
    warehouse_needs_locations: { en: '{field} must be given for a warehouse', ar: 'حدّد مواقع لدور المستودع' },
  }),
  ...reasons(410, 'invitation_ended', {
    invitation_ended: {
      en: "This invitation has been used or withdrawn, or has expired. If you did not use it, tell the store's admin",
      ar: 'استُخدمت هذه الدعوة أو سُحبت أو انتهت مدتها. إن لم تستخدمها أنت فأبلغ مدير المتجر',
    },
  }),
  ...reasons(403, 'signed_in_as_another', {
    signed_in_as_another: {
      en: 'You are signed in as {name}, and this invitation is for somebody else. Send them the link',
      ar: 'أنت مسجَّل باسم {name}، وهذه الدعوة لشخص آخر. أرسل إليه الرابط ليفتحه بنفسه',
    },
  }),
  ...reasons(409, 'too_many_issuers', {
    too_many_issuers: {
      en: 'This key is the last of {most} that issued each other. Have the operator issue the next',
      ar: 'هذا المفتاح آخر سلسلة من {most} مفتاح أصدر بعضها بعضًا. اطلب المفتاح التالي ممن يشغّل سند',
    },
  }),
  ...reasons(403, 'not_a_third_person', {
    not_a_third_person: {
      en: "A key cannot be verified by its holder or its inviter, or with a key that came from them. Ask another admin, or Sanad's operator",
      ar: 'لا يوثّق المفتاح صاحبه ولا من دعاه، ولا مفتاح صادر عنهما. اطلب ذلك من مدير آخر، أو ممن يشغّل سند',
    },
  }),
  ...reasons(503, 'key_suspended', {
    key_suspended: {
      en: "Sanad was restored from a backup, or its database failed over. This key works again once the operator has confirmed the store's keys",
      ar: 'استُعيد سند من نسخة احتياطية أو انتقلت قاعدة بياناته. سيعمل مفتاحك من جديد بعد أن يؤكده من يشغّل سند',
    },
  }),
  ...reasons(409, 'user_has_own_key', {
    user_has_own_key: {
      en: '{name} has a key that nobody else has seen, so nobody else can issue one in that name. If it is lost, invite them again',
      ar: 'لدى {name} مفتاح لم يره غيره، فلا يُصدر أحد مفتاحًا باسمه. إن فقده فادعه من جديد',
    },
  }),
  ...reasons(409, 'not_invited', {
    key_not_invited: {
      en: 'This key was shown to {issuer}, who issued it. Invite {name} to get a key of their own',
      ar: 'رأى هذا المفتاحَ {issuer} عند إصداره. ادعُ {name} ليحصل على مفتاح خاص به',
    },
  }),
  ...reasons(401, 'unauthorized', {
    sign_in_failed: {
      en: 'The key is not valid, or the link is used or too old',
      ar: 'المفتاح غير صالح، أو أن الرابط استُخدم أو انتهت مدته',
    },
  }),
  ...reasons(429, 'too_many_attempts', {
    too_many_sign_ins: {
      en: 'The key is not valid, or the link is used or too old, and many attempts have failed from this address',
      ar: 'المفتاح أو الرابط غير صالح، وقد فشلت محاولات كثيرة من هذا العنوان',
    },
  }),
};
