import type { Instant, OrderStock } from '@sanad/contracts';
import { type Balance, keyOf, type Place } from '../ledger/balance';
import type { Author, Entry, Ledger } from '../ledger/ledger';
import type { Stock } from '../movements/decide-movement';
import { Refusal } from '../refusal';
import { mainBranchOf } from '../store-copies/store-copy';
import type { Match, OrderRecord, Step, Total } from './order-record';

type Counts = Record<'ordered' | 'wanted' | 'shipped' | 'returned', number>;
type Asked = Place & Counts;

/** One word about an order, with its lines matched. */
export type Matched = Pick<OrderRecord, 'claim' | 'matches'>;

const NOTHING = { ordered: 0, wanted: 0, shipped: 0, returned: 0 };

/** Salla's times have whole seconds. Taking each as its second's end never counts a sale as already deducted. */
export const endOfSecond = (stamp: Instant): Instant => `${stamp.slice(0, 19)}.999Z`;

function askedOf({ store }: Ledger, { claim, matches }: Matched): Map<string, Asked> {
  const byLine = new Map(matches.map((match) => [match.line_id, match]));
  const asked = new Map<string, Asked>();
  for (const line of claim.lines) {
    const match = byLine.get(line.id);
    if (match?.unmatched !== null) continue;
    let counted = 0;
    for (const share of line.allocation ?? [{ location: match.location, quantity: line.ordered }]) {
      for (const { item, quantity, pooled } of match.parts ?? []) {
        const place = { item, location: (pooled ? mainBranchOf(store) : undefined) ?? share.location ?? '' };
        const sum = asked.get(keyOf(place)) ?? { ...place, ...NOTHING };
        for (const count of ['ordered', 'wanted', 'shipped', 'returned'] as const)
          sum[count] += Math.min(share.quantity, Math.max(0, line[count] - counted)) * quantity;
        if (place.location) asked.set(keyOf(place), sum);
      }
      counted += share.quantity;
    }
  }
  return asked;
}

function orderedByItem(asked: Map<string, Asked>): Map<string, number> {
  const sums = new Map<string, number>();
  for (const { item, ordered } of asked.values()) sums.set(item, (sums.get(item) ?? 0) + ordered);
  return sums;
}

/** The order as it was last heard of, read with what is known now. A branch that Salla had named was true then. */
function corrected(before: Matched | undefined, now: Matched): Matched {
  if (!before) return now;
  const newer = new Map(now.matches.map((match) => [match.line_id, match]));
  const matches = before.matches.map((was): Match => {
    const match = newer.get(was.line_id) ?? was;
    return was.location_by === 'order' ? { ...match, location: was.location } : match;
  });
  return { claim: before.claim, matches };
}

/**
 * Books the difference between what an order asks now and what has been booked for it, and gives the new totals.
 * What was there from the start is booked as of when it was placed, and the rest as of its last change.
 */
export function postOrder(
  stock: Stock,
  orderId: string,
  before: (Matched & { totals: Total[] }) | undefined,
  now: Matched,
  by: Author,
): Total[] {
  const { ledger } = stock;
  const booked = new Map(before?.totals.map((total) => [keyOf(total), total]));
  const [atFirst, asked] = [askedOf(ledger, corrected(before, now)), askedOf(ledger, now)];
  const [placedAt, changedAt] = [endOfSecond(now.claim.placed_at), endOfSecond(now.claim.changed_at)];
  const [orderedAtFirstOf, orderedOf] = [orderedByItem(atFirst), orderedByItem(asked)];

  return [...new Map<string, Place>([...booked, ...atFirst, ...asked])].map(([key, { item, location }]) => {
    const balance = ledger.at({ item, location });
    const [orderedAtFirst, target] = [atFirst.get(key)?.ordered ?? 0, asked.get(key) ?? NOTHING];
    const orderedAnywhere = orderedOf.get(item) ?? 0;
    const steps: Step[] = [];
    const post = (reason: string, step: Step): void => {
      if (step.held === 0 && step.units === 0) return;
      postStep(ledger, balance, { ...step, reason, reference: `order:${orderId}` }, by);
      if (reason !== 'correction' && reason !== 'return') steps.push(step);
    };

    let was = booked.get(key);
    if (was && isMistaken(was, { orderedAtFirst, orderedAnywhere }, target, balance, changedAt)) {
      for (const { at, held, units } of was.steps.toReversed())
        post('correction', { at, held: -held, units: -units });
      was = undefined;
    }
    if (!was) {
      const isOver = target.wanted <= target.shipped;
      if (isOver && wasOverBeforeAnchor(stock, balance, now.claim))
        return {
          item,
          location,
          ordered: target.ordered,
          held: 0,
          shipped: target.shipped,
          returned: 0,
          steps,
        };
      post('reservation', { at: placedAt, held: orderedAtFirst, units: 0 });
      // Its stamp may be that of a later change, so it may have been cancelled before the anchor after all.
      if (target.wanted === 0 && placedAt <= (balance.anchored_at ?? '') && steps.length > 0)
        balance.anchor_doubt += orderedAtFirst;
    }

    const so = was ?? { held: orderedAtFirst, shipped: 0, returned: 0, steps: [] };
    const shipped = Math.max(so.shipped, target.shipped);
    const held = Math.max(0, target.wanted - shipped);
    const returned = Math.min(shipped, Math.max(so.returned, target.returned));
    const [leaving, edit] = [shipped - so.shipped, held + shipped - so.shipped - so.held];
    const hasMoved = target.ordered !== orderedAtFirst && orderedAnywhere === orderedAtFirstOf.get(item);
    post(hasMoved ? 'relocation' : edit > 0 ? 'reservation' : 'release', {
      at: changedAt,
      held: edit,
      units: 0,
    });
    post('sale', { at: changedAt, held: -leaving, units: -leaving });
    post('return', { at: changedAt, held: 0, units: returned - so.returned });
    return {
      item,
      location,
      ordered: target.ordered,
      held,
      shipped,
      returned,
      steps: [...so.steps, ...steps],
    };
  });
}

/** If so, each step is undone as of its own time, and the order is booked afresh. Units that came back settle it for good. */
function isMistaken(
  was: Total,
  { orderedAtFirst, orderedAnywhere }: Record<'orderedAtFirst' | 'orderedAnywhere', number>,
  target: Counts,
  balance: Balance,
  changedAt: Instant,
): boolean {
  const lastAt = was.steps.at(-1)?.at ?? '';
  const isMatchedAnew = orderedAtFirst !== was.ordered;
  // A dormant order was presumed gone, and has woken or been cancelled; or the units left from another branch.
  const neverLeft = target.shipped < Math.min(was.shipped, orderedAnywhere);
  const endedEarlier =
    was.held === 0 &&
    [balance.anchored_at, balance.counted_at].some((at) => at !== null && changedAt <= at && at < lastAt);
  return was.returned === 0 && (isMatchedAnew || neverLeft || endedEarlier);
}

/** A balance that Salla never anchored starts from its item's first movement. */
function wasOverBeforeAnchor(
  { catalogue }: Stock,
  { item, anchored_at }: Balance,
  claim: OrderStock,
): boolean {
  return anchored_at === null
    ? endOfSecond(claim.placed_at) < (catalogue.get(item)?.known_since ?? '')
    : endOfSecond(claim.changed_at) <= anchored_at;
}

/** However late a step is heard of, an anchor or a count that came after it has it already, and gives it back. */
function postStep(ledger: Ledger, balance: Balance, step: Entry & Step, by: Author): void {
  const { reference, at, held, units } = step;
  const salla_applies = step.reason !== 'return';
  const [anchoredAt, countedAt] = [balance.anchored_at ?? '', balance.counted_at ?? ''];
  const inAnchor = salla_applies && at <= anchoredAt ? held - units : 0;
  const inCount = at <= countedAt ? -(units + inAnchor) : 0;
  const entries: Entry[] = [{ ...step, salla_applies }];
  if (inAnchor !== 0) entries.push({ reason: 'anchor', reference, at, units: inAnchor, salla_applies });
  if (inCount !== 0 && !balance.unlimited) entries.push({ reason: 'count', reference, at, units: inCount });
  // What comes in goes first, so that nothing is owed on the way.
  for (const entry of entries.sort((a, b) => (b.units ?? 0) - (a.units ?? 0)))
    ledger.witness(balance, entry, by);
  if (salla_applies && balance.doubt_until && anchoredAt < at && at <= endOfSecond(balance.doubt_until))
    balance.anchor_doubt += Math.abs(held - units);
}

/** Lets `post` take back units of an order, wherever they come in, unless that is more than have left. */
export function takeBack<T>(
  order: OrderRecord | undefined,
  item: string,
  units: number,
  post: () => T,
): T | Refusal {
  const totals = order?.totals.filter((total) => total.item === item) ?? [];
  const away = totals.reduce((sum, { shipped, returned }) => sum + shipped - returned, 0);
  if (units > away)
    return new Refusal('exceeds_order', `That order has ${away} of ${item} shipped and not returned`);
  const posted = post();
  let left = posted instanceof Refusal ? 0 : units;
  for (const total of totals) {
    const back = Math.min(left, total.shipped - total.returned);
    total.returned += back;
    left -= back;
  }
  return posted;
}
