import type { Instant } from '@sanad/contracts';
import { minorOf } from '@sanad/money';
import type { Posting } from '../core/journal/account';
import { currencyOf } from '../core/journal/amounts';
import { pastInstantOf } from '../core/time-fields';
import type { Terms } from './channel-sheet';
import type { PlaceOrder } from './placement-requests';

/** The journal entry of an order that is placed as paid. Null if it is not, or if it is free. */
export function prepaymentOf(
  { payment, actor = 'api' }: PlaceOrder,
  terms: Terms,
  now: Instant,
): Posting | null {
  if (!payment.paid) return null;
  const { reference, paid_at } = payment.paid;
  const occurred_at = pastInstantOf(paid_at ?? terms.placed_at ?? undefined, 'payment.paid.paid_at', now);
  const minor = minorOf(terms.total);
  if (minor === 0) return null;
  return {
    kind: 'capture',
    // The key of a payment that a person records, so that recording this reference again adds nothing.
    key: `outside:capture:${reference}`,
    source: 'outside',
    currency: currencyOf(terms),
    method: payment.method,
    minor,
    reference,
    occurred_at,
    actor,
  };
}
