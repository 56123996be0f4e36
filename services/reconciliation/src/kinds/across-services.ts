import { type Kinds, retell, SIGNED } from './kind';

/** What this service finds by comparing the owners with each other. */
export const ACROSS_SERVICES: Kinds = {
  reservation_differs: {
    title: {
      en: 'The stock that is held for the order is not what it asks for',
      ar: 'المخزون المحجوز للطلب لا يطابق ما يحتاجه',
    },
    fix: {
      en: 'Tell inventory again what the order asks for. It books only the difference',
      ar: 'أبلغ المخزون مجددًا بما يحتاجه الطلب، وسيقيّد الفرق فقط',
    },
    remedy: retell('inventory', 'stock.manage'),
  },
  shipped_differs: {
    title: {
      en: 'The ledger has not booked what the order has shipped',
      ar: 'سجل المخزون لم يقيّد ما شُحن من الطلب',
    },
    fix: {
      en: 'Tell inventory again what has shipped. It books only the difference',
      ar: 'أبلغ المخزون مجددًا بما شُحن، وسيقيّد الفرق فقط',
    },
    remedy: retell('inventory', 'stock.manage'),
  },
  reservation_orphaned: {
    title: { en: 'Stock is still reserved for a cancelled order', ar: 'ما زال هناك مخزون محجوز لطلب ملغى' },
    fix: {
      en: 'Release the reservation, so that its units can be sold',
      ar: 'حرّر الحجز لتعود وحداته متاحة للبيع',
    },
    remedy: {
      permission: 'stock.reserve',
      service: 'inventory',
      path: '/v1/stores/{store_id}/reservations/{reservation}/release',
      body: SIGNED,
    },
  },
  reservation_copy_behind: {
    title: { en: 'The order has missed news of its reservation', ar: 'فات الطلبَ تحديثٌ عن حجزه' },
    fix: { en: 'Have inventory publish the reservation again', ar: 'اجعل المخزون ينشر الحجز من جديد' },
    remedy: {
      permission: 'discrepancies.work',
      service: 'inventory',
      path: '/internal/stores/{store_id}/reservations/{reservation}/republish',
      isAutomatic: true,
    },
  },
  shipment_copy_behind: {
    title: { en: 'The order has missed news of its shipment', ar: 'فات الطلبَ تحديثٌ عن شحنته' },
    fix: {
      en: 'Have the shipments service publish the shipment again',
      ar: 'اجعل خدمة الشحنات تنشر الشحنة من جديد',
    },
    remedy: {
      permission: 'discrepancies.work',
      service: 'shipments',
      path: '/internal/stores/{store_id}/shipments/{shipment}/republish',
      isAutomatic: true,
    },
  },
  shipped_excess: {
    title: {
      en: 'Carriers have taken more units than were ordered',
      ar: 'استلمت شركات الشحن وحدات أكثر من المطلوب',
    },
    fix: {
      en: 'Check whether it went out twice. If so, recall the extra parcel, or record the lost units and accept this',
      ar: 'تحقق مما إذا كان قد شُحن مرتين. إن كان كذلك فاسترجع الطرد الزائد، أو سجّل الوحدات المفقودة ثم اقبل الفرق',
    },
    command: 'sanad shipments list --order {order}',
  },
  dispatch_unrecorded: {
    title: {
      en: 'The warehouse has dispatched a parcel, and its shipment does not show that',
      ar: 'سلّم المستودع طردًا ولا يظهر ذلك في شحنته',
    },
    fix: {
      en: 'Tell the shipments service again. It records the pickup, and sends it to Salla if that is switched on',
      ar: 'أبلغ خدمة الشحنات مجددًا، فتسجّل الاستلام وترسله إلى سلة إن كان ذلك مفعّلًا',
    },
    remedy: retell('shipments', 'shipments.review'),
  },
  pickup_undispatched: {
    title: {
      en: 'The carrier has a parcel that the warehouse has not dispatched',
      ar: 'لدى شركة الشحن طرد لم يسجّل المستودع خروجه',
    },
    fix: {
      en: "Ask the warehouse to report the parcel as shipped. If it still has it, reject the carrier's scan",
      ar: 'اطلب من المستودع تسجيل خروج الطرد. وإن كان ما زال لديه فارفض مسح شركة الشحن',
    },
    command: 'sanad shipments show {ref}',
  },
  relocation_unacknowledged: {
    title: {
      en: "The system {system} has not booked the order's move to another branch",
      ar: 'لم يقيّد النظام {system} نقل الطلب إلى فرع آخر',
    },
    fix: {
      en: 'Check that {system} is running, and publish the relocation again. It keeps its operation key, so it is booked once',
      ar: 'تأكد من أن {system} يعمل ثم انشر النقل من جديد. يبقى مفتاح العملية نفسه فلا يُقيَّد مرتين',
    },
    remedy: retell('subscribers', 'relocations.move', { relocation_id: '{relocation}' }),
  },
  order_unacknowledged: {
    title: {
      en: 'The system {system} has not booked the order as it now stands',
      ar: 'لم يقيّد النظام {system} الطلب بحالته الحالية',
    },
    fix: {
      en: 'Check that {system} is running, and publish the order again under a new version',
      ar: 'تأكد من أن {system} يعمل ثم انشر الطلب من جديد بإصدار جديد',
    },
    remedy: retell('subscribers', 'discrepancies.work'),
  },
};
