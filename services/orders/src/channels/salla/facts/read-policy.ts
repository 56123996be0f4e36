import type {
  Activity,
  ObservedFields,
  ObservedLine,
  OrderObservation,
  ReadReason,
  Stage,
} from '@sanad/contracts';
import { DAY_MS } from '@sanad/time';
import { hash } from 'node:crypto';
import { DORMANT_AFTER_MS, type Meaning } from './activity';
import { mergedFields, type SallaFacts } from './merge-facts';

const LIVE_FOR_MS = 3 * DAY_MS;
const RECENT_FOR_MS = 90 * DAY_MS;
const DORMANT_RECHECK_MS = 90 * DAY_MS;

/** Where an order stands, as far as reading it goes. */
export interface ReadStanding {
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
export function detailsReason(order: ReadStanding): ReadReason | null {
  if (order.complete || order.stage === 'deleted') return null;
  if (order.ageMs < LIVE_FOR_MS || order.idleMs < LIVE_FOR_MS) return 'needed';
  // Only a read can tell how long an old order has been idle. Years of those left at `completed` are not worth it.
  if (order.activity === 'open' || (order.meaning === 'open' && order.stage !== 'completed')) return 'open';
  return order.ageMs < RECENT_FOR_MS ? 'recent' : null;
}

export function recheckReason({ activity, needsDetails, isSetBack }: ReadStanding): ReadReason | null {
  if (isSetBack) return 'needed';
  if (activity === 'closed') return needsDetails ? 'idle' : null;
  return activity === 'dormant' ? 'idle' : 'recheck';
}

/** Each wait is as long as the order has been idle, so the waits double. One ends as the order turns dormant. */
export function reviewInMs(order: ReadStanding, orderId: string, shortestMs: number): number | null {
  if (order.activity === 'closed') return null;
  // Spread by id, or a whole history that came in one hour would fall due in one hour.
  if (order.activity === 'dormant')
    return DORMANT_RECHECK_MS * (1 + hash('md5', orderId, 'buffer').readUInt16BE() / 2 ** 16);
  return Math.min(Math.max(shortestMs, order.idleMs), DORMANT_AFTER_MS - order.idleMs);
}

const differ = <T>(a: T | null | undefined, b: T | null | undefined): boolean =>
  a !== null && a !== undefined && b !== null && b !== undefined && a !== b;

/** Only on what every shape of payload spells alike. */
function fieldsDisagree(a: ObservedFields, b: ObservedFields): boolean {
  const gist = ({ stage, status, total, payment_method, address, branch_id, draft }: ObservedFields) =>
    [stage, status?.custom_id, total?.minor, payment_method, address?.line, branch_id, draft] as const;
  const others = gist(b);
  return gist(a).some((value, at) => differ(value, others[at]));
}

function linesDisagree(a: OrderObservation, b: OrderObservation): boolean {
  const gist = (lines: ObservedLine[]): string =>
    lines
      .map(({ id, quantity, fractional_quantity }) => `${id} ${fractional_quantity ?? String(quantity)}`)
      .sort()
      .join();
  return a.lines_are === 'all' && b.lines_are === 'all' && gist(a.lines) !== gist(b.lines);
}

/** Whether only a read can say who is right: a list row has no stamp, and a stamp has only whole seconds. */
export function raisesDoubt(held: SallaFacts, seen: OrderObservation): boolean {
  if (seen.source === 'list') return fieldsDisagree(mergedFields(held), seen.fields);
  const [best] = held.observations;
  if (seen.source !== 'webhook' || !best || best.stamp !== seen.stamp) return false;
  return fieldsDisagree(best.fields, seen.fields) || linesDisagree(best, seen);
}
