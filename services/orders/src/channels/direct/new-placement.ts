import type { Instant } from '@sanad/contracts';
import type { Versioned } from '@sanad/http';
import { minorOf } from '@sanad/money';
import { type Refusal, refuse } from '@sanad/refusals';
import { currencyOf, isPaidByHand } from '../../payments/journal/amounts';
import type { NewEntry } from '../../payments/journal/journal';
import type { PlacementPolicy } from '../../routing/placement-policy';
import type { Terms } from './channel-order-from-placement';
import { NEWEST_WORKFLOW, type Placement } from './placement';
import type { PlaceOrder } from './placement-requests';
import { requestDigestOf } from './repeated-order';

/** The saga's first state. It copies the policy's rules, so that a later change of policy does not affect it. */
export function newPlacement(
  order_id: string,
  asked: PlaceOrder,
  policy: Versioned<PlacementPolicy>,
  now: Instant,
): Placement | Refusal {
  const { payment, reservation_id } = asked;
  const { capture_on, hold_seconds, max_age_seconds, transfer_seconds, retry_seconds, past_cap } = policy;
  const { method, provider = policy.provider, token = null, paid } = payment;
  if (paid && method === 'cod') return refuse('placement_prepaid_as_cod', { field: 'payment.paid' });
  const needsNoProvider = isPaidByHand(method) || paid !== undefined;
  if (needsNoProvider && (payment.provider ?? token) !== null)
    return refuse('placement_takes_no_provider', { field: 'payment' });
  const sequence = reservation_id ? 'from_hold' : policy.sequence;
  return {
    order_id,
    workflow: NEWEST_WORKFLOW,
    policy_version: policy.version,
    rules: { sequence, capture_on, hold_seconds, max_age_seconds, transfer_seconds, retry_seconds, past_cap },
    payment: { method, provider: needsNoProvider ? null : provider, token },
    hold_id: reservation_id ?? null,
    phase: 'placing',
    stop: null,
    since: now,
    earlier_operations: 0,
    stock: null,
    steps: [],
    waiting: [],
    queued_for: null,
    due_at: null,
    request_digest: requestDigestOf(asked),
  };
}

/** The journal entry of an order that is placed as paid. Null if it is not, or if it is free. */
export function prepaymentOf(
  { payment, actor = 'api' }: PlaceOrder,
  terms: Terms,
  occurred_at: Instant,
): NewEntry | null {
  const minor = minorOf(terms.total);
  if (!payment.paid || minor === 0) return null;
  const { reference } = payment.paid;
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
