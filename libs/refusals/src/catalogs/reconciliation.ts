import { reasons } from '../catalog';

export const RECONCILIATION_REFUSALS = {
  ...reasons(404, 'not_found', {
    reconciliation_not_found: { en: 'There is no reconciliation {id}', ar: 'لا توجد عملية المطابقة {id}' },
    discrepancy_not_found: { en: 'There is no discrepancy {id}', ar: 'لا يوجد الاختلاف {id}' },
    cause_has_nothing_open: {
      en: 'There is no open discrepancy with the cause {cause}',
      ar: 'لا توجد فروقات مفتوحة لهذا السبب',
    },
  }),
  ...reasons(409, 'not_open', {
    discrepancy_not_open: { en: 'The discrepancy is already {state}', ar: 'هذا الفرق لم يعد مفتوحًا' },
  }),
  ...reasons(409, 'facts_changed', {
    discrepancy_changed: {
      en: 'The discrepancy has changed since version {version}. Now: {detail}',
      ar: 'تغيّرت تفاصيل الفرق بعد أن فتحته. راجعها ثم أعد المحاولة',
    },
    discrepancy_unconfirmed: {
      en: 'Sanad cannot confirm the discrepancy while an update of its order is in flight or parked. Try again shortly',
      ar: 'يتعذّر التحقق من الفرق لأن للطلب تحديثًا لم يُعالج بعد. أعد المحاولة بعد قليل',
    },
  }),
  ...reasons(409, 'by_hand', {
    fix_is_manual: { en: 'Sanad cannot apply this fix. {fix}', ar: 'هذا الإجراء يُنفَّذ يدويًا. {fix}' },
  }),
  ...reasons(409, 'still_parked', {
    replay_failed_again: {
      en: 'The message failed again: {cause}',
      ar: 'فشلت معالجة الرسالة مرة أخرى: {cause}',
    },
  }),
  ...reasons(409, 'preview_needed', {
    bulk_preview_used_up: {
      en: 'That preview has nothing left for this cause and action. Ask for a new one with ?preview=true',
      ar: 'لم يبقَ شيء من هذه المعاينة. اطلب معاينة جديدة',
    },
  }),
  ...reasons(409, 'no_channel', {
    alerts_have_no_channel: {
      en: 'No alert channel is set up. Set SANAD_ALERT_EMAIL and SANAD_SMTP_URL, or SANAD_ALERT_WEBHOOK_URL',
      ar: 'لم تُضبط قناة للتنبيهات. اضبط SANAD_ALERT_EMAIL وSANAD_SMTP_URL، أو SANAD_ALERT_WEBHOOK_URL',
    },
  }),
};
