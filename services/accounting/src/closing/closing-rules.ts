import { Refusal, refuse } from '@sanad/refusals';
import { type Day, daysOf, type Month } from '@sanad/time';
import type { PeriodReview } from './reviewer';

export const booksBehind = (): Refusal =>
  refuse(
    'books_behind',
    {},
    {
      retryAfterSeconds: 5,
    },
  );

export function whyNotEnded(month: Month, today: Day): Refusal | null {
  const { to } = daysOf(month);
  return to < today ? null : refuse('month_not_ended', { month, day: to });
}

/** Null if every order of the month has been read and posted. */
export function whyNotWhole(month: Month, review: Omit<PeriodReview, 'position'>): Refusal | null {
  const { from, to } = daysOf(month);

  const unread = review.unresolved.find(({ kind }) => kind === 'order_unread')?.count ?? 0;
  if (review.lacks_history) return refuse('month_before_connection', { month, from, to });
  if (unread > 0) return refuse('month_has_unread_orders', { month, unread, from, to });
  return review.is_caught_up ? null : booksBehind();
}
