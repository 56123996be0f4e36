import { type Kinds, RELEASE_HOLD, RESUME } from './kind';

/** What the orders service finds in an order's facts, placement and fulfillment. */
export const HANDLING: Kinds = {
  shipment_conflict: {
    title: {
      en: "The order's status was taken back in Salla, and its shipment's was not",
      ar: 'أُعيدت حالة الطلب في سلة إلى ما قبل، ولم تُعَد حالة شحنته',
    },
    fix: {
      en: "Find out whether the parcel left. If it did, set the order's status in Salla again. If it did not, accept this",
      ar: 'تحقق من خروج الطرد. إن خرج فأعد ضبط حالة الطلب في سلة، وإن لم يخرج فاقبل الفرق',
    },
    command: 'sanad explain {order}',
  },
  missing_in_salla: {
    title: { en: 'Salla says that it has no such order', ar: 'تقول سلة إن الطلب غير موجود' },
    fix: {
      en: 'Read it again. If it was deleted on purpose, do not ship it, and accept this',
      ar: 'اقرأه من جديد. إن كان قد حُذف عمدًا فلا تشحنه، واقبل الفرق',
    },
    remedy: {
      permission: 'salla.refresh',
      service: 'backfill',
      path: '/v1/stores/{store_id}/orders/{order}/refresh',
    },
  },
  unknown_status: {
    title: {
      en: 'Salla gave the order a status that Sanad does not know',
      ar: 'أعطت سلة الطلب حالة لا يعرفها سند',
    },
    fix: {
      en: 'Say whether that status means open, shipped or closed, and accept this',
      ar: 'حدّد هل تعني هذه الحالة أنه مفتوح أو مشحون أو مغلق، ثم اقبل الفرق',
    },
    command: 'sanad stores statuses {store_id}',
  },
  order_on_hold: {
    title: { en: "The order's placement has stopped", ar: 'توقف تأكيد الطلب' },
    fix: {
      en: 'Mend what stopped it, and then resume it; or cancel it',
      ar: 'عالج ما أوقفه ثم استأنفه، أو ألغه',
    },
    remedy: RESUME,
  },
  partly_shipped: {
    title: {
      en: 'Part of the order has shipped, and the rest was released',
      ar: 'شُحن جزء من الطلب وحُرِّر الباقي',
    },
    fix: {
      en: 'Let the order stand, and then refund what has not shipped',
      ar: 'أبقِ الطلب قائمًا، ثم ردّ مبلغ ما لم يُشحن',
    },
    remedy: RESUME,
  },
  placement_degraded: {
    title: {
      en: 'New orders are queued, because inventory or a payment provider is not answering',
      ar: 'الطلبات الجديدة في الانتظار لأن المخزون أو مزوّد الدفع لا يرد',
    },
    fix: {
      en: 'Get it running again. The queue then drains by itself',
      ar: 'أعد تشغيله، وسيُصرَّف الانتظار تلقائيًا',
    },
    command: 'sanad status',
    permission: 'operate',
  },
  short_pick: {
    title: {
      en: "The warehouse does not have all of the order's units",
      ar: 'ليست كل وحدات الطلب متوفرة في المستودع',
    },
    fix: {
      en: 'Move them to a branch that has them, or cancel them',
      ar: 'انقلها إلى فرع تتوفر فيه، أو ألغها',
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
      en: 'Mend what Salla objects to, and then ask for the label again',
      ar: 'عالج سبب الرفض ثم اطلب البوليصة من جديد',
    },
    remedy: RELEASE_HOLD,
  },
  label_overdue: {
    title: { en: 'A packed parcel has waited too long for its label', ar: 'طال انتظار طرد جاهز لبوليصته' },
    fix: {
      en: 'Check Salla and the carrier, and then go on waiting; or have the warehouse use its own label',
      ar: 'تحقق من سلة وشركة الشحن ثم واصل الانتظار، أو اجعل المستودع يستخدم بوليصته',
    },
    remedy: RELEASE_HOLD,
  },
  warehouse_backlog: {
    title: {
      en: 'The order is on hold, because its warehouse has too many waiting',
      ar: 'الطلب معلّق لكثرة الطلبات المنتظرة في مستودعه',
    },
    fix: {
      en: 'Once the warehouse has caught up, release the order',
      ar: 'ارفع التعليق متى لحق المستودع بعمله',
    },
    remedy: RELEASE_HOLD,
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
    remedy: RELEASE_HOLD,
  },
  may_have_shipped: {
    title: {
      en: 'The order is on hold, because it may have gone to a warehouse before a restore',
      ar: 'الطلب معلّق لاحتمال أنه أُرسل إلى المستودع قبل الاستعادة',
    },
    fix: {
      en: 'Ask the warehouse. Release the order only if it has not been given these units already',
      ar: 'اسأل المستودع، ولا ترفع التعليق إلا إذا لم يُطلب منه شحن هذه القطع من قبل',
    },
    remedy: RELEASE_HOLD,
  },
  too_late: {
    title: {
      en: 'Part of the order left before it could be cancelled or readdressed',
      ar: 'خرج جزء من الطلب قبل إلغائه أو تغيير عنوانه',
    },
    fix: {
      en: 'Ask the customer about the rest, and then cancel it or release it',
      ar: 'اسأل العميل عن الباقي، ثم ألغه أو ارفع التعليق عنه',
    },
    command: 'sanad handling {order}',
  },
  branch_unknown: {
    title: { en: 'Salla does not show which branch has the order', ar: 'لا تُظهر سلة فرع الطلب' },
    fix: { en: 'Say where it ships from', ar: 'حدّد الفرع الذي يُشحن منه' },
    command: 'sanad fulfill {order} --from BRANCH --reason WHY',
    permission: 'orders.fulfill',
  },
  warehouse_unanswered: {
    title: {
      en: 'The warehouse has not answered a stop or a new address',
      ar: 'لم يرد المستودع على طلب إيقاف أو عنوان جديد',
    },
    fix: {
      en: 'Call the warehouse now: it may yet ship the order',
      ar: 'اتصل بالمستودع الآن، فقد يشحن الطلب',
    },
    command: 'sanad handling {order}',
  },
  request_outcome_unknown: {
    title: {
      en: 'Nobody knows whether Salla has applied a cancellation or a new address',
      ar: 'لا يُعرف هل طبّقت سلة الإلغاء أو العنوان الجديد',
    },
    fix: {
      en: "Do not ask again. Look in Salla's dashboard, and say what it shows",
      ar: 'لا تكرر الطلب. راجع لوحة تحكم سلة وسجّل ما تُظهره',
    },
    command: 'sanad request review {order} --applied|--unapplied --reason WHY',
    permission: 'orders.cancel',
  },
  address_differs: {
    title: {
      en: 'The order has left for an address that Salla does not have',
      ar: 'خرج الطلب إلى عنوان غير مسجّل في سلة',
    },
    fix: {
      en: "Correct the address in Salla's dashboard, or accept this",
      ar: 'صحّح العنوان في لوحة تحكم سلة، أو اقبل الفرق',
    },
  },
  shipped_unwanted: {
    title: { en: 'Units have left that the order no longer has', ar: 'خرجت وحدات لم تعد ضمن الطلب' },
    fix: { en: 'Recall the parcel, and open a return for it', ar: 'استرجع الطرد وافتح له طلب إرجاع' },
    command: 'sanad returns open {order} --undelivered --reason WHY',
    permission: 'returns.open',
  },
  status_not_written: {
    title: { en: "The order's progress has not reached Salla", ar: 'لم تصل حالة الطلب إلى سلة' },
    fix: {
      en: "Set the status in Salla's dashboard, and accept this",
      ar: 'حدّث الحالة في لوحة تحكم سلة ثم اقبل الفرق',
    },
  },
  warehouse_degraded: {
    title: {
      en: 'A warehouse is not answering, so its new orders are queued',
      ar: 'مستودع لا يرد، فطلباته الجديدة في الانتظار',
    },
    fix: {
      en: "Get the warehouse's system running again. The queue then drains by itself",
      ar: 'أعد تشغيل نظام المستودع، وسيُصرَّف الانتظار تلقائيًا',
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
    fix: { en: 'Do not move it again. See what it waits for', ar: 'لا تنقله مرة أخرى، وانظر ما الذي ينتظره' },
    command: 'sanad relocate show {relocation}',
  },
  relocation_needs_review: {
    title: {
      en: 'Nobody knows whether Salla has moved the order to another branch',
      ar: 'لا يُعرف هل نقلت سلة الطلب إلى فرع آخر',
    },
    fix: {
      en: "Do not move it again. Look in Salla's dashboard, and say where it is",
      ar: 'لا تنقله مرة أخرى. راجع لوحة تحكم سلة وسجّل مكانه',
    },
    command: 'sanad relocate review {relocation} --moved|--unmoved --reason WHY',
    permission: 'relocations.move',
  },
};
