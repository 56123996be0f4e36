import type { Instant } from '@sanad/contracts';
import type { Judgement, Preflight } from '@sanad/remote-write';
import { setActualTime, type ShipmentDetails, shipmentProgressOf, type ShownTime } from '@sanad/salla';
import { DAY_MS, readDeclaredTime, wallClockAt } from '@sanad/time';
import type { ShippingPolicy } from '../../model/policy';
import type { SallaFacts } from '../salla-facts';
import { attemptsOf, NO_EVIDENCE, type TimeCommand, type TimeEvidence } from './command';
import { restMs } from './waits';

export const MAX_ATTEMPTS = 6;

/** For this long after Salla has announced a status, a read that is behind it is taken to be stale. */
const STALE_READS_MS = 10 * 60_000;

/** How long a command waits for a number or a status that can be sent. */
const GIVE_UP_MS = 7 * DAY_MS;

export const RETURNS_UNSENT = "A return's times are sent only when a person asks";

export interface PickupTimeSnapshot {
  details: ShipmentDetails;
  policy: ShippingPolicy;
  now: Instant;
  readBackMs: number;
}

function spellForSalla(at: Instant, { salla_time_format, salla_timezone }: ShippingPolicy): string {
  const { text, offset } = wallClockAt(at, salla_timezone);
  return salla_time_format === 'YYYY-MM-DD HH:mm:ss' ? text : text.replace(' ', 'T') + offset;
}

/** Bare text is taken to be in the zone that Salla is sent, unless Salla declares one. */
function instantOf(shown: NonNullable<ShownTime>, policy: ShippingPolicy): Instant | null {
  return shown.declaresZone
    ? shown.instant
    : (readDeclaredTime(shown.text, policy.salla_timezone).instant ?? shown.instant);
}

export const isAt = (shown: ShownTime | undefined, at: Instant, policy: ShippingPolicy): boolean =>
  shown ? instantOf(shown, policy)?.slice(0, 19) === at.slice(0, 19) : false;

/** Keeps Salla's 422, since the detail is rewritten while the command waits. */
export function evidenceOf({ evidence, reply, sent_at, detail }: TimeCommand): TimeEvidence {
  const stored = evidence ?? NO_EVIDENCE;
  return reply === 'rejected' && sent_at !== null ? { ...stored, refusal: stored.refusal ?? detail } : stored;
}

function withReadBack(command: TimeCommand, { details, now }: PickupTimeSnapshot): TimeEvidence {
  const shown = details.shows[command.intent.handover];
  return {
    ...evidenceOf(command),
    read_back: { at: now, has_field: shown !== undefined, shows: shown?.text ?? null },
  };
}

function isStale(
  { status }: ShipmentDetails['sighting'],
  { fields, history }: SallaFacts,
  now: Instant,
): boolean {
  const isAhead = (other: string | null): boolean => shipmentProgressOf(other) > shipmentProgressOf(status);
  const isRecent = (at: Instant | null): boolean => Date.parse(now) - Date.parse(at ?? '') < STALE_READS_MS;
  return (
    fields.status !== status || Object.entries(history).some(([had, at]) => isAhead(had) && isRecent(at))
  );
}

/** Decides on a fresh read. `facts` have that read in them, and `ours` are the times that Sanad has sent before. */
export function checkBeforeSending(
  command: TimeCommand,
  snapshot: PickupTimeSnapshot,
  facts: SallaFacts,
  ours: Instant[],
): Preflight<TimeEvidence> {
  const { details, policy, now, readBackMs } = snapshot;
  const { handover, at, accepted_at } = command.intent;
  const { status, shipping_number } = details.sighting;
  const shown = details.shows[handover];
  const evidence = withReadBack(command, snapshot);
  const end = (ending: TimeEvidence['ending'], refused: string) => ({
    refused,
    evidence: { ...evidence, ending },
  });
  const wait = (waitsFor: string) =>
    Date.parse(now) - command.created_at.getTime() > GIVE_UP_MS
      ? end('observed_failed', waitsFor)
      : { waitsFor, evidence, inMs: restMs(command.created_at, readBackMs) };

  if (isAt(shown, at, policy)) return { needless: 'Salla shows it', evidence };
  if (facts.fields.is_return && accepted_at !== null) return end('not_sent', RETURNS_UNSENT);
  if (status === 'cancelled') return end('observed_failed', 'Salla has the shipment as cancelled');
  if (shown && accepted_at !== null && !ours.some((sent) => isAt(shown, sent, policy))) {
    const apartMs = Math.abs(Date.parse(instantOf(shown, policy) ?? '') - Date.parse(at));
    const ending = apartMs <= policy.tolerance_seconds * 1000 ? 'not_sent' : 'observed_failed';
    return end(ending, `Salla has ${shown.text} from somebody else, and only a person may replace that`);
  }
  const attempts = attemptsOf(command);
  const isAsBefore = evidence.sent?.status === status && evidence.sent.shipping_number === shipping_number;
  if (evidence.refusal !== null && (isAsBefore || attempts >= MAX_ATTEMPTS))
    return end('observed_failed', evidence.refusal);
  if (shipping_number === null) return wait('Salla has no shipment number for it yet');
  if (shipmentProgressOf(status) < 0)
    return wait(`Its status in Salla is ${String(status)}, which cannot be sent back`);
  if (isStale(details.sighting, facts, now))
    return wait(`Salla's read says ${String(status)}, and its webhooks are ahead of that`);

  const time = spellForSalla(at, policy);
  const sent = { status, shipping_number, time, baseline: shown?.text ?? null };
  return {
    call: setActualTime(details.sighting, handover, time),
    evidence: { ...evidence, attempts: attempts + 1, sent, refusal: null, first_read_at: null },
  };
}

/** Only a match is success. One read that lacks it proves nothing, and one that lacks the very field never does. */
export function judgeReadBack(command: TimeCommand, snapshot: PickupTimeSnapshot): Judgement<TimeEvidence> {
  const { details, policy, now, readBackMs } = snapshot;
  const shown = details.shows[command.intent.handover];
  const stored = withReadBack(command, snapshot);
  const evidence = { ...stored, first_read_at: stored.first_read_at ?? now };
  const fail = (detail: string) =>
    ({ verdict: 'overdue', detail, evidence: { ...evidence, ending: 'observed_failed' } }) as const;

  if (
    isAt(shown, command.intent.at, policy) ||
    (shown?.declaresZone === false && shown.text === evidence.sent?.time)
  )
    return { verdict: 'confirmed', evidence, detail: 'Salla shows it' };
  const inMs = Date.parse(evidence.first_read_at) + readBackMs - Date.parse(now);
  if (inMs > 0) return { verdict: 'waiting', evidence, inMs };
  if (shown && (command.reply === 'accepted' || shown.text !== evidence.sent?.baseline))
    return fail(`Salla was sent ${String(evidence.sent?.time)}, and shows ${shown.text}`);
  if (command.reply === 'accepted')
    return { verdict: 'overdue', evidence, detail: 'Salla accepted it, and does not show it' };
  if (shown === undefined)
    return {
      verdict: 'overdue',
      evidence,
      detail: 'Salla gave no clear answer, and its reads have no such field',
    };
  if (evidence.attempts >= MAX_ATTEMPTS) return fail(`Salla applied none of ${MAX_ATTEMPTS} attempts`);
  return {
    verdict: 'missing',
    evidence,
    detail: 'Salla gave no clear answer, and two reads showed it missing',
    inMs: readBackMs * (2 ** (evidence.attempts - 1) - 1),
  };
}
