import { type Kinds, RESUME } from './kind';

/** What the orders service finds in an order's money. */
export const MONEY = {
  total_mismatch: {
    title: { en: "The order's amounts do not add up to its total", ar: 'مجموع مبالغ الطلب لا يساوي إجماليه' },
    fix: {
      en: "Sanad uses Salla's total. Check it, then accept the discrepancy",
      ar: 'يعتمد سند إجمالي سلة. راجعه ثم اقبل الفرق',
    },
  },
  amount_rounded: {
    title: { en: "One of Salla's amounts was rounded", ar: 'قُرِّب أحد مبالغ سلة' },
    fix: {
      en: 'Check the amount against the invoice, then accept the discrepancy',
      ar: 'طابق المبلغ مع الفاتورة ثم اقبل الفرق',
    },
  },
  fractional_quantity: {
    title: { en: 'A line has a fractional quantity', ar: 'في أحد البنود كمية كسرية' },
    fix: {
      en: 'Pack that line and correct its stock by hand. If a warehouse ships the other lines, fulfill the order',
      ar: 'جهّز هذا البند وصحّح مخزونه يدويًا. وإن كان مستودع يشحن بقية البنود فأرسل الطلب للتجهيز',
    },
  },
  payment_set_aside: {
    title: {
      en: 'A payment entry does not match the order, and is not counted',
      ar: 'قيد دفع لا يطابق الطلب ولم يُحتسب',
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
      en: 'Refund the excess, or reverse the wrong entry',
      ar: 'أعد الزيادة إلى العميل، أو اعكس القيد الخاطئ',
    },
    command: 'sanad payments {order}',
  },
  refund_amount_unknown: {
    title: { en: 'Salla made a refund without stating its amount', ar: 'نفّذت سلة استردادًا دون تحديد مبلغه' },
    fix: {
      en: "Find the amount in Salla's dashboard, and record it",
      ar: 'اعرف المبلغ من لوحة تحكم سلة وسجّله',
    },
    command: 'sanad refund {order} --amount AMOUNT --paid REFERENCE --in-salla --reason WHY',
    permission: 'payments.record',
  },
  refund_unconfirmed: {
    title: {
      en: 'Salla does not confirm the amount of a recorded refund',
      ar: 'لم تؤكد سلة مبلغ استرداد مسجّل',
    },
    fix: {
      en: "Record each refund in Salla's dashboard, to replace this entry. If there is none, reverse the entry",
      ar: 'سجّل كل استرداد يظهر في لوحة تحكم سلة ليحلّ محل هذا القيد. وإن لم يظهر أي استرداد فاعكس القيد',
    },
    command: 'sanad refund {order} --amount AMOUNT --paid REFERENCE --in-salla --reason WHY',
    permission: 'payments.record',
  },
  refund_to_record: {
    title: {
      en: 'Part of a refund must be paid to the customer by hand',
      ar: 'يجب دفع جزء من الاسترداد إلى العميل يدويًا',
    },
    fix: {
      en: 'Pay that amount by transfer, in cash or as store credit, and record it with its reference',
      ar: 'ادفع هذا المبلغ بحوالة أو نقدًا أو رصيدًا في المتجر، ثم سجّله برقمه المرجعي',
    },
    command: 'sanad refund {order} --amount AMOUNT --paid REFERENCE --reason WHY',
    permission: 'payments.record',
  },
  payment_conflict: {
    title: {
      en: "Salla's payment figures for the order disagree",
      ar: 'أرقام الدفع في سلة لهذا الطلب متعارضة',
    },
    fix: {
      en: "Check Salla's dashboard or the bank. Record the payment or reverse the wrong entry, then accept the discrepancy",
      ar: 'تحقق من المدفوع في لوحة تحكم سلة أو لدى البنك، ثم سجّل الدفعة أو اعكس القيد الخاطئ، واقبل الفرق',
    },
    command: 'sanad payments {order}',
  },
  payment_method_unknown: {
    title: {
      en: 'The order is being prepared with no payment and no payment method',
      ar: 'الطلب قيد التجهيز دون دفعة ودون طريقة دفع',
    },
    fix: {
      en: "Set the order's payment method in Salla. If the customer has paid, record the payment",
      ar: 'حدّد طريقة دفع الطلب في سلة. وإن كان العميل قد دفع فسجّل الدفعة',
    },
    command: 'sanad payments record {order} --amount AMOUNT --reference REFERENCE',
    permission: 'payments.record',
  },
  payment_reversed: {
    title: {
      en: 'An entry was reversed by hand, and Salla or the carrier still reports it',
      ar: 'عُكس قيد يدويًا وما زالت سلة أو شركة الشحن تُبلغ عنه',
    },
    fix: {
      en: 'If the money was transferred, restore the entry. If not, accept the discrepancy',
      ar: 'إن كان المبلغ قد حُوِّل فعلًا فاستعد القيد، وإلا فاقبل الفرق',
    },
    command: 'sanad payments restore {order} {ref} --reason WHY',
    permission: 'payments.record',
  },
  delivery_conflict: {
    title: {
      en: 'Reports disagree on whether the customer paid on delivery',
      ar: 'البلاغات متعارضة بشأن دفع العميل عند الاستلام',
    },
    fix: {
      en: 'Ask the carrier. If the customer paid, record the cash. If the parcel came back, receive it as an undelivered return',
      ar: 'اسأل شركة الشحن. إن دفع العميل فسجّل المبلغ، وإن عاد الطرد فاستلمه مرتجعًا لم يُسلَّم',
    },
    command: 'sanad payments record {order} --method cod --amount AMOUNT --reference REFERENCE',
    permission: 'payments.record',
  },
  payment_outcome_unknown: {
    title: {
      en: 'The result of a payment or a refund is unknown',
      ar: 'نتيجة عملية دفع أو استرداد غير معروفة',
    },
    fix: {
      en: 'Do not send it again. Check the dashboard of Salla or the provider, and record the result',
      ar: 'لا تكرر العملية. راجع لوحة تحكم سلة أو مزوّد الدفع، ثم سجّل هل نجحت أم فشلت',
    },
    command: 'sanad refund review {ref} --succeeded|--failed --reason WHY',
    permission: 'payments.record',
  },
  provider_differs: {
    title: {
      en: 'The payment provider has no record of a payment or a refund',
      ar: 'عملية مسجّلة في سند لا تظهر لدى مزوّد الدفع',
    },
    fix: {
      en: "Check the provider's dashboard. If it went through, accept the discrepancy. If not, reverse the entry, and Sanad retries what is still due",
      ar: 'راجع لوحة تحكم المزوّد. إن تمت العملية فاقبل الفرق، وإلا فاعكس القيد ليطلب سند المبلغ المتبقي',
    },
    command: 'sanad payments reverse {order} {ref} --reason WHY',
    permission: 'payments.record',
  },
  refund_not_in_salla: {
    title: {
      en: 'Salla accepted a refund, but does not show it',
      ar: 'قبلت سلة الاسترداد لكنه لا يظهر لديها',
    },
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
      ar: 'أعد المبلغ إلى العميل. وإن كان الدفع نقدًا أو بحوالة فأعده يدويًا وسجّله برقمه المرجعي',
    },
    command: 'sanad refund {order} --amount AMOUNT --reason WHY',
    permission: 'refunds.ask',
  },
  refund_exceeds_return: {
    title: {
      en: 'The refund is more than the returned goods are worth',
      ar: 'المبلغ المسترد أكبر من قيمة المرتجع',
    },
    fix: {
      en: 'Ask the customer for the rest of the goods, or accept the discrepancy',
      ar: 'اطلب من العميل بقية البضاعة، أو اقبل الفرق',
    },
    command: 'sanad handling {order}',
  },
  cash_not_collected: {
    title: {
      en: 'The order shipped unpaid, with no cash on delivery',
      ar: 'شُحن الطلب دون دفع ودون تحصيل عند الاستلام',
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
    request: RESUME,
  },
  cod_short: {
    title: { en: 'The carrier paid out less than it collected', ar: 'حوّلت شركة الشحن أقل مما حصّلت' },
    fix: {
      en: 'Claim the rest from the carrier, or accept the difference as its fee',
      ar: 'طالب شركة الشحن بالباقي، أو اقبل الفرق على أنه رسومها',
    },
    command: 'sanad payments {order}',
  },
  cod_over: {
    title: { en: 'The carrier paid out more than it collected', ar: 'حوّلت شركة الشحن أكثر مما حصّلت' },
    fix: {
      en: "Check the carrier's statement, and reverse the wrong entry",
      ar: 'راجع كشف شركة الشحن واعكس القيد الخاطئ',
    },
    command: 'sanad payments {order}',
  },
  cod_overdue: {
    title: {
      en: 'Carriers are late paying out collected cash',
      ar: 'تأخرت شركات الشحن في تحويل المبالغ المحصَّلة',
    },
    fix: {
      en: 'Ask the carriers for their statements, and import them',
      ar: 'اطلب الكشوف من شركات الشحن واستوردها',
    },
    command: 'sanad cod list --state overdue',
  },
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
} satisfies Kinds;
