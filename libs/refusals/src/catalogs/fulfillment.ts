import { reasons } from '../catalog';

export const FULFILLMENT_REFUSALS = {
  ...reasons(409, 'not_allowed', {
    return_step_not_allowed: {
      en: 'The return is {state}, and allows {steps} now',
      ar: 'حالة طلب الإرجاع {state}، والمتاح الآن: {steps}',
    },
    return_inspection_conflicts: {
      en: 'Some of "{product}" was restocked and some written off. Correct the inspection first.',
      ar: 'أُعيد بعض «{product}» إلى المخزون وشُطب بعضه. صحّح الفحص أولًا.',
    },
    fulfillment_not_at_warehouse: {
      en: 'No warehouse is working on the fulfillment',
      ar: 'لا يعمل أي مستودع على أمر التجهيز هذا',
    },
    fulfillment_has_no_excess: {
      en: 'The warehouse has reported no extra units',
      ar: 'لم يبلّغ المستودع عن وحدات زائدة',
    },
    fulfillment_shipped_no_excess: {
      en: 'The warehouse has shipped no extra units',
      ar: 'لم يشحن المستودع وحدات زائدة',
    },
    fulfillment_excess_on_unknown_line: {
      en: 'The extra units are of a line that the fulfillment does not have. Dismiss them, and record a stock movement.',
      ar: 'الوحدات الزائدة من بند ليس في أمر التجهيز. تجاهلها، وسجّل حركة مخزون.',
    },
  }),
  ...reasons(409, 'exceeds_shipped', {
    return_exceeds_shipped: {
      en: 'Only {available} of "{product}" have shipped and are in no other return, so {quantity} cannot be returned',
      ar: 'شُحن {available} فقط من «{product}» خارج طلبات الإرجاع الأخرى، فلا يمكن إرجاع {quantity}',
    },
    receipt_exceeds_return: {
      en: 'The return is for {available} of "{product}", so {quantity} cannot be received',
      ar: 'طلب الإرجاع يشمل {available} من «{product}»، فلا يمكن استلام {quantity}',
    },
  }),
  ...reasons(409, 'exceeds_received', {
    inspection_exceeds_received: {
      en: 'Only {available} of "{product}" have been received, so {quantity} cannot be inspected',
      ar: 'استُلم {available} فقط من «{product}»، فلا يمكن فحص {quantity}',
    },
  }),
  ...reasons(409, 'order_incomplete', {
    return_order_incomplete: {
      en: "The order's details are incomplete. Refresh it from Salla.",
      ar: 'تفاصيل الطلب ناقصة. حدّثه من سلة.',
    },
  }),
  ...reasons(409, 'refunds_in_doubt', {
    return_refunds_in_doubt: {
      en: "An earlier refund's amount is not known. Record what Salla's dashboard shows first.",
      ar: 'مبلغ استرداد سابق غير معروف. سجّل أولًا ما تعرضه لوحة تحكم سلة.',
    },
  }),
  ...reasons(409, 'earlier_refund_unclear', {
    return_earlier_refund_unclear: {
      en: '{due} is due for this return, and {unclear} of earlier refunds may have been for the same units. Give `already_refunded`: how much was, or zero',
      ar: 'المستحق عن هذا الإرجاع {due}، وقد يكون {unclear} من المبالغ المستردة سابقًا عن الوحدات نفسها. حدّد ما استُرد عنها، أو صفرًا',
    },
  }),
  ...reasons(422, 'invalid_request', {
    report_revision_unknown: {
      en: '{field} is {revision}, and the newest is {newest}',
      ar: 'المراجعة {revision} غير موجودة، وأحدث مراجعة هي {newest}',
    },
    report_field_required: {
      en: '{field} must be given with {type}',
      ar: 'هذا الحقل مطلوب مع التقرير {type}',
    },
    too_many_parcels: {
      en: '{field} is one more than {most} parcels',
      ar: 'لا يتسع أمر التجهيز لأكثر من {most} طرد',
    },
    return_received_elsewhere: {
      en: '{field} is not {location}, where this return was first received',
      ar: 'استُلم هذا الإرجاع أول مرة في {location}',
    },
    already_refunded_too_high: {
      en: '{field} is more than the {unclear} of earlier refunds that may have been for this return',
      ar: 'هذا أكثر من {unclear}، وهو ما قد يخص هذا الإرجاع من المبالغ المستردة سابقًا',
    },
  }),
  ...reasons(404, 'not_found', {
    return_not_found: { en: 'There is no return {id}', ar: 'لا يوجد المرتجع {id}' },
    fulfillment_not_at_location: {
      en: 'There is no fulfillment {id} at {location}',
      ar: 'لا يوجد أمر التجهيز {id} في الموقع {location}',
    },
    fulfillment_not_found: { en: 'There is no fulfillment {id}', ar: 'لا يوجد أمر التجهيز {id}' },
  }),
};
