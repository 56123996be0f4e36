import type { Instant } from '@sanad/contracts';
import { minorOf } from '@sanad/money';
import { pastInstantOf } from '../../order/time-fields';
import { currencyOf } from '../../payments/journal/amounts';
import type { NewEntry } from '../../payments/journal/journal';
import type { Terms } from './channel-order-of';
import type { PlaceOrder } from './placement-requests';

/** The journal entry of an order that is placed as paid. Null if it is not, or if it is free. */
export function prepaymentOf(
  { payment, actor = 'api' }: PlaceOrder,
  terms: Terms,
  now: Instant,
): NewEntry | null {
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
