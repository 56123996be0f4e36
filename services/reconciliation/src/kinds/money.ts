import { RESUME, type Kinds } from './kind';

/** What the orders service finds in an order's money. */
export const MONEY: Kinds = {
  total_mismatch: {
    title: { en: "The order's parts do not add up to its total", ar: 'مجموع أجزاء الطلب لا يساوي إجماليه' },
    fix: {
      en: "Book Salla's total, which is taken as true, and accept this",
      ar: 'قيّد إجمالي سلة، فهو المعتمد، ثم اقبل الفرق',
    },
  },
  amount_rounded: {
    title: { en: "One of Salla's amounts was rounded", ar: 'قُرِّب أحد مبالغ سلة' },
    fix: {
      en: 'Check the amount against the invoice, and accept this',
      ar: 'طابق المبلغ مع الفاتورة ثم اقبل الفرق',
    },
  },
  payment_set_aside: {
    title: {
      en: 'A payment entry does not fit the order, and is not counted',
      ar: 'قيد دفع لا يناسب الطلب ولم يُحتسب',
    },
    fix: {
      en: 'Check the entry against its source, and reverse it if it is wrong',
      ar: 'طابق القيد مع مصدره، واعكسه إن كان خطأ',
    },
    command: 'sanad payments reverse {order} {ref} --reason WHY',
    permission: 'payments.record',
  },
  over_refunded: {
    title: { en: 'More has been refunded than was paid', ar: 'المبلغ المسترد أكبر من المدفوع' },
    fix: {
      en: 'Refund nothing more. Reverse an entry that is wrong, or recover the excess from the customer',
      ar: 'لا تردّ أي مبلغ آخر. اعكس القيد الخاطئ أو استرجع الزيادة من العميل',
    },
    command: 'sanad payments {order}',
  },
  overpaid: {
    title: { en: 'The customer has paid more than the total', ar: 'دفع العميل أكثر من الإجمالي' },
    fix: {
      en: 'Refund the excess, or reverse an entry that is wrong',
      ar: 'ردّ الزيادة، أو اعكس القيد الخاطئ',
    },
    command: 'sanad payments {order}',
  },
  refund_amount_unknown: {
    title: {
      en: 'Salla has refunded a part, and does not say how much',
      ar: 'ردّت سلة جزءًا من المبلغ دون أن تذكر مقداره',
    },
    fix: {
      en: "Find the amount in Salla's dashboard, and record it",
      ar: 'اعرف المبلغ من لوحة تحكم سلة وسجّله',
    },
    command: 'sanad refund {order} --amount AMOUNT --paid REFERENCE --in-salla --reason WHY',
    permission: 'payments.record',
  },
  payment_outcome_unknown: {
    title: {
      en: 'Nobody knows whether a payment or a refund went through',
      ar: 'لا يُعرف هل تمت عملية دفع أو استرداد',
    },
    fix: {
      en: 'Do not send it again. Look in the dashboard of Salla or the provider, and say what it shows',
      ar: 'لا تكرر العملية. راجع لوحة تحكم سلة أو مزوّد الدفع، ثم سجّل هل نجحت أم فشلت',
    },
    command: 'sanad refund review {ref} --succeeded|--failed --reason WHY',
    permission: 'payments.record',
  },
  provider_differs: {
    title: {
      en: 'The payment provider denies a payment or a refund that is in the journal',
      ar: 'ينفي مزوّد الدفع عملية مقيّدة في سجل المدفوعات',
    },
    fix: {
      en: "Look in the provider's dashboard. If no money moved, reverse the entry, and Sanad asks again for what the order still needs. If it did move, accept this",
      ar: 'راجع لوحة تحكم المزوّد. إن لم يتحرك المال فاعكس القيد ليطلب سند ما بقي على الطلب، وإن تحرك فاقبل الفرق',
    },
    command: 'sanad payments reverse {order} {ref} --reason WHY',
    permission: 'payments.record',
  },
  refund_not_in_salla: {
    title: { en: 'Salla accepted a refund, and does not show it', ar: 'قبلت سلة استردادًا ولا يظهر لديها' },
    fix: {
      en: "Look in Salla's dashboard. If the customer has not been paid, reverse the entry, and only then refund again",
      ar: 'راجع لوحة تحكم سلة. إن لم يصل المبلغ إلى العميل فاعكس القيد، وبعدها فقط أعد الاسترداد',
    },
    command: 'sanad payments reverse {order} {ref} --reason WHY',
    permission: 'payments.record',
  },
  refund_due: {
    title: { en: 'The customer is owed a refund', ar: 'للعميل مبلغ مستحق الاسترداد' },
    fix: {
      en: 'Refund it. If it was paid in cash or by transfer, pay it back yourself and record that with its reference',
      ar: 'ردّ المبلغ. وإن كان الدفع نقدًا أو بحوالة فأعده بنفسك وسجّل ذلك برقمه المرجعي',
    },
    command: 'sanad refund {order} --amount AMOUNT --reason WHY',
    permission: 'refunds.ask',
  },
  refund_exceeds_return: {
    title: { en: 'More has been refunded than has come back', ar: 'المبلغ المسترد أكبر من قيمة ما أُرجع' },
    fix: {
      en: 'Ask the customer for the rest of the goods, or accept this',
      ar: 'اطلب من العميل بقية البضاعة، أو اقبل الفرق',
    },
    command: 'sanad handling {order}',
  },
  cash_not_collected: {
    title: {
      en: 'The order has left, and nobody is to collect its cash',
      ar: 'خرج الطلب ولا يوجد من يحصّل مبلغه',
    },
    fix: {
      en: 'Ask the carrier or the customer for the money, and record it',
      ar: 'اطلب المبلغ من شركة الشحن أو العميل ثم سجّله',
    },
    command: 'sanad payments record {order} --amount AMOUNT --reference REFERENCE',
    permission: 'payments.record',
  },
  shipped_unpaid: {
    title: { en: 'The order has shipped, and its transfer is not recorded', ar: 'شُحن الطلب ولم تُسجَّل حوالته' },
    fix: {
      en: "Find the transfer in the bank's statement, and record it",
      ar: 'ابحث عن الحوالة في كشف البنك وسجّلها',
    },
    command: 'sanad payments record {order} --amount AMOUNT --reference REFERENCE',
    permission: 'payments.record',
  },
  payment_step_failed: {
    title: { en: "A step of the order's payment has failed", ar: 'فشلت إحدى خطوات دفع الطلب' },
    fix: {
      en: 'Find out why from the provider, and then try the step again',
      ar: 'اعرف السبب من مزوّد الدفع ثم أعد المحاولة',
    },
    remedy: RESUME,
  },
  cod_short: {
    title: { en: 'The carrier has paid over less than it collected', ar: 'حوّلت شركة الشحن أقل مما حصّلت' },
    fix: {
      en: 'Claim the rest from the carrier, or accept this as its fee',
      ar: 'طالب شركة الشحن بالباقي، أو اقبل الفرق على أنه رسومها',
    },
    command: 'sanad payments {order}',
  },
  cod_over: {
    title: { en: 'The carrier has paid over more than it collected', ar: 'حوّلت شركة الشحن أكثر مما حصّلت' },
    fix: {
      en: 'Check its statement, and reverse an entry that is wrong',
      ar: 'راجع كشفها واعكس القيد الخاطئ',
    },
    command: 'sanad payments {order}',
  },
  cod_overdue: {
    title: {
      en: 'Carriers have kept collected cash for too long',
      ar: 'تأخرت شركات الشحن في تحويل المبالغ المحصَّلة',
    },
    fix: { en: 'Ask them for their statements, and import those', ar: 'اطلب كشوفها واستوردها' },
    command: 'sanad cod list --state overdue',
  },
};
