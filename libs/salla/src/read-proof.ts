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
  const wentBack = event === 'order.refunded';
  const paid = fields.balance?.paid.minor;
  const refund = order.at('payment_actions').at('refund_action').at('refund_amount').amount(currency)?.minor;
  const isPart = (minor = 0): boolean => minor > 0 && minor < (fields.total?.minor ?? 0);
  // Salla does not document what these amounts are after a refund. Any sign that money is left means a part.
  const inPart = paid !== 0 && (isPart(refund) || (!refund && isPart(paid)));

  function isPaid(): boolean {
    // Whether Salla counts uncollected cash as paid is not documented, so a full `paid_amount` proves nothing.
    if (fields.payment_method === 'cod') return delivered || isPart(paid);
    if (wentBack) return true;
    if (fields.draft) return false;
    if (paid !== undefined && fields.total?.minor !== 0) return paid > 0;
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
