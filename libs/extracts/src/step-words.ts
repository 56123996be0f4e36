import type { Permission } from '@sanad/access';
import type { Translations } from '@sanad/http';
import type { WaitStep } from './waits';

export interface StepText {
  on:
    'salla' | 'customer' | 'store' | 'inventory' | 'provider' | 'warehouse' | 'carrier' | 'system' | 'sanad';
  /** Follows "it is waiting for". */
  what: Translations;
  /** What a person can do about it, if anything. */
  next?: Translations;
  command?: string;
  permission?: Permission;
}

/** Fills in each `{name}`. */
export const fill = (template: string, valueOf: (name: string) => string | null | undefined): string =>
  template.replace(/\{(\w+)\}/g, (_whole, name: string) => valueOf(name) ?? name.toUpperCase());

/** The same for a shell, where an item's name could otherwise be taken for a command. */
export const fillCommand = (template: string, valueOf: (name: string) => string | null | undefined): string =>
  fill(template, (name) => {
    const value = valueOf(name);
    return !value || /^[\w.:-]+$/.test(value) ? value : `'${value.replaceAll("'", `'\\''`)}'`;
  });

/** Those that hold an order back the most come first. */
export const STEPS: Record<WaitStep, StepText> = {
  details: {
    on: 'salla',
    what: { en: 'its lines and prices to be read from Salla', ar: 'قراءة بنوده وأسعاره من سلة' },
    next: { en: 'Refresh the order from Salla', ar: 'حدّث الطلب من سلة' },
    command: 'sanad orders refresh {order}',
    permission: 'salla.refresh',
  },
  payment: {
    on: 'customer',
    what: { en: 'the customer to pay', ar: 'دفع العميل' },
    next: {
      en: 'Ask the customer to pay, and ship nothing until then',
      ar: 'ذكّر العميل بالدفع، ولا تشحن شيئًا قبل ذلك',
    },
  },
  review: {
    on: 'store',
    what: { en: 'the store to review it in Salla', ar: 'مراجعة المتجر له في سلة' },
    next: { en: "Review it in Salla's dashboard", ar: 'راجع الطلب في لوحة تحكم سلة' },
  },
  stock: {
    on: 'inventory',
    what: { en: 'inventory to reserve or release its stock', ar: 'حجز مخزونه أو تحريره' },
    next: { en: 'Check that the inventory service is running', ar: 'تأكد من أن خدمة المخزون تعمل' },
    command: 'sanad status',
    permission: 'operate',
  },
  payment_operation: {
    on: 'provider',
    what: { en: 'the result of a payment or a refund', ar: 'نتيجة عملية دفع أو استرداد' },
    next: {
      en: 'Do not send it again. Sanad keeps checking the result',
      ar: 'لا تكرر العملية، فسند يواصل التحقق من نتيجتها',
    },
    command: 'sanad payments {order}',
    permission: 'read',
  },
  refund_approval: {
    on: 'store',
    what: { en: 'a second person to approve its refund', ar: 'موافقة شخص ثانٍ على استرداد مبلغه' },
    next: {
      en: 'Have a second person approve the refund, or cancel it',
      ar: 'اطلب من شخص ثانٍ الموافقة على الاسترداد، أو ألغه',
    },
    command: 'sanad refund approve {id} --reason WHY',
    permission: 'refunds.approve',
  },
  resume: {
    on: 'store',
    what: { en: 'a person to resume or cancel it', ar: 'أن يستأنفه موظف أو يلغيه' },
    next: {
      en: 'Fix the cause and resume the order, or cancel it',
      ar: 'عالج السبب ثم استأنف الطلب، أو ألغِه',
    },
  },
  cancel: {
    on: 'warehouse',
    what: { en: 'its cancellation to be confirmed', ar: 'تأكيد إلغائه' },
    next: {
      en: 'Do not confirm it to the customer yet. Check who has not answered',
      ar: 'لا تؤكد للعميل بعد، وتحقق من الجهة التي لم ترد',
    },
    command: 'sanad handling {order}',
    permission: 'read',
  },
  address_change: {
    on: 'warehouse',
    what: { en: 'its new address to be confirmed', ar: 'تأكيد عنوانه الجديد' },
    next: {
      en: 'Do not confirm it to the customer yet. Check who has not answered',
      ar: 'لا تؤكد للعميل بعد، وتحقق من الجهة التي لم ترد',
    },
    command: 'sanad handling {order}',
    permission: 'read',
  },
  hold: {
    on: 'store',
    what: { en: 'a person to release it from hold', ar: 'أن يرفع موظف التعليق عنه' },
    next: {
      en: 'Release it once the reason for the hold is settled, or cancel it',
      ar: 'ارفع التعليق متى زال سببه، أو ألغِ الطلب',
    },
    command: 'sanad release {order} --hold {id} --reason WHY',
    permission: 'orders.hold',
  },
  restock: {
    on: 'store',
    what: { en: 'stock that its branch does not have', ar: 'مخزون لا يتوفر في فرعه' },
    next: {
      en: 'Receive more stock, move the order to a branch that has it, or cancel those units',
      ar: 'استلم مخزونًا إضافيًا، أو انقل الطلب إلى فرع يتوفر فيه، أو ألغِ تلك الوحدات',
    },
    command: 'sanad relocate where {order}',
    permission: 'read',
  },
  relocation: {
    on: 'salla',
    what: { en: 'Salla to confirm its move to another branch', ar: 'تأكيد سلة لنقله إلى فرع آخر' },
    next: {
      en: 'Do not move it again. Check the progress of the move',
      ar: 'لا تنقله مرة أخرى، وتابع حالة النقل',
    },
    command: 'sanad relocate show {id}',
    permission: 'read',
  },
  unbarring: {
    on: 'store',
    what: { en: 'a person to resolve what blocks its shipping', ar: 'معالجة ما يمنع شحنه' },
    next: {
      en: 'Do not ship it yet. Find out what the customer should still get, and cancel the rest',
      ar: 'لا تشحنه الآن. تحقق مما يستحقه العميل، وألغِ الباقي',
    },
    command: 'sanad payments {order}',
    permission: 'read',
  },
  confirmation: {
    on: 'customer',
    what: { en: 'the customer to confirm it', ar: 'تأكيد العميل له' },
    next: {
      en: 'Ask the customer whether they will pay on delivery, and only then send it to the warehouse',
      ar: 'اسأل العميل هل سيدفع عند الاستلام، وبعدها فقط أرسله إلى المستودع',
    },
    command: 'sanad fulfill {order} --reason WHY',
    permission: 'orders.fulfill',
  },
  release: {
    on: 'store',
    what: { en: 'a person to send it to the warehouse', ar: 'أن يرسله موظف إلى المستودع' },
    next: {
      en: 'Send it to the warehouse, unless somebody is already shipping it by hand',
      ar: 'أرسله إلى المستودع، ما لم يكن أحد يشحنه يدويًا',
    },
    command: 'sanad fulfill {order} --reason WHY',
    permission: 'orders.fulfill',
  },
  store_shipping: {
    on: 'store',
    what: { en: 'the store to ship it', ar: 'أن يشحنه المتجر' },
    next: { en: 'Pack and ship it as the store usually does', ar: 'جهّزه واشحنه بالطريقة المعتادة في المتجر' },
  },
  warehouse_acceptance: {
    on: 'warehouse',
    what: { en: 'the warehouse to accept it', ar: 'قبول المستودع له' },
  },
  label: {
    on: 'carrier',
    what: { en: 'its shipping label', ar: 'بوليصة شحنه' },
  },
  picking: {
    on: 'warehouse',
    what: { en: 'the warehouse to pack and ship it', ar: 'أن يجهّزه المستودع ويشحنه' },
    next: { en: 'If it is late, ask the warehouse why', ar: 'إن تأخر فاسأل المستودع عن السبب' },
    command: 'sanad handling {order}',
    permission: 'read',
  },
  pickup: {
    on: 'carrier',
    what: { en: 'the carrier to collect it', ar: 'استلام شركة الشحن له' },
  },
  return_approval: {
    on: 'store',
    what: { en: 'its return to be approved or rejected', ar: 'قبول طلب إرجاعه أو رفضه' },
    next: { en: 'Approve the return, or reject it', ar: 'اقبل طلب الإرجاع أو ارفضه' },
    command: 'sanad returns approve {id}',
    permission: 'returns.decide',
  },
  return_arrival: {
    on: 'customer',
    what: { en: 'the returned goods to arrive', ar: 'وصول البضاعة المرتجعة' },
    next: {
      en: 'Receive the goods when they arrive, or withdraw the return if they will not',
      ar: 'استلم البضاعة عند وصولها، أو اسحب طلب الإرجاع إن لم تصل',
    },
    command: 'sanad returns receive {id} --location BRANCH',
    permission: 'returns.receive',
  },
  return_inspection: {
    on: 'warehouse',
    what: { en: 'the returned goods to be inspected', ar: 'فحص البضاعة المرتجعة' },
    next: { en: 'Restock the goods, or write them off', ar: 'أعد البضاعة إلى المخزون أو اشطبها' },
    command: 'sanad returns inspect {id} --restock LINE=UNITS',
    permission: 'returns.receive',
  },
  return_settlement: {
    on: 'store',
    what: { en: 'its return to be refunded or replaced', ar: 'استرداد مبلغ مرتجعه أو استبداله' },
    next: {
      en: 'Refund the customer for what came back, or send a replacement',
      ar: 'ردّ للعميل مبلغ ما أرجعه، أو أرسل له بديلًا',
    },
    command: 'sanad returns settle {id} refund',
    permission: 'returns.decide',
  },
  refund: {
    on: 'store',
    what: { en: 'its payment to be refunded', ar: 'إعادة مبلغه إلى العميل' },
    next: {
      en: 'Check that the customer has not been paid back some other way, and then refund it',
      ar: 'تأكد من أن المبلغ لم يُعد إلى العميل بطريقة أخرى، ثم ردّه',
    },
    command: 'sanad refund {order} --amount AMOUNT --reason WHY',
    permission: 'refunds.ask',
  },
  news: {
    on: 'salla',
    what: { en: 'a status update, which is long overdue', ar: 'تحديث حالته المتأخر' },
    next: {
      en: 'Find out whether it has shipped, and set its status in Salla',
      ar: 'تحقق هل شُحن، وحدّث حالته في سلة',
    },
    command: 'sanad orders refresh {order}',
    permission: 'salla.refresh',
  },
  delivery: {
    on: 'carrier',
    what: { en: 'the carrier to deliver it', ar: 'أن توصله شركة الشحن' },
  },
  remittance: {
    on: 'carrier',
    what: { en: 'the carrier to pay out the collected cash', ar: 'تحويل شركة الشحن للمبلغ المحصَّل' },
    next: { en: "Import the carrier's statement when it comes", ar: 'استورد كشف شركة الشحن عند وصوله' },
    command: 'sanad cod import FILE',
    permission: 'payments.record',
  },
  mapping: {
    on: 'store',
    what: { en: 'one of its lines to be matched to an item and a branch', ar: 'ربط أحد بنوده بصنف وفرع' },
    next: { en: 'Match the line to an item and a branch', ar: 'اربط البند بصنفه وفرعه' },
    command: 'sanad stock map {order} {id} --item ITEM --location BRANCH',
    permission: 'stock.manage',
  },
  time_write: {
    on: 'salla',
    what: { en: 'its pickup or delivery time to reach Salla', ar: 'وصول وقت استلامه أو توصيله إلى سلة' },
  },
  acknowledgement: {
    on: 'system',
    what: { en: 'the system {id} to confirm it', ar: 'تأكيد النظام {id} لاستلامه' },
  },
  relocation_acknowledgement: {
    on: 'system',
    what: { en: 'the system {id} to confirm its move', ar: 'تأكيد النظام {id} لنقله' },
  },
  timer: {
    on: 'sanad',
    what: { en: 'an automatic step', ar: 'خطوة تلقائية' },
    next: { en: 'Run the step now', ar: 'نفّذ الخطوة الآن' },
  },
};
