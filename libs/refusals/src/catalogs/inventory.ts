import { reasons } from '../catalog';

export const INVENTORY_REFUSALS = {
  ...reasons(404, 'not_found', {
    stock_item_not_found: {
      en: 'There is no item {item} in this store',
      ar: 'لا يوجد الصنف {item} في هذا المتجر',
    },
    stock_count_not_found: { en: 'There is no count {count}', ar: 'لا يوجد الجرد {count}' },
    reservation_not_found: { en: 'There is no reservation {id}', ar: 'لا يوجد الحجز {id}' },
    order_stock_not_found: {
      en: 'Inventory has no lines for order {order}',
      ar: 'لا توجد في المخزون بنود للطلب {order}',
    },
    stock_line_not_found: { en: 'The order has no line {line}', ar: 'لا يوجد البند {line} في الطلب' },
  }),
  ...reasons(422, 'invalid_request', {
    stock_date_invalid: {
      en: 'as_of must be a day such as 2026-01-31, or an RFC 3339 time (in a URL, write + as %2B)',
      ar: 'أدخل تاريخًا مثل 2026-01-31، أو وقتًا بصيغة RFC 3339',
    },
    count_in_future: { en: 'as_of must not be in the future', ar: 'لا يمكن أن يكون وقت الجرد في المستقبل' },
    movement_is_zero: { en: 'delta must not be zero', ar: 'لا يمكن أن تكون الكمية صفرًا' },
    movement_must_add: { en: 'delta must be positive for a {reason}', ar: 'أدخل كمية موجبة لهذه الحركة' },
    movement_must_remove: { en: 'delta must be negative for a {reason}', ar: 'أدخل كمية سالبة لهذه الحركة' },
    movement_order_not_allowed: {
      en: 'Only a return can have an order_id',
      ar: 'لا يُذكر الطلب إلا مع حركة إرجاع',
    },
    movement_reference_not_allowed: {
      en: "Leave out the reference. An order's return uses the order as its reference.",
      ar: 'اترك المرجع فارغًا، فالطلب هو مرجع الإرجاع.',
    },
    transfer_to_same_location: {
      en: 'to must not be the same as from',
      ar: 'اختر موقعًا غير الموقع المنقول منه',
    },
    item_has_no_stock: {
      en: '"{product}" is a bundle or an intangible item, so it has no stock of its own',
      ar: '«{product}» مجموعة منتجات أو صنف غير ملموس، فليس له مخزون خاص به',
    },
    item_id_is_sku: {
      en: '"{given}" matches the SKU of item {item}. Give that id, or a different one for a new item',
      ar: '«{given}» يطابق رمز الصنف {item}. أدخل معرّف ذلك الصنف، أو معرّفًا مختلفًا لصنف جديد',
    },
    item_id_misspelled: {
      en: '"{given}" is another spelling of item {item}. Give that id, or a different one for a new item',
      ar: '«{given}» كتابة أخرى لمعرّف الصنف {item}. أدخل ذلك المعرّف، أو معرّفًا مختلفًا لصنف جديد',
    },
    bundle_components_mismatch: {
      en: 'A bundle must have components, and no other kind of item can have them',
      ar: 'المكوّنات مطلوبة لمجموعة المنتجات، ولا تُقبل لغيرها',
    },
    bundle_component_invalid: {
      en: '{field} must be a known item that is not a bundle',
      ar: 'يجب أن يكون المكوّن صنفًا معروفًا وليس مجموعة منتجات',
    },
    bundle_components_unknown: {
      en: 'Some components of the bundle "{product}" are unknown, so it cannot be reserved',
      ar: 'بعض مكوّنات المجموعة «{product}» غير معروفة، فلا يمكن حجزها',
    },
    mapping_is_empty: { en: 'Give an item, a location or both', ar: 'اختر صنفًا أو موقعًا أو كليهما' },
    mapping_item_unknown: { en: 'This store has no item {item}', ar: 'لا يوجد الصنف {item} في هذا المتجر' },
    stock_rule_repeated: {
      en: 'Item {item} has two rules for the same location. Remove one.',
      ar: 'للصنف {item} قاعدتان للموقع نفسه. احذف إحداهما.',
    },
  }),
  ...reasons(422, 'count_time_needed', {
    count_time_needed: {
      en: 'Stock has moved since this count was exported. Give as_of: the time when it was counted.',
      ar: 'تحرّك المخزون بعد تصدير هذا الملف. حدّد وقت الجرد.',
    },
  }),
  ...reasons(409, 'insufficient_stock', {
    stock_too_low_to_remove: {
      en: '{location} has {available} of "{product}", so {wanted} cannot be removed',
      ar: 'المتاح من «{product}» في {location} هو {available}، فلا يمكن إخراج {wanted}',
    },
    stock_too_low_to_block: {
      en: '{location} has {available} of "{product}", so {wanted} cannot be blocked',
      ar: 'المتاح من «{product}» في {location} هو {available}، فلا يمكن حجب {wanted}',
    },
    stock_too_low_to_reserve: {
      en: '{location} has {available} of "{product}", so {wanted} cannot be reserved',
      ar: 'المتاح من «{product}» في {location} هو {available}، فلا يمكن حجز {wanted}',
    },
    stock_too_low_for_lines: {
      en: '{lines} lines are short. For example, {location} has {available} of "{product}" and needs {wanted}.',
      ar: 'المخزون لا يكفي {lines} من البنود، منها «{product}» في {location}: المتاح {available} والمطلوب {wanted}.',
    },
  }),
  ...reasons(409, 'stock_owned_by_salla', {
    item_owned_by_salla: {
      en: 'Salla manages the stock of "{product}". Change it in Salla, or set stock_owner to ledger.',
      ar: 'سلة تدير مخزون «{product}». عدّله في سلة، أو اجعل سجل سند مالك المخزون.',
    },
    push_needs_ledger: {
      en: "Salla manages this store's stock, so nothing can be pushed. Set stock_owner to ledger first.",
      ar: 'سلة تدير مخزون هذا المتجر، فلا يمكن إرسال الكميات إليها. اجعل سجل سند مالك المخزون أولًا.',
    },
  }),
  ...reasons(409, 'unlimited_item', {
    unlimited_item_not_movable: {
      en: '"{product}" is unlimited at {location}, so it has no quantity to change',
      ar: 'كمية «{product}» في {location} غير محدودة، فلا يمكن تعديلها',
    },
    unlimited_item_not_reservable: {
      en: '"{product}" is unlimited, and the stock policy does not allow reserving unlimited items',
      ar: 'كمية «{product}» غير محدودة، وسياسة المخزون لا تسمح بحجز الأصناف غير المحدودة',
    },
  }),
  ...reasons(409, 'not_blocked', {
    too_few_blocked: {
      en: 'Only {blocked} of "{product}" are blocked at {location}',
      ar: 'المحجوب من «{product}» في {location} هو {blocked} فقط',
    },
  }),
  ...reasons(409, 'exceeds_order', {
    stock_return_exceeds_shipped: {
      en: 'Only {away} of "{product}" have shipped on this order and not been returned',
      ar: 'المشحون من «{product}» في هذا الطلب ولم يُرجَع بعد هو {away} فقط',
    },
  }),
  ...reasons(409, 'repeated_request', {
    movement_repeated: {
      en: 'This repeats movement {id} of {at}, so nothing was done. For a second one, send a new Idempotency-Key.',
      ar: 'هذا تكرار للحركة {id} المسجّلة في {at}، فلم يُسجَّل شيء.',
    },
  }),
  ...reasons(409, 'reservation_closed', {
    reservation_closed: { en: 'Reservation {id} is {state}', ar: 'الحجز {id} لم يعد قائمًا' },
  }),
  ...reasons(409, 'reservation_taken', {
    reservation_of_other_order: {
      en: 'Reservation {id} is for order {order}',
      ar: 'الحجز {id} يخص الطلب {order}',
    },
  }),
  ...reasons(409, 'reservation_differs', {
    reservation_lines_differ: {
      en: "Reservation {id} does not hold exactly the order's lines at one location",
      ar: 'الحجز {id} لا يطابق بنود الطلب في موقع واحد',
    },
  }),
  ...reasons(409, 'revision_taken', {
    reservation_revision_taken: {
      en: 'Revision {revision} of reservation {id} has other lines. Use a higher revision to edit it.',
      ar: 'للنسخة {revision} من الحجز {id} بنود أخرى. استخدم رقم نسخة أعلى لتعديله.',
    },
  }),
  ...reasons(409, 'already_shipped', {
    reserved_units_shipped: {
      en: '{shipped} of "{product}" have shipped from {location}, so the reservation cannot hold fewer',
      ar: 'شُحن {shipped} من «{product}» من {location}، فلا يمكن أن يقل الحجز عن ذلك',
    },
  }),
  ...reasons(409, 'exceeds_reservation', {
    step_exceeds_reserved: {
      en: 'Only {limit} of "{product}" are reserved at {location}',
      ar: 'المحجوز من «{product}» في {location} هو {limit} فقط',
    },
    step_exceeds_shipped: {
      en: 'Only {limit} of "{product}" have shipped from {location}',
      ar: 'المشحون من «{product}» من {location} هو {limit} فقط',
    },
  }),
  ...reasons(409, 'held_by_order', {
    salla_order_holds_stock: {
      en: 'Order {order} is from Salla, and its stock is reserved already. To reserve more, leave out order_id.',
      ar: 'الطلب {order} من سلة ومخزونه محجوز بالفعل. لحجز المزيد، لا تذكر الطلب.',
    },
  }),
  ...reasons(409, 'reference_taken', {
    count_reference_taken: {
      en: 'Count {count} has the same reference but other lines. Use a new reference.',
      ar: 'للجرد {count} المرجع نفسه ببنود مختلفة. استخدم مرجعًا جديدًا.',
    },
  }),
  ...reasons(409, 'count_closed', {
    count_not_held: { en: 'Count {count} is already {state}', ar: 'الجرد {count} لا ينتظر المراجعة' },
  }),
  ...reasons(409, 'located_by_salla', {
    line_located_by_salla: {
      en: 'Salla has this order shipping from {location}. Relocate the order to change that.',
      ar: 'هذا الطلب يُشحن من {location} بحسب سلة. انقل الطلب لتغيير ذلك.',
    },
  }),
  ...reasons(409, 'store_unavailable', {
    stock_sweep_unavailable: {
      en: "Salla's stock cannot be read: the store has no working token, or no branch that holds stock",
      ar: 'تتعذّر قراءة مخزون سلة: ليس للمتجر رمز وصول صالح، أو ليس له فرع فيه مخزون',
    },
  }),
  ...reasons(409, 'facts_changed', {
    stock_differences_changed: {
      en: 'The differences have changed since the preview, so nothing was done. Preview them again.',
      ar: 'تغيّرت الفروق بعد المعاينة، فلم يُنفَّذ شيء. أعد المعاينة.',
    },
  }),
};
