import type { OrderObservation, Stage } from '@sanad/contracts';

/** What a status says. A question that it leaves open is absent. `accepted` is about a bank transfer's receipt. */
export type StatusClaims = Partial<Record<'shipped' | 'delivered' | 'accepted', boolean>>;

export type Question = keyof StatusClaims;

/** Stores also set `completed` after a delivery, so it takes nothing back. Nor does a return or a cancellation. */
export const CLAIMS_OF: Partial<Record<Stage, StatusClaims>> = {
  payment_pending: { shipped: false, delivered: false, accepted: false },
  under_review: { shipped: false, delivered: false, accepted: false },
  in_progress: { shipped: false, delivered: false, accepted: true },
  completed: { accepted: true },
  shipped: { shipped: true, delivered: false, accepted: true },
  delivering: { shipped: true, delivered: false, accepted: true },
  delivered: { shipped: true, delivered: true, accepted: true },
};

/** Other payloads may carry an old status under a new time, as a webhook does when it is sent again. */
const confirmsStatus = ({ source, event }: OrderObservation): boolean =>
  source === 'read' || event === 'order.status.updated';

/** Any payload can show that an order was accepted, has shipped or has arrived. Only a confirmed status can take that back. */
export function claimOf(seen: OrderObservation, question: Question): boolean | undefined {
  const { stage, payment_method } = seen.fields;
  const claim = stage === null ? undefined : CLAIMS_OF[stage]?.[question];
  if (question === 'accepted' && payment_method !== 'bank') return undefined;
  return claim === false && !confirmsStatus(seen) ? undefined : claim;
}

export const isReturn = (stage: Stage | null): boolean => stage === 'restoring' || stage === 'restored';

export const showsUncheckedTransfer = ({ fields: { stage, payment_method } }: OrderObservation): boolean =>
  payment_method === 'bank' && stage !== null && CLAIMS_OF[stage]?.accepted === false;

/** The earliest observations, of these that are ranked best first, of a delivery and of a return. A list row has no time. */
export function firstStatusesIn(
  observations: OrderObservation[],
): Record<'delivered' | 'returning', OrderObservation | undefined> {
  return {
    delivered: observations.findLast(({ stamp, fields }) => stamp && fields.stage === 'delivered'),
    returning: observations.findLast(({ stamp, fields }) => stamp && isReturn(fields.stage)),
  };
}

/** Once a cash order is delivered or refunded, its `paid_amount` no longer shows what was paid ahead. */
export function showsDeposit({ event, fields }: OrderObservation): boolean {
  const { payment_method, stage, balance, total, refunds } = fields;
  const mayBeCash = payment_method === 'cod' || (payment_method === 'waiting' && stage !== 'payment_pending');
  const isOver = stage === 'delivered' || isReturn(stage);
  const isRefunded = event === 'order.refunded' || refunds !== null;
  return mayBeCash && !isOver && !isRefunded && balance !== null && balance.paid.minor < (total?.minor ?? 0);
}
