import { reasons } from '../catalog';

export const RELOCATION_REFUSALS = {
  ...reasons(404, 'not_found', {
    relocation_not_found: { en: 'There is no relocation {id}', ar: 'لا توجد عملية النقل {id}' },
    relocation_key_not_found: {
      en: 'There is no relocation with the operation key {key}',
      ar: 'لا توجد عملية نقل بالمفتاح {key}',
    },
    backfill_not_found: { en: 'There is no backfill {id}', ar: 'لا توجد عملية الاستيراد {id}' },
    refresh_not_in_salla: { en: 'There is no order {order} in Salla', ar: 'لا يوجد الطلب {order} في سلة' },
  }),
  ...reasons(409, 'cannot_move', {
    relocation_order_missing: {
      en: 'Order {order} cannot be moved, because Salla does not have it',
      ar: 'لا يمكن نقل الطلب {order} لأنه غير موجود في سلة',
    },
    relocation_order_status: {
      en: 'Order {order} cannot be moved, because its status is {status}',
      ar: 'لا يمكن نقل الطلب {order} لأن حالته {status}',
    },
    relocation_order_not_open: {
      en: 'Order {order} is closed or dormant, so it cannot be moved. Its status is {status}',
      ar: 'لا يمكن نقل الطلب {order} لأنه مغلق أو خامل، وحالته {status}',
    },
    relocation_order_incomplete: {
      en: 'The details of order {order} are incomplete. Refresh it from Salla.',
      ar: 'تفاصيل الطلب {order} غير مكتملة. حدّثه من سلة.',
    },
    relocation_nothing_at_source: {
      en: 'Order {order} has nothing at branch {branch}',
      ar: 'ليس للطلب {order} أي منتجات في الفرع {branch}',
    },
    relocation_line_unmatched: {
      en: '"{product}" matches no stock item. Match it to an item, then move the order.',
      ar: 'المنتج «{product}» غير مرتبط بصنف في المخزون. اربطه بصنف ثم انقل الطلب.',
    },
  }),
  ...reasons(409, 'not_a_salla_order', {
    relocation_not_a_salla_order: {
      en: 'Order {order} was not placed in Salla, so Salla cannot relocate it',
      ar: 'الطلب {order} ليس من طلبات سلة، فلا يمكن نقله عبرها',
    },
  }),
  ...reasons(409, 'not_allowed', {
    relocation_action_not_allowed: {
      en: 'The relocation is {state}, and does not allow "{action}" now. See its next actions.',
      ar: 'حالة عملية النقل {state}، ولا تسمح الآن بالإجراء «{action}». راجع الإجراءات المتاحة لها.',
    },
  }),
  ...reasons(409, 'not_moved', {
    relocation_not_moved: {
      en: 'Relocation {id} is {state}, and has no move to acknowledge',
      ar: 'حالة عملية النقل {id} هي {state}، فلا يوجد نقل لتأكيد تسجيله',
    },
  }),
  ...reasons(409, 'too_many_backfills', {
    too_many_backfills: {
      en: 'The store already has {limit} backfills running. Wait for one to end, or cancel one.',
      ar: 'بلغ المتجر حد عمليات الاستيراد الجارية ({limit}). انتظر انتهاء إحداها أو ألغِها.',
    },
  }),
  ...reasons(409, 'backfill_cancelled', {
    backfill_cancelled: {
      en: 'This backfill was cancelled. Start a new one.',
      ar: 'أُلغيت عملية الاستيراد هذه. ابدأ عملية جديدة.',
    },
  }),
  ...reasons(422, 'operation_key_reused', {
    relocation_key_reused: {
      en: 'Relocation {id} already uses this operation key for a different request. Use a new key.',
      ar: 'هذا المفتاح مستخدم في عملية النقل {id} بمحتوى مختلف. استخدم مفتاحًا جديدًا.',
    },
  }),
  ...reasons(422, 'invalid_request', {
    relocation_source_unknown: {
      en: 'The branch of order {order} is not known yet. Give the source branch.',
      ar: 'فرع الطلب {order} غير معروف بعد. حدّد الفرع الذي سيُنقل منه.',
    },
    relocation_system_unknown: {
      en: 'The system {system} is not registered in this store',
      ar: 'النظام {system} غير مسجل في هذا المتجر',
    },
    drain_branch_unusable: {
      en: "{branch} is not one of the store's active Salla branches",
      ar: '{branch} ليس من فروع المتجر النشطة في سلة',
    },
    backfill_ends_too_early: {
      en: 'The last day must not be before {day}',
      ar: 'يجب ألا يسبق اليوم الأخير تاريخ {day}',
    },
  }),
};
