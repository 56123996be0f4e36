import { Problem } from '@sanad/http';
import { type Day, daysOf, type Month } from '@sanad/time';
import type { PeriodReview } from './reviewer';

export const booksBehind = (): Problem =>
  new Problem(
    409,
    'books_behind',
    'The books have not caught up with the orders. Try again shortly, or see "sanad status"',
    {
      retryAfterSeconds: 5,
    },
  );

export function whyNotEnded(month: Month, today: Day): Problem | null {
  const { to } = daysOf(month);
  return to < today
    ? null
    : new Problem(
        409,
        'month_not_ended',
        `${month} has not ended in the store's time zone. Close it after ${to}`,
      );
}

/** Null if every order of the month has been read and posted. */
export function whyNotWhole(month: Month, review: Omit<PeriodReview, 'position'>): Problem | null {
  const { from, to } = daysOf(month);
  const backfill = `Run "sanad backfill --from ${from} --to ${to} --details all", and then close it`;
  const unread = review.unresolved.find(({ kind }) => kind === 'order_unread')?.count ?? 0;
  if (review.lacks_history)
    return new Problem(
      409,
      'history_unread',
      `${month} has unread orders: it began before the store was connected. ${backfill}`,
    );
  if (unread > 0)
    return new Problem(
      409,
      'orders_unread',
      `${month} has unread orders: the details of ${unread} have not been read from Salla. ${backfill}`,
    );
  return review.is_caught_up ? null : booksBehind();
}
