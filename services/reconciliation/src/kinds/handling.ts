import { type Kinds, RELEASE_HOLD, RESUME } from './kind';

/** What the orders service finds in an order's facts, placement and fulfillment. */
export const HANDLING = {
  shipment_conflict: {
    title: {
      en: 'Salla shows a shipment as sent, but its order as not shipped',
      ar: 'تُظهر سلة أن الشحنة خرجت وأن الطلب لم يُشحن',
    },
    fix: {
      en: "Check whether the parcel left. If so, correct the order's status in Salla. If not, accept the discrepancy",
      ar: 'تحقق من خروج الطرد. إن خرج فصحّح حالة الطلب في سلة، وإلا فاقبل الفرق',
    },
    command: 'sanad explain {order}',
  },
  missing_in_salla: {
    title: { en: 'The order cannot be found in Salla', ar: 'الطلب غير موجود في سلة' },
    fix: {
      en: 'Refresh the order. If it was deleted on purpose, do not ship it, and accept the discrepancy',
      ar: 'حدّث الطلب من سلة. وإن كان قد حُذف عمدًا فلا تشحنه، واقبل الفرق',
    },
    request: {
      permission: 'salla.refresh',
      service: 'backfill',
      path: '/v1/stores/{store_id}/orders/{order}/refresh',
    },
  },
  unknown_status: {
    title: {
      en: 'Salla gave the order a status that Sanad does not know',
      ar: 'حالة الطلب في سلة غير معروفة لدى سند',
    },
    fix: {
      en: 'Map the status to open, shipped or closed, then accept the discrepancy',
      ar: 'حدّد هل تعني الحالة أن الطلب مفتوح أو مشحون أو مغلق، ثم اقبل الفرق',
    },
    command: 'sanad stores statuses {store_id}',
  },
  order_on_hold: {
    title: { en: 'The order could not be confirmed', ar: 'تعذّر تأكيد الطلب' },
    fix: {
      en: 'Fix the cause and resume the order, or cancel it',
      ar: 'عالج السبب ثم استأنف الطلب، أو ألغِه',
    },
    request: RESUME,
  },
  partly_shipped: {
    title: {
      en: 'Part of the order has shipped, and the rest is no longer reserved',
      ar: 'شُحن جزء من الطلب وأُلغي حجز الباقي',
    },
    fix: {
      en: 'Resume the order, then refund the units that have not shipped',
      ar: 'استأنف الطلب، ثم أعد للعميل مبلغ ما لم يُشحن',
    },
    request: RESUME,
  },
  placement_degraded: {
    title: {
      en: 'New orders are queued, because inventory or a payment provider is not answering',
      ar: 'الطلبات الجديدة في الانتظار لأن المخزون أو مزوّد الدفع لا يستجيب',
    },
    fix: {
      en: 'Restore that service. The queued orders then continue automatically',
      ar: 'أعد تشغيل الخدمة المتوقفة، وستُستكمل الطلبات تلقائيًا',
    },
    command: 'sanad status',
    permission: 'operate',
  },
  short_pick: {
    title: {
      en: "The warehouse does not have all of the order's units",
      ar: 'بعض منتجات الطلب غير متوفرة في المستودع',
    },
    fix: {
      en: 'Move the missing units to a branch that has them, or cancel them',
      ar: 'انقل الكمية الناقصة إلى فرع تتوفر فيه، أو ألغِها',
    },
    command: 'sanad relocate where {order}',
  },
  warehouse_excess: {
    title: {
      en: 'The warehouse has reported more units than it was asked for',
      ar: 'أبلغ المستودع عن وحدات أكثر مما طُلب منه',
    },
    fix: {
      en: 'Ask the warehouse what really left, and then accept or dismiss the excess',
      ar: 'اسأل المستودع عمّا خرج فعلًا، ثم اقبل الزيادة أو ارفضها',
    },
    command: 'sanad handling {order}',
  },
  label_refused: {
    title: { en: "Salla has refused a parcel's label", ar: 'رفضت سلة إصدار بوليصة الطرد' },
    fix: {
      en: 'Fix the problem that Salla reported, then request the label again',
      ar: 'عالج سبب الرفض ثم اطلب البوليصة من جديد',
    },
    request: RELEASE_HOLD,
  },
  label_overdue: {
    title: { en: 'A packed parcel has waited too long for its label', ar: 'تأخر إصدار بوليصة طرد جاهز' },
    fix: {
      en: 'Check Salla and the carrier, then keep waiting or have the warehouse use its own label',
      ar: 'تحقق من سلة وشركة الشحن ثم واصل الانتظار، أو اجعل المستودع يستخدم بوليصته',
    },
    request: RELEASE_HOLD,
  },
  warehouse_backlog: {
    title: {
      en: 'The order is on hold, because its warehouse has a backlog',
      ar: 'الطلب معلّق بسبب تراكم الطلبات في المستودع',
    },
    fix: {
      en: 'Once the warehouse has caught up, release the order',
      ar: 'ارفع التعليق بعد أن ينجز المستودع الطلبات المتراكمة',
    },
    request: RELEASE_HOLD,
  },
  warehouse_overdue: {
    title: {
      en: 'The warehouse has not accepted the order in time',
      ar: 'لم يقبل المستودع الطلب في الوقت المحدد',
    },
    fix: {
      en: 'Once the warehouse is back, release the order',
      ar: 'ارفع التعليق متى عاد المستودع إلى العمل',
    },
    request: RELEASE_HOLD,
  },
  may_have_shipped: {
    title: {
      en: 'The order is on hold, because it may have gone to a warehouse before a restore',
      ar: 'الطلب معلّق لاحتمال أنه أُرسل إلى المستودع قبل استعادة النسخة الاحتياطية',
    },
    fix: {
      en: 'Ask the warehouse, and release the order only if the warehouse never received it',
      ar: 'اسأل المستودع، ولا ترفع التعليق إلا إذا لم يصله الطلب من قبل',
    },
    request: RELEASE_HOLD,
  },
  too_late: {
    title: {
      en: 'Part of the order shipped before it could be cancelled or readdressed',
      ar: 'شُحن جزء من الطلب قبل إلغائه أو تغيير عنوانه',
    },
    fix: {
      en: 'Ask the customer about the rest, and then cancel it or release it',
      ar: 'اسأل العميل عن الباقي، ثم ألغه أو ارفع التعليق عنه',
    },
    command: 'sanad handling {order}',
  },
  branch_unknown: {
    title: { en: 'Salla does not show which branch has the order', ar: 'لا تُظهر سلة فرع الطلب' },
    fix: { en: 'Choose the branch that ships the order', ar: 'اختر الفرع الذي يُشحن منه الطلب' },
    command: 'sanad fulfill {order} --from BRANCH --reason WHY',
    permission: 'orders.fulfill',
  },
  warehouse_unanswered: {
    title: {
      en: 'The warehouse has not confirmed a cancellation or a new address',
      ar: 'لم يؤكد المستودع الإلغاء أو تغيير العنوان',
    },
    fix: {
      en: 'Call the warehouse now, since it may still ship the order',
      ar: 'اتصل بالمستودع الآن، فقد يشحن الطلب',
    },
    command: 'sanad handling {order}',
  },
  request_outcome_unknown: {
    title: {
      en: 'Salla has not confirmed a cancellation or a new address',
      ar: 'لم تؤكد سلة الإلغاء أو تغيير العنوان',
    },
    fix: {
      en: "Do not ask again. Check the order in Salla's dashboard, and record the result",
      ar: 'لا تكرر المحاولة. راجع الطلب في لوحة تحكم سلة وسجّل النتيجة',
    },
    command: 'sanad request review {order} --applied|--unapplied --reason WHY',
    permission: 'orders.cancel',
  },
  address_differs: {
    title: {
      en: 'The order shipped to a different address from the one in Salla',
      ar: 'شُحن الطلب إلى عنوان يختلف عن المسجّل في سلة',
    },
    fix: {
      en: "Correct the address in Salla's dashboard, or accept the discrepancy",
      ar: 'صحّح العنوان في لوحة تحكم سلة، أو اقبل الفرق',
    },
  },
  shipped_unwanted: {
    title: { en: 'Units were shipped that are no longer on the order', ar: 'شُحنت منتجات لم تعد ضمن الطلب' },
    fix: { en: 'Recall the parcel, and open a return for it', ar: 'استرجع الطرد وافتح له طلب إرجاع' },
    command: 'sanad returns open {order} --undelivered --reason WHY',
    permission: 'returns.open',
  },
  status_not_written: {
    title: { en: "The order's status could not be updated in Salla", ar: 'تعذّر تحديث حالة الطلب في سلة' },
    fix: {
      en: "Set the status in Salla's dashboard, then accept the discrepancy",
      ar: 'حدّث الحالة في لوحة تحكم سلة ثم اقبل الفرق',
    },
  },
  warehouse_degraded: {
    title: {
      en: 'A warehouse is not answering, so its new orders are queued',
      ar: 'المستودع لا يستجيب، وطلباته الجديدة في الانتظار',
    },
    fix: {
      en: "Restore the warehouse's system. The queued orders then continue automatically",
      ar: 'أعد تشغيل نظام المستودع، وستُرسل الطلبات تلقائيًا',
    },
    command: 'sanad fulfillments status',
  },
  carrier_degraded: {
    title: {
      en: 'A warehouse has too many parcels with no label, so its new orders are queued',
      ar: 'تراكمت في مستودع طرود بلا بوليصات، فطلباته الجديدة في الانتظار',
    },
    fix: {
      en: 'Check Salla and the carrier, or have the warehouse use its own labels',
      ar: 'تحقق من سلة وشركة الشحن، أو اجعل المستودع يستخدم بوليصاته',
    },
    command: 'sanad fulfillments status',
  },
  relocation_stuck: {
    title: { en: "The order's move to another branch is taking too long", ar: 'تأخر نقل الطلب إلى فرع آخر' },
    fix: {
      en: 'Do not move the order again. Check what the move is waiting for',
      ar: 'لا تنقل الطلب مرة أخرى، وراجع سبب التأخير',
    },
    command: 'sanad relocate show {relocation}',
  },
  relocation_needs_review: {
    title: {
      en: "Salla has not confirmed the order's move to another branch",
      ar: 'لم تؤكد سلة نقل الطلب إلى فرع آخر',
    },
    fix: {
      en: "Do not move it again. Check its branch in Salla's dashboard, and record the result",
      ar: 'لا تنقله مرة أخرى. تحقق من فرعه في لوحة تحكم سلة وسجّل النتيجة',
    },
    command: 'sanad relocate review {relocation} --moved|--unmoved --reason WHY',
    permission: 'relocations.move',
  },
} satisfies Kinds;
