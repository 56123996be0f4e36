import { reasons } from '../catalog';

export const ORDER_COMMANDS_REFUSALS = {
  ...reasons(409, 'not_allowed', {
    order_cancelled: { en: 'The order is cancelled', ar: 'الطلب ملغى' },
    order_being_cancelled: { en: 'The order is being cancelled', ar: 'الطلب قيد الإلغاء' },
    order_closed: { en: 'The order is closed', ar: 'الطلب مغلق' },
    order_details_incomplete: {
      en: "The order's details are incomplete. Refresh it from Salla.",
      ar: 'تفاصيل الطلب ناقصة. حدّثه من سلة.',
    },
    order_needs_salla_token: {
      en: 'This change must be sent to Salla, and Sanad has no token for the store. Connect the store first.',
      ar: 'يجب إرسال هذا التغيير إلى سلة، وليس لدى سند رمز وصول للمتجر. اربط المتجر أولًا.',
    },
    order_has_pending_request: {
      en: 'Another cancel or address change is pending. Wait for it, or withdraw it.',
      ar: 'يوجد إلغاء أو تغيير عنوان آخر قيد التنفيذ. انتظره أو اسحبه.',
    },
    order_list_full: {
      en: 'The order has {limit} {list}, which is the limit',
      ar: 'بلغ الطلب الحد الأقصى ({limit}) في: {list}',
    },
    order_fully_shipped: {
      en: 'The whole order has shipped. Open a return instead.',
      ar: 'شُحن الطلب كاملًا. افتح طلب إرجاع بدلًا من ذلك.',
    },
    order_partly_shipped: {
      en: 'The order is partly shipped. Cancel the rest by line, or open a return.',
      ar: 'شُحن جزء من الطلب. ألغِ الوحدات المتبقية، أو افتح طلب إرجاع.',
    },
    order_shipped_lines_unknown: {
      en: 'The order is partly shipped, but Salla has not said which lines',
      ar: 'شُحن جزء من الطلب، ولم تحدد سلة أي المنتجات شُحنت',
    },
    order_unconfirmed_for_partial_cancel: {
      en: 'The order is not confirmed, so it can only be cancelled whole',
      ar: 'الطلب غير مؤكد، فلا يمكن إلغاؤه إلا كاملًا',
    },
    order_has_no_hold: { en: 'The order has no hold', ar: 'لا يوجد تعليق على الطلب' },
    order_placement_on_hold: {
      en: "The order's placement is on hold. Resume it instead.",
      ar: 'تأكيد الطلب متوقف. استأنفه بدلًا من ذلك.',
    },
    hold_needs_fulfillment_override: {
      en: 'The warehouse reported extra units. Override the fulfillment to lift this hold.',
      ar: 'أبلغ المستودع عن وحدات زائدة. اقبلها أو ارفضها في أمر التجهيز لرفع هذا التعليق.',
    },
    order_already_released: {
      en: 'The order has already been sent to the warehouse',
      ar: 'سبق إرسال الطلب إلى المستودع',
    },
    order_cannot_be_released: { en: '{cause}', ar: 'لا يمكن إرسال الطلب إلى المستودع الآن. {cause}' },
    address_changes_off: {
      en: "Address changes are off in the store's command policy",
      ar: 'تغيير العنوان معطّل في سياسة أوامر المتجر',
    },
    address_change_after_shipping: {
      en: 'The order has shipped. If it comes back, reship it to the new address.',
      ar: 'شُحن الطلب. إن عاد فأعد شحنه إلى العنوان الجديد.',
    },
    address_change_after_completion: {
      en: 'Salla does not change the address of a completed order',
      ar: 'لا تغيّر سلة عنوان طلب حالته «تم التنفيذ»',
    },
    order_unpaid: { en: 'Nothing has been paid for the order', ar: 'لم يُدفع شيء من قيمة الطلب' },
    order_has_no_refundable_balance: {
      en: 'No refundable balance remains',
      ar: 'لم يبقَ مبلغ قابل للاسترداد',
    },
    order_not_shipped: {
      en: 'Nothing of the order is known to have shipped',
      ar: 'لم يُسجَّل شحن أي شيء من الطلب',
    },
    order_has_nothing_to_return: {
      en: 'The order has no shipped units that are not already in a return',
      ar: 'لا توجد في الطلب وحدات مشحونة خارج طلبات الإرجاع الحالية',
    },
    reship_finished: {
      en: 'The reship has no unshipped units to withdraw',
      ar: 'لا توجد في إعادة الشحن وحدات غير مشحونة يمكن سحبها',
    },
    request_not_pending: {
      en: 'The request is no longer pending: it is {state}',
      ar: 'لم يعد هذا الإجراء قيد التنفيذ، وحالته: {state}',
    },
    request_already_sent: {
      en: 'The request has been sent to Salla, so it cannot be withdrawn',
      ar: 'أُرسل هذا الإجراء إلى سلة، فلا يمكن سحبه',
    },
    request_outcome_pending: {
      en: 'Sanad is still checking whether Salla applied the request. Wait for the outcome.',
      ar: 'ما زال سند يتحقق من تنفيذ سلة لهذا الإجراء. انتظر النتيجة.',
    },
  }),
  ...reasons(409, 'needs_override', {
    order_has_outside_label: {
      en: 'The order has a label that Sanad did not ask for, so somebody may be about to ship it',
      ar: 'للطلب بوليصة لم يطلبها سند، فقد يكون أحد على وشك شحنه',
    },
    reship_after_refund: { en: 'The order has been refunded', ar: 'رُدّت قيمة الطلب' },
    reship_repeats_units: {
      en: 'Some of those units have been reshipped already',
      ar: 'سبقت إعادة شحن بعض هذه الوحدات',
    },
  }),
  ...reasons(409, 'exceeds_line', {
    cancel_exceeds_unshipped: {
      en: 'Only {available} of "{product}" are unshipped, so {quantity} cannot be cancelled',
      ar: 'غير المشحون من «{product}» {available} فقط، فلا يمكن إلغاء {quantity}',
    },
    reship_exceeds_shipped: {
      en: 'Only {available} of "{product}" have shipped, so {quantity} cannot be reshipped',
      ar: 'المشحون من «{product}» {available} فقط، فلا يمكن إعادة شحن {quantity}',
    },
  }),
  ...reasons(409, 'stale_version', {
    order_version_stale: {
      en: 'Order {order} is at version {version}, not {expected}. Read it again, and repeat the command.',
      ar: 'الطلب {order} الآن في الإصدار {version} لا {expected}. راجع وضعه ثم أعد الإجراء.',
    },
  }),
  ...reasons(404, 'not_found', {
    order_reship_not_found: { en: 'There is no reship {id}', ar: 'لا توجد إعادة الشحن {id}' },
    order_request_not_found: { en: 'There is no request {id}', ar: 'لا يوجد الإجراء {id}' },
  }),
  ...reasons(422, 'invalid_request', {
    erasure_needs_one_subject: {
      en: '{field} or order_id must be given, and not both',
      ar: 'حدّد العميل أو الطلب، لا كليهما',
    },
    address_needs_coordinates: {
      en: '{field} must be given: Salla needs them',
      ar: 'الإحداثيات مطلوبة، فسلة تحتاجها',
    },
    line_unknown: { en: '{field} is not one of its lines: {lines}', ar: 'هذا ليس من بنود الطلب: {lines}' },
    hold_not_releasable: {
      en: '{field} is not one of the holds that can be released',
      ar: 'لا يمكن رفع هذا التعليق',
    },
    location_not_active: {
      en: "{field} is not one of the store's active locations",
      ar: 'هذا ليس من مواقع المتجر النشطة',
    },
    order_at_other_location: {
      en: '{field} is not {location}, where the order is. Relocate the order instead.',
      ar: 'الطلب في {location}. انقله إلى الفرع الآخر بدلًا من ذلك.',
    },
    address_unchanged: { en: "{field} is the order's address already", ar: 'هذا هو عنوان الطلب الحالي' },
    address_too_vague: {
      en: '{field} must have a line, a street or a short_address',
      ar: 'أدخل سطر العنوان أو الشارع أو العنوان المختصر',
    },
    reship_needs_collect: {
      en: '{field} must be given, or zero: it is not known whether the {amount} was paid on delivery',
      ar: 'أدخل المبلغ المطلوب تحصيله أو صفرًا، فلا يُعرف هل دُفع {amount} عند الاستلام',
    },
    reship_collect_too_high: {
      en: '{field} is more than the {amount} that may be unpaid',
      ar: 'المبلغ أكبر من {amount} الذي قد يكون غير مدفوع',
    },
    reship_needs_location: {
      en: "{field} must be given, since the order's branch is not known",
      ar: 'اختر الموقع، ففرع الطلب غير معروف',
    },
    cancel_cannot_be_confirmed_by_hand: {
      en: '{field} cannot be true for a cancel, which completes by itself once Salla shows it',
      ar: 'لا يمكن تأكيد الإلغاء يدويًا، فهو يكتمل تلقائيًا حين يظهر في سلة',
    },
    amount_in_other_currency: {
      en: '{field} is in {given}, and the order is in {currency}',
      ar: 'المبلغ بعملة {given}، والطلب بعملة {currency}',
    },
    amount_invalid: { en: '{field} {cause}', ar: 'المبلغ غير صالح: {cause}' },
  }),
};
