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

const gistOf = (lines: StockLine[]): Map<string, number> =>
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
  held: Reservation | undefined,
  ask: ReservationAsk,
  by: Author,
): Outcome {
  if (ask.action === 'reserve') return reserve(ledger, held ?? blank(ledger, ask), ask, by);
  // A release that overtakes its basket leaves a closed reservation for the basket to find.
  if (ask.action === 'release') return close(ledger, held ?? blank(ledger, ask), 'released', ask.reason, by);
  if (!held) return refuse('reservation_not_found', { id: ask.id });
  if (ask.action === 'claim') return claim(ledger, held, ask, by);
  if (ask.action !== 'extend') return advance(ledger, held, ask.action, ask.lines, by);
  return held.state === 'held' ? extend(ledger, held, ask, by) : closed(held);
}

function extend(ledger: Ledger, held: Reservation, ask: ReservationAsk, by: Author): Reservation {
  const expires_at = expiryOf(ledger, ask);
  return held.expires_at === null || held.expires_at >= expires_at
    ? held
    : { ...held, expires_at, extended_by: by.actor };
}

/** Gives a hold from before checkout to the order that it was taken for. The lines' own location is not compared. */
function claim(ledger: Ledger, held: Reservation, ask: ReservationAsk, by: Author): Outcome {
  if (held.order_id !== null && held.order_id !== ask.order_id)
    return refuse('reservation_of_other_order', { id: held.id, order: held.order_id });
  if (held.state !== 'held') return closed(held);
  const location = held.lines[0]?.location ?? '';
  const wanted = (ask.lines ?? []).map((line) => ({ ...line, location }));
  if (!isDeepStrictEqual(gistOf(held.lines), gistOf(wanted)) || held.lines.some(({ shipped }) => shipped > 0))
    return refuse('reservation_lines_differ', { id: held.id });
  return { ...extend(ledger, held, ask, by), order_id: ask.order_id };
}

/** Gives back only what has not shipped, and only once. */
export function close(
  ledger: Ledger,
  held: Reservation,
  state: 'released' | 'expired',
  reason: string | null,
  by: Author,
): Reservation {
  if (held.state !== 'held') return held;
  const about = { reason: state === 'expired' ? 'expiry' : 'release', reference: referenceOf(held) };
  for (const line of held.lines)
    if (line.quantity > line.shipped)
      ledger.post(ledger.at(line), { ...about, held: line.shipped - line.quantity }, by);
  return { ...held, state, reason };
}

function reserve(ledger: Ledger, held: Reservation, ask: ReservationAsk, by: Author): Outcome {
  const wanted = ask.lines ?? [];
  if (held.state === 'released' || held.state === 'expired') return closed(held);
  if (ask.revision <= held.revision) return repeat(held, ask.revision, wanted);
  if (held.state === 'used') return closed(held);

  const dropped = new Map(held.lines.map((line) => [keyOf(line), line]));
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

  const reference = referenceOf(held);
  for (const change of changes) {
    const entry = { reason: change.more > 0 ? 'reservation' : 'release', reference, held: change.more };
    if (change.more !== 0) ledger.post(ledger.at(change), entry, by);
  }
  const expires_at = lines.some(({ allocated }) => allocated > 0)
    ? null
    : (held.expires_at ?? expiryOf(ledger, ask));
  const { version: policy_version } = ledger.policy;
  return { ...held, revision: ask.revision, state: stateOf(lines), lines, expires_at, policy_version };
}

function repeat(held: Reservation, revision: number, wanted: StockLine[]): Outcome {
  return revision < held.revision || isDeepStrictEqual(gistOf(held.lines), gistOf(wanted))
    ? held
    : refuse('reservation_revision_taken', { id: held.id, revision });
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
  held: Reservation,
  step: Step,
  totals: StockLine[] | null,
  by: Author,
): Outcome {
  const asked = totals && new Map(totals.map((line) => [keyOf(line), line.quantity]));
  const limitOf = (line: ReservationLine): number => (step === 'return' ? line.shipped : line.quantity);
  const limits = new Map(held.lines.map((line) => [keyOf(line), limitOf(line)]));
  const excess = totals?.find((line) => line.quantity > (limits.get(keyOf(line)) ?? 0));
  if (excess) {
    const params = { limit: limits.get(keyOf(excess)) ?? 0, ...ledger.names(excess) };
    return refuse(step === 'return' ? 'step_exceeds_shipped' : 'step_exceeds_reserved', params);
  }

  const pairs = held.lines.map((was) => {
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
  if (pairs.every(({ was, line }) => isDeepStrictEqual(was, line))) return held;
  if (held.state !== 'held' && step !== 'return') return closed(held);

  const shortages = pairs.flatMap(({ was, line: { item, location, shipped } }) => {
    const { unlimited, on_hand, blocked } = ledger.at(was);
    const [wanted, available] = [shipped - was.shipped, on_hand - blocked];
    return !unlimited && wanted > available ? { item, location, wanted, available } : [];
  });
  const short = ledger.refuseShortages('remove', shortages);
  if (short) return short;

  for (const { was, line } of pairs) {
    const [leaving, back] = [line.shipped - was.shipped, line.returned - was.returned];
    const [balance, reference] = [ledger.at(line), referenceOf(held)];
    if (leaving > 0) ledger.post(balance, { reason: 'sale', reference, units: -leaving, held: -leaving }, by);
    if (back > 0) ledger.post(balance, { reason: 'return', reference, units: back }, by);
  }
  const lines = pairs.map(({ line }) => line);
  return step === 'return' ? { ...held, lines } : { ...held, lines, state: stateOf(lines), expires_at: null };
}
