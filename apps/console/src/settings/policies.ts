import type { Api } from '@sanad/contracts/api';
import { t } from '../words/language';
import { type Choice, choicesOf } from '../words/terms';

/** `ranked` and `some` are lists, of the store's branches unless they have choices. */
export type Term = { label: string } & (
  | { is: 'flag' | 'whole' | 'seconds' | 'money' }
  | { is: 'text'; optional?: true }
  | { is: 'choice'; of: Choice[] }
  | { is: 'ranked' | 'some'; of?: Choice[] }
);

type PolicyRoute =
  | 'command-policy'
  | 'cod/policy'
  | 'fulfillment-policy'
  | 'shipping/policy'
  | 'stock/policy'
  | 'relocation-policy'
  | 'placement-policy'
  | 'deadlines';

export type Policy = {
  [R in PolicyRoute]: {
    title: string;
    route: R;
    /** A term that is not here is kept as it is. */
    terms: Partial<Record<keyof Api[`PUT /v1/stores/{store}/${R}`]['body'], Term>>;
  };
}[PolicyRoute];

const plain =
  (is: 'flag' | 'whole' | 'seconds' | 'money' | 'text') =>
  (en: string, ar: string): Term => ({ is, label: t(en, ar) });
const flag = plain('flag');
const whole = plain('whole');
const seconds = plain('seconds');

const choices = (words: Record<string, [en: string, ar: string]>): Choice[] =>
  Object.entries(words).map(([value, [en, ar]]) => ({ value, label: t(en, ar) }));

const BRANCHES: Record<'priority' | 'excluded', Term> = {
  priority: { is: 'ranked', label: t('Branches to prefer', 'الفروع المفضّلة') },
  excluded: { is: 'some', label: t('Branches that take no order', 'فروع لا تستقبل طلبات') },
};

export const POLICIES: Policy[] = [
  {
    title: t('Commands', 'الإجراءات'),
    route: 'command-policy',
    terms: {
      address_change: flag('Addresses can be changed', 'السماح بتغيير العنوان'),
      refund_approval_above: plain('money')(
        'A second person approves refunds above',
        'موافقة شخص ثانٍ على استرداد يتجاوز',
      ),
    },
  },
  {
    title: t('Cash on delivery', 'الدفع عند الاستلام'),
    route: 'cod/policy',
    terms: { overdue_days: whole('Days that a carrier may keep cash', 'الأيام المسموح بها لتحويل المبلغ') },
  },
  {
    title: t('Fulfillment', 'التجهيز'),
    route: 'fulfillment-policy',
    terms: {
      confirm_cod: flag('Confirm cash on delivery first', 'تأكيد الدفع عند الاستلام أولًا'),
      short_pick: {
        is: 'choice',
        label: t('When units are missing', 'عند نقص الوحدات'),
        of: choices({
          reallocate: ['Try another branch', 'جرّب فرعًا آخر'],
          hold: ['Hold the order', 'علّق الطلب'],
        }),
      },
      max_age_seconds: seconds('A warehouse accepts within', 'مهلة قبول المستودع'),
      label_seconds: seconds('A label comes within', 'مهلة صدور البوليصة'),
      silence_seconds: seconds('A silent warehouse is down after', 'يُعدّ المستودع متوقفًا بعد'),
      max_waiting: whole('Most orders waiting at one', 'أقصى طلبات منتظرة في مستودع'),
      max_unlabelled: whole('Most parcels with no label', 'أقصى طرود بلا بوليصة'),
      drain_per_second: whole('Queued orders sent a second', 'المُرسَل من المنتظر كل ثانية'),
    },
  },
  {
    title: t('Shipping', 'الشحن'),
    route: 'shipping/policy',
    terms: {
      trust: {
        is: 'ranked',
        label: t('Most trusted first', 'المصادر، والأوثق أولًا'),
        of: choicesOf(['carrier', 'warehouse', 'driver', 'operator']),
      },
      tolerance_seconds: seconds('Times conflict beyond', 'يتعارض الوقتان إن تجاوز الفرق'),
      skew_seconds: seconds('A clock may be off by', 'انحراف الساعة المسموح به'),
      pickup_limit_seconds: seconds('A parcel is collected within', 'مهلة استلام الطرد'),
      courier_id: {
        is: 'text',
        optional: true,
        label: t("Salla's courier id for split parcels", 'معرّف شركة الشحن للطرود المجزأة'),
      },
      cod_per_parcel: flag('Each parcel collects its share of the cash', 'يحصّل كل طرد حصته من المبلغ'),
    },
  },
  {
    title: t('Stock', 'المخزون'),
    route: 'stock/policy',
    terms: {
      safety_stock: whole('Safety stock of each item', 'مخزون الأمان لكل صنف'),
      unlimited: {
        is: 'choice',
        label: t('Unlimited items', 'الأصناف غير المحدودة'),
        of: choices({ sell: ['Can be reserved', 'يمكن حجزها'], refuse: ['Are refused', 'يُرفض حجزها'] }),
      },
      review_units: whole('Review a count that is off by, in units', 'يُراجع الجرد إن بلغ فرقه بالوحدات'),
      review_factor: whole('And by a factor of', 'وبلغ هذا العدد من الأضعاف'),
    },
  },
  {
    title: t('Relocations', 'النقل بين الفروع'),
    route: 'relocation-policy',
    terms: {
      requires: {
        is: 'some',
        label: t('A destination must', 'شروط فرع الوجهة'),
        of: choices({
          holds_stock: ['Hold stock', 'يحتفظ بمخزون'],
          ships: ['Ship', 'يشحن'],
          takes_cod: ['Take cash on delivery', 'يقبل الدفع عند الاستلام'],
        }),
      },
      ...BRANCHES,
      retries: whole('Retries without a person', 'إعادة المحاولة دون موظف'),
      max_snapshot_age_seconds: seconds('A quantity may be as old as', 'أقصى عمر لقراءة الكمية'),
      tolerated_units: whole('Unexplained units to tolerate', 'الفرق المقبول بالوحدات'),
    },
  },
  {
    title: t('Orders from other channels', 'طلبات القنوات الأخرى'),
    route: 'placement-policy',
    terms: {
      sequence: {
        is: 'choice',
        label: t('Order of steps', 'ترتيب الخطوات'),
        of: choices({
          reserve_then_authorize: ['Stock, then payment', 'المخزون ثم الدفع'],
          authorize_then_reserve: ['Payment, then stock', 'الدفع ثم المخزون'],
          both_at_once: ['Both at once', 'كلاهما معًا'],
        }),
      },
      capture_on: {
        is: 'choice',
        label: t('Take the money on', 'يُسحب المبلغ عند'),
        of: choices({ confirmation: ['Confirmation', 'التأكيد'], shipping: ['Shipping', 'الشحن'] }),
      },
      provider: plain('text')('Payment provider', 'مزوّد الدفع'),
      tax_percent: plain('text')('VAT in prices, in percent', 'نسبة الضريبة في الأسعار'),
      ...BRANCHES,
      hold_seconds: seconds('Stock is held for a payment', 'مدة حجز المخزون للدفع'),
      transfer_seconds: seconds('And for a bank transfer', 'ومدته للحوالة البنكية'),
    },
  },
  {
    title: t('When a wait needs attention', 'مهل الانتظار قبل التنبيه'),
    route: 'deadlines',
    terms: {
      picking: seconds('Picking and shipping', 'التجهيز والشحن'),
      hold: seconds('A hold', 'التعليق'),
      cancel: seconds('A cancellation', 'الإلغاء'),
      address_change: seconds('An address change', 'تغيير العنوان'),
      refund_approval: seconds('Approving a refund', 'الموافقة على الاسترداد'),
      payment_operation: seconds('A payment or a refund', 'عملية دفع أو استرداد'),
      return_approval: seconds('Approving a return', 'قبول الإرجاع'),
      return_arrival: seconds('A return arriving', 'وصول المرتجع'),
      return_inspection: seconds('Inspecting a return', 'فحص المرتجع'),
      return_settlement: seconds('Settling a return', 'تسوية الإرجاع'),
      dispatch_report: seconds('Reporting a dispatch', 'الإبلاغ عن الخروج'),
      acknowledgement: seconds('Booking in another system', 'التقييد في نظام آخر'),
    },
  },
];
