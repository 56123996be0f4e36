import type { Kinds } from './kind';

/** What inventory finds. */
export const STOCK = {
  stock_shortage: {
    title: {
      en: 'Branch {stock} has less of item {item} than is reserved',
      ar: 'المحجوز من الصنف {item} أكثر من المتوفر في الفرع {stock}',
    },
    fix: {
      en: 'Receive more stock, move the orders to another branch, or cancel them. If Salla offers more than is on the shelf, correct its quantity',
      ar: 'استلم كمية إضافية، أو انقل طلباته إلى فرع آخر، أو ألغها. وإن كانت سلة تعرض أكثر مما على الرف فصحّح الكمية فيها',
    },
    command: 'sanad stock explain {item} --location {stock}',
  },
  stock_difference: {
    title: {
      en: 'Salla and the ledger disagree on item {item} at branch {stock}',
      ar: 'كمية الصنف {item} في الفرع {stock} تختلف بين سلة وسجل المخزون',
    },
    fix: {
      en: "If the ledger is right, push the difference to Salla. If Salla is right, set the ledger to Salla's quantity",
      ar: 'إن كان السجل هو الصحيح فأرسل الفرق إلى سلة. وإن كانت سلة هي الصحيحة فاعتمد كميتها في السجل بدلًا من ذلك',
    },
    request: {
      permission: 'stock.manage',
      service: 'inventory',
      path: '/v1/stores/{store_id}/stock/pushes',
      body: { item: '{item}', location: '{stock}' },
    },
  },
  stock_understated: {
    title: {
      en: 'Salla offers fewer of item {item} than branch {stock} has',
      ar: 'تعرض سلة من الصنف {item} أقل مما في الفرع {stock}',
    },
    fix: {
      en: "Check the shelf, and correct the quantity in Salla. If Salla is right, set the ledger to Salla's quantity",
      ar: 'راجع الرف وصحّح الكمية في سلة. وإن كانت سلة هي الصحيحة فاعتمد كميتها في السجل',
    },
    command: 'sanad stock explain {item} --location {stock}',
  },
  restock_unconfirmed: {
    title: {
      en: 'Salla restocked item {item} at branch {stock} before it was back on the shelf',
      ar: 'أعادت سلة الصنف {item} إلى مخزون الفرع {stock} قبل عودته إلى الرف',
    },
    fix: {
      en: "Restock the order's return when the units arrive, or count the item. Until then they are off sale",
      ar: 'أعد وحدات مرتجع الطلب إلى المخزون عند وصولها، أو اجرد الصنف. وحتى ذلك الحين لا تُعرض للبيع',
    },
    command: 'sanad stock explain {item} --location {stock}',
  },
  stock_held_long: {
    title: {
      en: 'Some orders have reserved stock for over 30 days',
      ar: 'طلبات تحجز مخزونًا منذ أكثر من 30 يومًا',
    },
    fix: {
      en: 'Mark each order shipped in Salla if it has left, or cancel it. If a status always means shipped in this store, map it',
      ar: 'اجعل حالة كل طلب في سلة «تم الشحن» إن كان قد خرج، وإلا فألغه. وإن كانت حالةٌ ما تعني الشحن دائمًا في هذا المتجر فحدّد ذلك',
    },
    command: 'sanad stores statuses',
  },
  push_overdue: {
    title: {
      en: 'A quantity change for item {item} has not appeared in Salla',
      ar: 'لم يظهر في سلة تعديل كمية الصنف {item}',
    },
    fix: {
      en: "Salla may still apply it. Check the quantity in Salla's dashboard, and push again only if it is still wrong",
      ar: 'قد تطبّقه سلة لاحقًا. راجع الكمية في لوحة تحكمها، ولا تُعد الإرسال إلا إن بقيت خاطئة',
    },
    command: 'sanad stock push --item {item} --location {stock}',
    permission: 'stock.manage',
  },
  push_rejected: {
    title: { en: 'Salla refused a quantity change for item {item}', ar: 'رفضت سلة تعديل كمية الصنف {item}' },
    fix: { en: 'Fix the problem that Salla reported, then push again', ar: 'عالج سبب الرفض ثم أعد الإرسال' },
    command: 'sanad stock push --item {item} --location {stock}',
    permission: 'stock.manage',
  },
  stock_unreadable: {
    title: {
      en: "Some of Salla's quantities at branch {branch} cannot be read",
      ar: 'تتعذر قراءة بعض كميات سلة في الفرع {branch}',
    },
    fix: {
      en: 'Give each listed item a whole-number quantity in Salla, then read the quantities again',
      ar: 'اجعل كمية كل صنف مذكور عددًا صحيحًا في سلة، ثم اقرأ الكميات من جديد',
    },
    request: { permission: 'stock.manage', service: 'inventory', path: '/v1/stores/{store_id}/stock/sweep' },
  },
  stock_unmatched: {
    title: {
      en: 'Some order lines match no item or branch, so no stock is reserved',
      ar: 'بنود طلبات غير مرتبطة بصنف أو فرع، فلم يُحجز لها مخزون',
    },
    fix: { en: 'Match each line to an item and a branch', ar: 'اربط كل بند بصنفه وفرعه' },
    command: 'sanad stock unmatched',
  },
  count_held: {
    title: {
      en: 'A stock count has unusually large differences, and needs approval',
      ar: 'في الجرد فروق كبيرة وينتظر الموافقة',
    },
    fix: { en: 'Review the count, and approve or reject it', ar: 'راجع الجرد ثم اعتمده أو ارفضه' },
    command: 'sanad stock counts {count}',
  },
  ledger_broken: {
    title: { en: 'The stock ledger does not add up', ar: 'سجل المخزون غير متوازن' },
    fix: {
      en: 'Find what wrote directly to the inventory database, and stop that first',
      ar: 'حدّد الجهة التي عدّلت قاعدة بيانات المخزون مباشرة، وأوقفها أولًا',
    },
    command: 'sanad stock reconcile',
    permission: 'stock.manage',
  },
} satisfies Kinds;
