import type { Instant } from '@sanad/contracts';
import { DAY_MS, secondsAfter } from '@sanad/time';
import { latest } from '../../../order/instants';
import { paidTransactions, paymentsOfKind, type SallaMoney } from './salla-money';

/** The history may lag behind a refund, so a check that leaves a doubt is made once more, this much later. */
const SECOND_CHECK_SECONDS = 60;

/** A whole refund needs the history only for its date, which is not worth two calls on an older order. */
const DATED_FOR_MS = 90 * DAY_MS;

/** When the order's transactions and history are to be read. Null if they have been since the last reason to. */
export function checkDueAt(
  said: SallaMoney,
  { isInDoubt, hasShipped, ageMs }: { isInDoubt: boolean; hasShipped: boolean; ageMs: number },
): Instant | null {
  const { facts, fields, accepted, checkedAt } = said;
  const notices = paymentsOfKind(said, 'refund_notice');
  const refunded = paidTransactions(said).filter(
    ({ status }) => status === 'partial_refunded' || (status === 'refunded' && ageMs < DATED_FOR_MS),
  );
  const isUncheckedTransfer =
    fields.payment_method === 'bank' &&
    !accepted &&
    (facts.proven.paid || Boolean(fields.balance?.paid.minor));
  // Only the history shows whether the store took the shipment back, or accepted the transfer, before it cancelled.
  const needsLastStatus = fields.stage === 'canceled' && (hasShipped || isUncheckedTransfer);
  const isPayloadUnclear = isInDoubt || needsLastStatus || Boolean(fields.conflicting_figures?.length);
  const reason = latest(
    ...[...notices, ...refunded].map(({ seen_at }) => seen_at),
    isPayloadUnclear ? facts.observations[0]?.observed_at : null,
  );
  if (reason === null || checkedAt === null || checkedAt < reason) return reason;
  const again = secondsAfter(reason, SECOND_CHECK_SECONDS);
  const mayLag = isInDoubt || notices.length > paymentsOfKind(said, 'refund_note').length;
  return mayLag && checkedAt < again ? again : null;
}
