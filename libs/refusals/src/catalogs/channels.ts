import { reasons } from '../catalog';

export const CHANNELS_REFUSALS = {
  ...reasons(422, 'invalid_request', {
    placement_total_too_large: {
      en: '{field} add up to too large a total',
      ar: 'إجمالي الطلب يتجاوز الحد المسموح',
    },
    placement_discount_too_large: {
      en: '{field} is more than the lines are worth',
      ar: 'الخصم أكبر من قيمة البنود',
    },
    placement_fee_needs_cod: {
      en: '{field} is only for the method cod',
      ar: 'هذه الرسوم للدفع عند الاستلام فقط',
    },
    placement_prepaid_as_cod: {
      en: '{field} is not for cash on delivery. Give the method that the order was paid by.',
      ar: 'الطلب المدفوع مسبقًا لا يكون بالدفع عند الاستلام. حدّد الطريقة التي دُفع بها.',
    },
    placement_takes_no_provider: {
      en: '{field} takes no provider or token for cash, a transfer or an order that is paid already',
      ar: 'لا يُحدَّد مزوّد دفع ولا رمز للدفع النقدي أو التحويل البنكي أو الطلب المدفوع مسبقًا',
    },
    status_mapped_twice: {
      en: '{field} is given two meanings. Take it out of one list.',
      ar: 'للحالة {field} معنيان. احذفها من إحدى القائمتين.',
    },
    booking_version_ahead: {
      en: "{field} {version} is past order {order}'s newest version, {newest}",
      ar: 'الإصدار {version} أحدث من آخر إصدار للطلب {order}، وهو {newest}',
    },
    booking_system_unknown: {
      en: '{field} {system} is not registered in this store',
      ar: 'النظام {system} غير مسجّل في هذا المتجر',
    },
  }),
  ...reasons(404, 'not_found', {
    order_search_empty: {
      en: 'There is no order with the id, reference or tracking number {name} in store {store}',
      ar: 'لا يوجد في المتجر {store} طلب بالمعرّف أو الرقم أو رقم التتبع {name}',
    },
  }),
  ...reasons(409, 'salla_order', {
    placement_belongs_to_salla: {
      en: 'Order {order} was placed in Salla, so it has no placement in Sanad',
      ar: 'أُنشئ الطلب {order} في سلة، فليست له خطوات إنشاء في سند',
    },
  }),
  ...reasons(409, 'not_allowed', {
    placement_not_resumable: {
      en: 'Order {order} is {state}, and has no step to resume',
      ar: 'لا توجد في الطلب {order} خطوة يمكن استئنافها، وحالته: {state}',
    },
  }),
  ...reasons(409, 'stock_owned_by_salla', {
    placement_needs_ledger_stock: {
      en: "Sanad cannot reserve stock that Salla owns. Set the store's stock_owner to ledger.",
      ar: 'لا يستطيع سند حجز مخزون تديره سلة. اجعل سند مالك مخزون المتجر أولًا.',
    },
  }),
  ...reasons(409, 'no_location', {
    placement_has_no_location: {
      en: 'The store has no active location that ships an order paid by {method}',
      ar: 'ليس للمتجر موقع نشط يشحن طلبًا طريقة دفعه {method}',
    },
  }),
  ...reasons(409, 'repeated_request', {
    placement_reference_taken: {
      en: 'Channel {channel} already has an order {reference}, with the id {id} and other details, so nothing was done. For a second order, send it with a new Idempotency-Key.',
      ar: 'في القناة {channel} طلب بالرقم {reference} وبتفاصيل مختلفة، فلم يُنشأ شيء. لإنشاء طلب ثانٍ أرسله بمفتاح Idempotency-Key جديد.',
    },
  }),
  ...reasons(503, 'backlog_full', {
    placement_backlog_full: {
      en: "The order was not taken: {waiting} orders are waiting for stock or payment, which is the store's cap. Try again shortly.",
      ar: 'لم يُقبل الطلب لأن الطلبات التي تنتظر المخزون أو الدفع بلغت حد المتجر ({waiting}). أعد المحاولة بعد قليل.',
    },
  }),
  ...reasons(409, 'orders_open', {
    erasure_blocked_by_open_orders: {
      en: 'These orders still need the address: {orders}. Finish or cancel them first.',
      ar: 'هذه الطلبات ما زالت تحتاج إلى العنوان: {orders}. أكملها أو ألغها أولًا.',
    },
  }),
  ...reasons(409, 'too_many_references', {
    reference_limit_reached: {
      en: 'An order, shipment or refund can have at most {limit} references. Remove one first.',
      ar: 'الحد الأقصى لمراجع الطلب أو الشحنة أو الاسترداد هو {limit}. احذف مرجعًا أولًا.',
    },
  }),
};
