import type { ObservedFields, Proof } from '@sanad/contracts';
import type { Payload } from './payload';

/** The milestones that this payload proves on its own, so that arrival order cannot matter. */
export function readProof(
  event: string,
  order: Payload,
  fields: ObservedFields,
  currency: string | null,
): Proof {
  const delivered = fields.stage === 'delivered';
  const actions = order.at('payment_actions');
  const wentBack = event === 'order.refunded';
  const refund = actions.at('refund_action').at('refund_amount').amount(currency)?.minor ?? 0;
  const inPart = refund > 0 && refund < (fields.total?.minor ?? 0);

  function isPaid(): boolean {
    // Whether Salla counts uncollected cash as paid is not documented, so only delivery proves it.
    if (fields.payment_method === 'cod') return delivered;
    if (wentBack) return true;
    if (fields.draft) return false;
    const paid = actions
      .at('refund_action')
      .at('paid_amount')
      .or(actions.at('remaining_action').at('paid_amount'));
    const paidMinor = paid.amount(currency)?.minor;
    if (paidMinor !== undefined && fields.total?.minor !== 0) return paidMinor > 0;
    if (fields.payment_method === null || fields.payment_method === 'waiting') return false;
    // What is under review may be the transfer's receipt.
    if (fields.payment_method === 'bank' && fields.stage === 'under_review') return false;
    const unproven = [null, 'payment_pending', 'canceled', 'deleted'].includes(fields.stage);
    return !unproven && order.at('is_pending_payment').flag() !== true;
  }

  return {
    paid: isPaid(),
    shipped: delivered || fields.stage === 'shipped' || fields.stage === 'delivering',
    delivered,
    partly_refunded: wentBack && inPart,
    refunded: wentBack && !inPart,
  };
}
