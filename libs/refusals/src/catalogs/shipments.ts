import { reasons } from '../catalog';

export const SHIPMENTS_REFUSALS = {
  ...reasons(404, 'not_found', {
    parcel_not_found: { en: 'There is no parcel {id}', ar: 'لا يوجد الطرد {id}' },
    carrier_not_found: { en: 'There is no carrier {id}', ar: 'لا توجد شركة الشحن {id}' },
    shipment_not_in_salla: { en: 'There is no shipment {id} in Salla', ar: 'لا توجد الشحنة {id} في سلة' },
    shipment_not_found: { en: 'There is no shipment {id}', ar: 'لا توجد الشحنة {id}' },
    observation_not_found: {
      en: 'There is no observation {observation} of shipment {shipment}',
      ar: 'لا يوجد البلاغ {observation} في الشحنة {shipment}',
    },
  }),
  ...reasons(410, 'erased', {
    payload_erased: {
      en: "It was erased with a customer's details",
      ar: 'مُسح هذا المحتوى مع بيانات أحد العملاء',
    },
  }),
  ...reasons(409, 'not_in_salla', {
    parcel_not_in_salla: { en: 'Salla has no shipment for this parcel', ar: 'ليس لهذا الطرد شحنة في سلة' },
  }),
  ...reasons(409, 'not_open', {
    conflict_not_open: {
      en: 'Shipment {shipment} no longer has an open conflict over this observation. Read it again',
      ar: 'لم يعد في الشحنة {shipment} تعارض مفتوح بشأن هذا البلاغ. حدّث الصفحة',
    },
  }),
  ...reasons(403, 'forbidden', {
    parcels_not_allowed: {
      en: 'This key is only for parcels known to leave from {locations}, and not for {parcels}',
      ar: 'هذا المفتاح للطرود الخارجة من {locations} فقط، وليس لـ {parcels}',
    },
    source_not_allowed: {
      en: 'This key may not report as {source}. Its sources are: {allowed}',
      ar: 'لا يحق لهذا المفتاح الإبلاغ بصفة {source}. الصفات المسموحة: {allowed}',
    },
    reviewer_is_not_caller: {
      en: 'With this key, reviewed_by can only be {name}. Another person reviews with their own',
      ar: 'لا يمكن المراجعة بهذا المفتاح إلا باسم {name}. يراجع كل شخص بمفتاحه',
    },
  }),
  ...reasons(409, 'no_usable_time', {
    observation_status_unusable: {
      en: 'Its status, {status}, says nothing of custody, so its time would not be used. Map that code, or make a correction',
      ar: 'الحالة {status} لا تدل على استلام أو توصيل، فلن يُستخدم وقتها. عرّف هذا الرمز، أو أدخل تصحيحًا',
    },
    observation_time_unusable: {
      en: 'Its time {fault}. Reject it, and make a correction',
      ar: 'وقت هذا البلاغ غير صالح للاعتماد. ارفضه، ثم أدخل تصحيحًا',
    },
  }),
  ...reasons(409, 'nothing_to_send', {
    no_time_to_send: {
      en: 'No time needs to be sent: the pickup time is {pickup}, and the delivery time is {delivery}',
      ar: 'لا يوجد وقت يحتاج إلى إرسال. حالة وقت الاستلام: {pickup}، وحالة وقت التوصيل: {delivery}',
    },
  }),
  ...reasons(409, 'too_many_carriers', {
    too_many_carriers: {
      en: 'A store has at most {most} carriers',
      ar: 'لا يتسع المتجر لأكثر من {most} شركة شحن',
    },
  }),
  ...reasons(409, 'no_secret', {
    carrier_has_no_secret: {
      en: 'Carrier {carrier} has no secret, so it has no address. Give it a secret first',
      ar: 'ليس لشركة الشحن {carrier} مفتاح سري، فليس لها عنوان. عيّن لها مفتاحًا سريًا أولًا',
    },
  }),
  ...reasons(422, 'invalid_request', {
    label_review_needs_shipment: {
      en: '{field} must be given with issued, and only then',
      ar: 'أدخل رقم الشحنة إن صدرت البوليصة، واتركه فارغًا إن لم تصدر',
    },
    label_of_other_parcel: { en: '{field} belongs to another parcel', ar: 'هذه الشحنة تخص طردًا آخر' },
    label_has_no_waybill: { en: '{field} has no waybill yet', ar: 'ليس لهذه الشحنة بوليصة بعد' },
    label_shipment_unknown: {
      en: '{field} is no outbound shipment of this order in Salla',
      ar: 'هذه ليست شحنة صادرة لهذا الطلب في سلة',
    },
    correction_time_unusable: {
      en: '{field} {fault}',
      ar: 'هذا الوقت غير واضح أو في المستقبل. تحقق منه ومن منطقته الزمنية',
    },
    correction_impossible: {
      en: '{field} cannot be used. {cause}. Check the time. If it is right, record it as an observation and uphold that',
      ar: 'لا يتفق هذا الوقت مع سجل الشحنة. تحقق منه، وإن كان صحيحًا فسجّله بلاغًا ثم اعتمده. السبب: {cause}',
    },
    carrier_needs_names: {
      en: "{field} must give Salla's ids or names for the carrier, unless a preset does",
      ar: 'أدخل معرّفات شركة الشحن أو أسماءها في سلة، أو اختر إعدادًا جاهزًا',
    },
  }),
  ...reasons(409, 'nothing_to_review', {
    label_not_overdue: {
      en: 'No request for the label of parcel {id} is overdue',
      ar: 'لا يوجد طلب بوليصة متأخر للطرد {id}',
    },
  }),
};
