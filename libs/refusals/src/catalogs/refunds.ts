import { reasons } from '../catalog';

export const REFUND_REFUSALS = {
  ...reasons(409, 'order_incomplete', {
    refund_order_incomplete: {
      en: "Order {order}'s details are incomplete. Refresh it from Salla",
      ar: 'تفاصيل الطلب {order} ناقصة. حدّثه من سلة',
    },
  }),
  ...reasons(409, 'exceeds_line', {
    refund_exceeds_line: {
      en: 'Only {available} of "{product}" have not been refunded, so {quantity} cannot be refunded',
      ar: 'بقي {available} فقط من «{product}» دون استرداد، فلا يمكن استرداد {quantity}',
    },
  }),
  ...reasons(409, 'refunds_in_doubt', {
    refund_earlier_amount_unknown: {
      en: "An earlier refund's amount is not known. Settle the journal's entry {entry} first",
      ar: 'مبلغ استرداد سابق غير معروف. سوِّ القيد {entry} أولًا',
    },
  }),
  ...reasons(409, 'exceeds_captured', {
    refund_exceeds_captured: {
      en: '{amount} is more than the {refundable} that can be refunded: {captured} was captured, {refunded} refunded, and {refunding} is under way',
      ar: 'المبلغ {amount} أكبر من {refundable} المتاح للاسترداد: حُصّل {captured}، واستُرد {refunded}، و{refunding} قيد الاسترداد',
    },
  }),
  ...reasons(409, 'cannot_send', {
    refund_exceeds_capture: {
      en: 'That capture has only {amount} left to refund',
      ar: 'لم يبق من هذه الدفعة للاسترداد إلا {amount}',
    },
    refund_of_outside_payment: {
      en: 'It was paid in cash, by transfer or outside Sanad, so Sanad cannot send it back. Pay the customer, then record that refund with `paid`',
      ar: 'دُفع الطلب نقدًا أو بتحويل أو خارج سند، فلا يستطيع سند ردّه. ادفع للعميل، ثم سجّل الاسترداد على أنه مدفوع',
    },
    refund_of_tabby_payment: {
      en: "Salla cannot refund a Tabby payment. Refund it in Tabby's dashboard, then record that refund with `paid`",
      ar: 'لا تستطيع سلة استرداد دفعة تابي. استردّها من لوحة تحكم تابي، ثم سجّل الاسترداد على أنه مدفوع',
    },
    refund_not_supported_by_salla: {
      en: 'Salla cannot refund this payment through its API. Pay the customer another way, then record that refund with `paid`',
      ar: 'لا تستطيع سلة استرداد هذه الدفعة آليًا. ادفع للعميل بطريقة أخرى، ثم سجّل الاسترداد على أنه مدفوع',
    },
  }),
  ...reasons(422, 'invalid_request', {
    refund_shipping_needs_lines: {
      en: '{field} is only for a refund by `lines`',
      ar: 'هذا الخيار للاسترداد حسب البنود فقط',
    },
    refund_needs_amount_or_lines: {
      en: '{field} or lines must be given, and not both',
      ar: 'حدّد المبلغ أو البنود، لا كليهما',
    },
    refund_line_unknown: { en: "{field} is not one of the order's lines", ar: 'هذا ليس من بنود الطلب' },
    refund_line_repeated: { en: '{field} is given twice', ar: 'هذا البند مكرر' },
    refund_via_needs_salla_order: {
      en: "{field} is only for Salla's orders",
      ar: 'هذا الخيار لطلبات سلة فقط',
    },
    refund_is_zero: { en: '{field} must come to more than zero', ar: 'يجب أن يكون المبلغ أكبر من صفر' },
    refund_capture_unknown: {
      en: "{field} is not the reference of one of the order's captures",
      ar: 'هذا ليس مرجعًا لأي من دفعات الطلب',
    },
  }),
};
