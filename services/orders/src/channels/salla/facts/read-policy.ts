import type {
  Activity,
  Instant,
  ObservedFields,
  ObservedLine,
  OrderObservation,
  ReadReason,
  Stage,
} from '@sanad/contracts';
import { DAY_MS, secondsAfter } from '@sanad/time';
import { hash } from 'node:crypto';
import { latest } from '../../../order/instants';
import { mergedFields, type SallaFacts } from '../merge/merge-facts';
import { paidTransactions, paymentsOfKind, type SallaMoney } from '../money/salla-money';
import { DORMANT_AFTER_MS, type Meaning } from './activity';

const LIVE_FOR_MS = 3 * DAY_MS;
const RECENT_FOR_MS = 90 * DAY_MS;
const DORMANT_RECHECK_MS = 90 * DAY_MS;

/** What decides whether, and when, an order is read from Salla. */
export interface ReadState {
  complete: boolean;
  stage: Stage | null;
  meaning: Meaning;
  activity: Activity;
  idleMs: number;
  /** Since it was placed. Zero if that is unknown. */
  ageMs: number;
  /** It is complete, but its money cannot be read rightly without more of its details. */
  needsDetails: boolean;
  /** Its newest status is from before a transfer's acceptance, a label, a shipment or a delivery that it once showed. A read confirms which is so. */
  isSetBack: boolean;
}

/** Why an order's details are worth three calls without anyone asking, if they are. */
export function detailsReason(order: ReadState): ReadReason | null {
  if (order.complete || order.stage === 'deleted') return null;
  if (order.ageMs < LIVE_FOR_MS || order.idleMs < LIVE_FOR_MS) return 'needed';
  // Only a read can tell how long an old order has been idle. Years of those left at `completed` are not worth it.
  if (order.activity === 'open' || (order.meaning === 'open' && order.stage !== 'completed')) return 'open';
  return order.ageMs < RECENT_FOR_MS ? 'recent' : null;
}

export function recheckReason({ activity, needsDetails, isSetBack }: ReadState): ReadReason | null {
  if (isSetBack) return 'needed';
  if (activity === 'closed') return needsDetails ? 'idle' : null;
  return activity === 'dormant' ? 'idle' : 'recheck';
}

/** Each wait is as long as the order has been idle, so the waits double. One ends as the order turns dormant. */
export function reviewInMs(order: ReadState, orderId: string, shortestMs: number): number | null {
  if (order.activity === 'closed') return null;
  // Spread by id, or a whole history that came in one hour would fall due in one hour.
  if (order.activity === 'dormant')
    return DORMANT_RECHECK_MS * (1 + hash('md5', orderId, 'buffer').readUInt16BE() / 2 ** 16);
  return Math.min(Math.max(shortestMs, order.idleMs), DORMANT_AFTER_MS - order.idleMs);
}

const differ = <T>(a: T | null | undefined, b: T | null | undefined): boolean =>
  a !== null && a !== undefined && b !== null && b !== undefined && a !== b;

/** Compares only the fields that every kind of payload gives in the same form. */
function fieldsDisagree(a: ObservedFields, b: ObservedFields): boolean {
  const comparable = ({ stage, status, total, payment_method, address, branch_id, draft }: ObservedFields) =>
    [stage, status?.custom_id, total?.minor, payment_method, address?.line, branch_id, draft] as const;
  const others = comparable(b);
  return comparable(a).some((value, at) => differ(value, others[at]));
}

function linesDisagree(a: OrderObservation, b: OrderObservation): boolean {
  const comparable = (lines: ObservedLine[]): string =>
    lines
      .map(({ id, quantity, fractional_quantity }) => `${id} ${fractional_quantity ?? String(quantity)}`)
      .sort()
      .join();
  return a.lines_are === 'all' && b.lines_are === 'all' && comparable(a.lines) !== comparable(b.lines);
}

/** Whether only a read can say who is right: a list row has no stamp, and a stamp has only whole seconds. */
export function raisesDoubt(stored: SallaFacts, seen: OrderObservation): boolean {
  if (seen.source === 'list') return fieldsDisagree(mergedFields(stored), seen.fields);
  const [best] = stored.observations;
  if (seen.source !== 'webhook' || !best || best.stamp !== seen.stamp) return false;
  return fieldsDisagree(best.fields, seen.fields) || linesDisagree(best, seen);
}

/** The history may lag behind a refund, so a check that leaves a doubt is made once more, this much later. */
const SECOND_CHECK_SECONDS = 60;

/** A whole refund needs the history only for its date, which is not worth two calls on an older order. */
const DATED_FOR_MS = 90 * DAY_MS;

/** When the order's transactions and history are to be read. Null if they have been since the last reason to. */
export function checkDueAt(
  reported: SallaMoney,
  { isInDoubt, hasShipped, ageMs }: { isInDoubt: boolean; hasShipped: boolean; ageMs: number },
): Instant | null {
  const { facts, fields, accepted, checkedAt } = reported;
  const notices = paymentsOfKind(reported, 'refund_notice');
  const refunded = paidTransactions(reported).filter(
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
  const mayLag = isInDoubt || notices.length > paymentsOfKind(reported, 'refund_note').length;
  return mayLag && checkedAt < again ? again : null;
}
