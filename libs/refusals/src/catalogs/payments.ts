import { reasons } from '../catalog';

export const PAYMENTS_REFUSALS = {
  ...reasons(409, 'journal_full', {
    journal_full: {
      en: 'The order already has {count} payment entries and operations',
      ar: 'بلغ الطلب الحد الأقصى لقيود الدفع وعملياته: {count}',
    },
  }),
  ...reasons(409, 'order_incomplete', {
    payment_total_unknown: {
      en: 'The total of order {order} is not known yet',
      ar: 'إجمالي الطلب {order} غير معروف بعد',
    },
  }),
  ...reasons(422, 'invalid_request', {
    reference_has_other_lines: {
      en: '{field} has been recorded with other lines',
      ar: 'سُجّل هذا المرجع من قبل ببنود أخرى',
    },
    reference_has_other_amount: {
      en: '{field} has been recorded with another amount',
      ar: 'سُجّل هذا المرجع من قبل بمبلغ آخر',
    },
    remittance_needs_cod: {
      en: '{field} is remittance, and the order is not paid on delivery',
      ar: 'التوريد للطلبات المدفوعة عند الاستلام فقط',
    },
    payment_is_zero: { en: '{field} must be more than zero', ar: 'يجب أن يكون المبلغ أكبر من صفر' },
  }),
  ...reasons(409, 'exceeds_captured', {
    reversal_exceeds_captured: {
      en: 'Without this capture, the refunds would exceed the captures',
      ar: 'بدون هذه الدفعة ستتجاوز الاستردادات ما حُصّل',
    },
  }),
  ...reasons(409, 'not_allowed', {
    refund_needs_no_approval: {
      en: 'Refund {id} is {state}, and awaits no approval',
      ar: 'حالة الاسترداد {id} هي {state}، ولا ينتظر موافقة',
    },
    refund_not_waiting: {
      en: 'Refund {id} is not waiting to be approved, recorded or sent to Salla',
      ar: 'الاسترداد {id} لا ينتظر موافقة أو تسجيلًا أو إرسالًا إلى سلة',
    },
    operation_not_unknown: {
      en: 'The operation is {state}. Only one whose outcome is unknown can be reviewed',
      ar: 'حالة العملية {state}، ولا تُراجع إلا عملية نتيجتها غير معروفة',
    },
    restore_of_manual_entry: {
      en: 'Sanad did not book this entry from Salla or a delivery. Record it again instead',
      ar: 'لم يسجّل سند هذا القيد من سلة أو من توصيل. سجّله من جديد',
    },
    reversal_of_provider_payment: {
      en: 'The provider did this when Sanad asked, and only its own report can undo it',
      ar: 'نفّذ مزوّد الدفع هذه العملية بطلب من سند، ولا يلغيها إلا تقرير منه',
    },
    reversal_of_salla_payment: {
      en: 'Salla reports this payment, so it cannot be reversed here. To give the money back, refund it',
      ar: 'سلة هي مصدر هذه الدفعة، فلا يمكن عكسها هنا. لإعادة المبلغ اطلب استرداده',
    },
  }),
  ...reasons(404, 'not_found', {
    statement_not_found: { en: 'There is no statement {id}', ar: 'لا يوجد الكشف {id}' },
    operation_not_found: {
      en: 'There is no refund or payment operation {id}',
      ar: 'لا يوجد الاسترداد أو عملية الدفع {id}',
    },
    journal_entry_not_found: {
      en: 'There is no standing entry {entry} in the journal of order {order}',
      ar: 'لا يوجد قيد سارٍ {entry} في سجل مدفوعات الطلب {order}',
    },
    reversed_entry_not_found: {
      en: 'There is no entry {entry} that was reversed by hand',
      ar: 'لا يوجد قيد {entry} عُكس يدويًا',
    },
  }),
  ...reasons(409, 'store_restored', {
    refund_may_be_paid: {
      en: "It may have been approved and paid in the time that a restore lost. Cancel it, look in Salla's dashboard, and then record it or ask again",
      ar: 'ربما اعتُمد هذا الاسترداد ودُفع في الفترة التي ضاعت بالاستعادة. ألغِه وراجع لوحة تحكم سلة، ثم سجّله أو اطلبه من جديد',
    },
    refunds_paused_by_restore: {
      en: 'Sanad was restored from a backup, or its database failed over. Refunds wait until the operator has resumed the store: "sanad recovery" says how',
      ar: 'استُعيد سند من نسخة احتياطية أو انتقلت قاعدة بياناته. تتوقف الاستردادات حتى يستأنف المشغّل عمل المتجر',
    },
  }),
  ...reasons(403, 'forbidden', {
    refund_approved_by_asker: {
      en: 'You asked for this refund, so somebody else must approve it',
      ar: 'أنت من طلب هذا الاسترداد، فيجب أن يوافق عليه شخص آخر',
    },
  }),
  ...reasons(403, 'borrowed_key', {
    asker_key_from_approver: {
      en: 'This refund was asked for with a key that came from you, so one person could be using both. Have somebody else approve it. Staff who are invited, and then verified, have keys of their own',
      ar: 'طُلب هذا الاسترداد بمفتاح صادر عنك، فقد يستخدمهما شخص واحد. اطلب الموافقة من شخص آخر',
    },
    approver_key_from_asker: {
      en: 'Your key came from whoever asked for this refund, so one person could be using both. Have somebody else approve it. Staff who are invited, and then verified, have keys of their own',
      ar: 'مفتاحك صادر عمّن طلب هذا الاسترداد، فقد يستخدمهما شخص واحد. اطلب الموافقة من شخص آخر، أو اطلب دعوة من مدير المتجر',
    },
  }),
};
