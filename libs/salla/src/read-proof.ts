import type { ObservedFields, Proof } from '@sanad/contracts';
import type { Payload } from './payload';
import { paymentMethodOf } from './payment-methods';
import { paidBeforeRefunds } from './read-balance';

function provesPayment(event: string, order: Payload, fields: ObservedFields): boolean {
  const { stage, total, draft, refunds, conflicting_figures } = fields;
  const [method, paid] = [paymentMethodOf(fields), fields.balance?.paid.minor];
  if (conflicting_figures?.length) return false;
  // Whether Salla counts uncollected cash as paid is not documented, so only a deposit is believed.
  if (method === 'cod') return Boolean(paid && total && paid < total.minor);
  if (event === 'order.refunded' || refunds !== null) return true;
  if (draft) return false;
  const isAccepted = ![null, 'payment_pending', 'canceled', 'deleted'].includes(stage);
  // A transfer shows as paid as soon as its receipt is uploaded, before the store has checked it.
  if (method === 'bank' && (!isAccepted || stage === 'under_review')) return false;
  if (paid !== undefined && total?.minor !== 0) return paid > 0;
  if (method === null || method === 'waiting') return false;
  return isAccepted && order.at('is_pending_payment').flag() !== true;
}

/** What this payload proves on its own, so that arrival order cannot matter. */
export function readProof(event: string, order: Payload, fields: ObservedFields): Proof {
  const delivered = fields.stage === 'delivered';
  return {
    paid: provesPayment(event, order, fields),
    shipped: delivered || fields.stage === 'shipped' || fields.stage === 'delivering',
    delivered,
    partly_refunded: false,
    refunded: false,
    paid_at_least: paidBeforeRefunds(fields),
  };
}
