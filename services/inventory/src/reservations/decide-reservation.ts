import type { Reservation, ReservationLine, Shortage, StockLine } from '@sanad/contracts';
import { type Refusal, refuse } from '@sanad/refusals';
import { secondsAfter } from '@sanad/time';
import { isDeepStrictEqual } from 'node:util';
import { keyOf, positionOf } from '../ledger/balance';
import type { Author, Ledger } from '../ledger/ledger';
import { mirrors } from '../store-copy/store-copy';

export const DEFAULT_TTL_SECONDS = 900;

/** Each implies those before it. */
export const STEPS = ['allocate', 'pick', 'ship', 'return'] as const;
export type Step = (typeof STEPS)[number];

export interface ReservationAsk {
  action: 'reserve' | 'claim' | 'extend' | 'release' | Step;
  id: string;
  order_id: string | null;
  revision: number;
  lines: StockLine[] | null;
  /** Other locations to try for the whole basket. */
  alternatives?: string[] | null;
  ttl_seconds: number;
  reason: string | null;
}

/** The same object if nothing changed. A refusal has changed nothing. */
export type Outcome = Reservation | Refusal;

/** A line's new quantity, and how many more units that is. */
type Change = StockLine & { shipped: number; more: number };

export const NO_LINE = { quantity: 0, allocated: 0, picked: 0, shipped: 0, returned: 0 };

const expiryOf = ({ now }: Ledger, { ttl_seconds }: ReservationAsk): string => secondsAfter(now, ttl_seconds);

const closed = ({ id, state }: Reservation): Refusal => refuse('reservation_closed', { id, state });

export const stateOf = (lines: ReservationLine[]): 'used' | 'held' =>
  lines.length > 0 && lines.every(({ quantity, shipped }) => shipped === quantity) ? 'used' : 'held';

const unitsByPlace = (lines: StockLine[]): Map<string, number> =>
  new Map(lines.map((line) => [keyOf(line), line.quantity]));

export const referenceOf = ({ id }: Reservation): string => `reservation:${id}`;

const blank = (ledger: Ledger, { id, order_id }: ReservationAsk): Reservation => ({
  id,
  order_id,
  version: 0,
  revision: 0,
  state: 'held',
  lines: [],
  expires_at: null,
  extended_by: null,
  reason: null,
  policy_version: ledger.policy.version,
  created_at: ledger.now,
});

/** `ask.lines` has one line for each item and location, and no bundle. */
export function decideReservation(
  ledger: Ledger,
  stored: Reservation | undefined,
  ask: ReservationAsk,
  by: Author,
): Outcome {
  if (ask.action === 'reserve') return reserve(ledger, stored ?? blank(ledger, ask), ask, by);
  // A release that overtakes its basket leaves a closed reservation for the basket to find.
  if (ask.action === 'release')
    return close(ledger, stored ?? blank(ledger, ask), 'released', ask.reason, by);
  if (!stored) return refuse('reservation_not_found', { id: ask.id });
  if (ask.action === 'claim') return claim(ledger, stored, ask, by);
  if (ask.action !== 'extend') return advance(ledger, stored, ask.action, ask.lines, by);
  return stored.state === 'held' ? extend(ledger, stored, ask, by) : closed(stored);
}

function extend(ledger: Ledger, stored: Reservation, ask: ReservationAsk, by: Author): Reservation {
  const expires_at = expiryOf(ledger, ask);
  return stored.expires_at === null || stored.expires_at >= expires_at
    ? stored
    : { ...stored, expires_at, extended_by: by.actor };
}

/** Gives a hold from before checkout to the order that it was taken for. The lines' own location is not compared. */
function claim(ledger: Ledger, stored: Reservation, ask: ReservationAsk, by: Author): Outcome {
  if (stored.order_id !== null && stored.order_id !== ask.order_id)
    return refuse('reservation_of_other_order', { id: stored.id, order: stored.order_id });
  if (stored.state !== 'held') return closed(stored);
  const location = stored.lines[0]?.location ?? '';
  const wanted = (ask.lines ?? []).map((line) => ({ ...line, location }));
  if (
    !isDeepStrictEqual(unitsByPlace(stored.lines), unitsByPlace(wanted)) ||
    stored.lines.some(({ shipped }) => shipped > 0)
  )
    return refuse('reservation_lines_differ', { id: stored.id });
  return { ...extend(ledger, stored, ask, by), order_id: ask.order_id };
}

/** Gives back only what has not shipped, and only once. */
export function close(
  ledger: Ledger,
  stored: Reservation,
  state: 'released' | 'expired',
  reason: string | null,
  by: Author,
): Reservation {
  if (stored.state !== 'held') return stored;
  const about = { reason: state === 'expired' ? 'expiry' : 'release', reference: referenceOf(stored) };
  for (const line of stored.lines)
    if (line.quantity > line.shipped)
      ledger.post(ledger.at(line), { ...about, held: line.shipped - line.quantity }, by);
  return { ...stored, state, reason };
}

function reserve(ledger: Ledger, stored: Reservation, ask: ReservationAsk, by: Author): Outcome {
  const wanted = ask.lines ?? [];
  if (stored.state === 'released' || stored.state === 'expired') return closed(stored);
  if (ask.revision <= stored.revision) return repeat(stored, ask.revision, wanted);
  if (stored.state === 'used') return closed(stored);

  const dropped = new Map(stored.lines.map((line) => [keyOf(line), line]));
  const changes: Change[] = [];
  const lines = wanted.map((line): ReservationLine => {
    const { item, location, quantity } = line;
    const was = dropped.get(keyOf(line)) ?? NO_LINE;
    dropped.delete(keyOf(line));
    const { shipped, returned } = was;
    changes.push({ item, location, quantity, shipped, more: quantity - was.quantity });
    const [allocated, picked] = [Math.min(was.allocated, quantity), Math.min(was.picked, quantity)];
    return { item, location, quantity, allocated, picked, shipped, returned };
  });
  for (const line of dropped.values()) changes.push({ ...line, quantity: 0, more: -line.quantity });
  const refusal = refuseChanges(ledger, changes);
  if (refusal) return refusal;

  const reference = referenceOf(stored);
  for (const change of changes) {
    const entry = { reason: change.more > 0 ? 'reservation' : 'release', reference, held: change.more };
    if (change.more !== 0) ledger.post(ledger.at(change), entry, by);
  }
  const expires_at = lines.some(({ allocated }) => allocated > 0)
    ? null
    : (stored.expires_at ?? expiryOf(ledger, ask));
  const { version: policy_version } = ledger.policy;
  return { ...stored, revision: ask.revision, state: stateOf(lines), lines, expires_at, policy_version };
}

function repeat(stored: Reservation, revision: number, wanted: StockLine[]): Outcome {
  return revision < stored.revision || isDeepStrictEqual(unitsByPlace(stored.lines), unitsByPlace(wanted))
    ? stored
    : refuse('reservation_revision_taken', { id: stored.id, revision });
}

function refuseChanges(ledger: Ledger, changes: Change[]): Refusal | undefined {
  const shortages: Shortage[] = [];
  for (const { item, location, quantity, shipped, more } of changes) {
    if (quantity < shipped)
      return refuse('reserved_units_shipped', { shipped, ...ledger.names({ item, location }) });
    if (more <= 0) continue;
    if (mirrors(ledger.store, item)) return refuse('item_owned_by_salla', ledger.names({ item, location }));
    const balance = ledger.at({ item, location });
    if (balance.unlimited && ledger.policy.terms.unlimited === 'refuse')
      return refuse('unlimited_item_not_reservable', ledger.names(balance));
    const available = Math.max(0, positionOf(balance));
    if (!balance.unlimited && more > available) shortages.push({ item, location, wanted: more, available });
  }
  return ledger.refuseShortages('reserve', shortages);
}

/** A step gives each line's total so far, so a repeat, or one that was overtaken, changes nothing. */
function advance(
  ledger: Ledger,
  stored: Reservation,
  step: Step,
  totals: StockLine[] | null,
  by: Author,
): Outcome {
  const asked = totals && new Map(totals.map((line) => [keyOf(line), line.quantity]));
  const limitOf = (line: ReservationLine): number => (step === 'return' ? line.shipped : line.quantity);
  const limits = new Map(stored.lines.map((line) => [keyOf(line), limitOf(line)]));
  const excess = totals?.find((line) => line.quantity > (limits.get(keyOf(line)) ?? 0));
  if (excess) {
    const params = { limit: limits.get(keyOf(excess)) ?? 0, ...ledger.names(excess) };
    return refuse(step === 'return' ? 'step_exceeds_shipped' : 'step_exceeds_reserved', params);
  }

  const pairs = stored.lines.map((was) => {
    const total = asked ? (asked.get(keyOf(was)) ?? 0) : limitOf(was);
    const reached = (count: number, counted: Step): number =>
      STEPS.indexOf(step) >= STEPS.indexOf(counted) ? Math.max(count, total) : count;
    const { allocated, picked, shipped, returned } = was;
    const steps = {
      allocated: reached(allocated, 'allocate'),
      picked: reached(picked, 'pick'),
      shipped: reached(shipped, 'ship'),
    };
    return { was, line: { ...was, ...steps, returned: reached(returned, 'return') } };
  });
  if (pairs.every(({ was, line }) => isDeepStrictEqual(was, line))) return stored;
  if (stored.state !== 'held' && step !== 'return') return closed(stored);

  const shortages = pairs.flatMap(({ was, line: { item, location, shipped } }) => {
    const { unlimited, on_hand, blocked } = ledger.at(was);
    const [wanted, available] = [shipped - was.shipped, on_hand - blocked];
    return !unlimited && wanted > available ? { item, location, wanted, available } : [];
  });
  const short = ledger.refuseShortages('remove', shortages);
  if (short) return short;

  for (const { was, line } of pairs) {
    const [leaving, back] = [line.shipped - was.shipped, line.returned - was.returned];
    const [balance, reference] = [ledger.at(line), referenceOf(stored)];
    if (leaving > 0) ledger.post(balance, { reason: 'sale', reference, units: -leaving, held: -leaving }, by);
    if (back > 0) ledger.post(balance, { reason: 'return', reference, units: back }, by);
  }
  const lines = pairs.map(({ line }) => line);
  return step === 'return'
    ? { ...stored, lines }
    : { ...stored, lines, state: stateOf(lines), expires_at: null };
}
