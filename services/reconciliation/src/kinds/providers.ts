import type { Kinds } from './kind';

/** What the orders service finds about a store's payment providers. */
export const PROVIDERS: Kinds = {
  payment_provider_missing: {
    title: {
      en: "No payment provider is set up to take the order's payment",
      ar: 'لا يوجد مزوّد دفع مُعَدّ لتحصيل مبلغ الطلب',
    },
    fix: {
      en: 'If the customer has paid, record the payment before the order times out. If not, set up a payment provider, or cancel the order',
      ar: 'إن كان العميل قد دفع فسجّل الدفعة قبل انتهاء مهلة الطلب. وإن لم يدفع فاربط مزوّد دفع، أو ألغِ الطلب',
    },
    command: 'sanad payments record {order} --amount AMOUNT --method METHOD --reference REFERENCE',
    permission: 'payments.record',
  },
};
