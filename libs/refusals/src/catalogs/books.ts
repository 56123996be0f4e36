import { reasons } from '../catalog';

export const BOOKS_REFUSALS = {
  ...reasons(409, 'books_behind', {
    books_behind: {
      en: 'The books have not caught up with the orders. Try again shortly, or see "sanad status"',
      ar: 'لم تلحق الدفاتر بالطلبات بعد. أعد المحاولة بعد قليل',
    },
  }),
  ...reasons(409, 'month_not_ended', {
    month_not_ended: {
      en: "{month} has not ended in the store's time zone. Close it after {day}",
      ar: 'لم ينتهِ الشهر {month} بتوقيت المتجر. أقفله بعد {day}',
    },
  }),
  ...reasons(409, 'history_unread', {
    month_before_connection: {
      en: '{month} has unread orders: it began before the store was connected. Run "sanad backfill --from {from} --to {to} --details all", and then close it',
      ar: 'في الشهر {month} طلبات لم تُقرأ، لأنه بدأ قبل ربط المتجر. استورد الطلبات من {from} إلى {to} بكل تفاصيلها، ثم أقفله',
    },
  }),
  ...reasons(409, 'orders_unread', {
    month_has_unread_orders: {
      en: '{month} has unread orders: the details of {unread} have not been read from Salla. Run "sanad backfill --from {from} --to {to} --details all", and then close it',
      ar: 'في الشهر {month} طلبات لم تُقرأ تفاصيلها من سلة، وعددها {unread}. استورد الطلبات من {from} إلى {to} بكل تفاصيلها، ثم أقفله',
    },
  }),
};
