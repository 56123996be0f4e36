import type { Instant, OrderStock } from '@sanad/contracts';
import { type Balance, keyOf, type Place } from '../ledger/balance';
import type { Author, Entry, Ledger, Stock } from '../ledger/ledger';
import { type Asked, baseOf, type Counts, type Matched, NOTHING } from './demand';
import type { Match, Step, Total } from './order-record';

/** Salla's times have whole seconds. Taking each as its second's end never counts a sale as already deducted. */
export const endOfSecond = (stamp: Instant): Instant => `${stamp.slice(0, 19)}.999Z`;

function orderedByItem(asked: Asked): Map<string, number> {
  const sums = new Map<string, number>();
  for (const { item, ordered } of asked.values()) sums.set(item, (sums.get(item) ?? 0) + ordered);
  return sums;
}

/** The order as it was last received, read with what is known now. A branch that Salla had named was true then. */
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
 * Books the difference between what Salla's order asks now and what has been booked for it, and gives the new totals.
 * What was there from the start is booked as of when it was placed, and the rest as of its last change.
 */
export function postOrder(
  stock: Stock,
  reference: string,
  before: (Matched & { totals: Total[] }) | undefined,
  now: Matched,
  asked: Asked,
  by: Author,
): Total[] {
  const { ledger } = stock;
  const booked = new Map(before?.totals.map((total) => [keyOf(total), total]));
  const atFirst = baseOf(ledger.store, corrected(before, now));
  const [placedAt, changedAt] = [endOfSecond(now.claim.placed_at), endOfSecond(now.claim.changed_at)];
  const [orderedAtFirstOf, orderedOf] = [orderedByItem(atFirst), orderedByItem(asked)];

  return [...new Map<string, Place>([...booked, ...atFirst, ...asked])].map(([key, { item, location }]) => {
    const balance = ledger.at({ item, location });
    const [orderedAtFirst, target] = [atFirst.get(key)?.ordered ?? 0, asked.get(key) ?? NOTHING];
    const { ordered } = target;
    const orderedAnywhere = orderedOf.get(item) ?? 0;
    const steps: Step[] = [];
    const post = (reason: string, step: Step): void => {
      if (step.held === 0 && step.units === 0) return;
      postStep(ledger, balance, { ...step, reason, reference, salla_applies: true }, by);
      if (reason !== 'correction') steps.push(step);
    };

    let was = booked.get(key);
    let undone: Step[] = [];
    if (was && isMistaken(was, { orderedAtFirst, orderedAnywhere }, target, balance, changedAt)) {
      for (const { at, held, units } of was.steps.toReversed())
        post('correction', { at, held: -held, units: -units });
      undone = was.steps.length > 0 ? was.steps : [{ at: placedAt, held: 0, units: -was.shipped }];
      was = undefined;
    }
    if (!was) {
      const isOver = target.wanted <= target.shipped;
      if (isOver && wasOverBeforeAnchor(stock, balance, now.claim))
        return { item, location, ordered, held: 0, shipped: target.shipped, returned: 0, steps };
      post('reservation', { at: placedAt, held: orderedAtFirst, units: 0 });
      // Its stamp may be that of a later change, so it may have been cancelled before the anchor after all.
      if (target.wanted === 0 && placedAt <= (balance.anchored_at ?? '') && steps.length > 0)
        balance.anchor_doubt += orderedAtFirst;
    }

    const soFar = was ?? { held: orderedAtFirst, shipped: 0, steps: [] };
    const shipped = Math.max(soFar.shipped, target.shipped);
    const held = Math.max(0, target.wanted - shipped);
    const returned = was?.returned ?? 0;
    const [leaving, edit] = [shipped - soFar.shipped, held + shipped - soFar.shipped - soFar.held];
    const hasMoved = ordered !== orderedAtFirst && orderedAnywhere === orderedAtFirstOf.get(item);
    const reason = hasMoved ? 'relocation' : edit > 0 ? 'reservation' : 'release';
    post(reason, { at: changedAt, held: edit, units: 0 });
    // Units that did leave keep their time, or a count that has come since would lose them again.
    let undated = leaving;
    for (const { at, units } of [...undone, { at: changedAt, units: -leaving }]) {
      const gone = Math.min(undated, -units);
      post('sale', { at: at < changedAt ? at : changedAt, held: -gone, units: -gone });
      undated -= gone;
    }
    return { item, location, ordered, held, shipped, returned, steps: [...soFar.steps, ...steps] };
  });
}

/** Whether what was booked is now known to be wrong. Each step is then undone as of its own time, and booked afresh. */
function isMistaken(
  was: Total,
  { orderedAtFirst, orderedAnywhere }: Record<'orderedAtFirst' | 'orderedAnywhere', number>,
  target: Counts,
  balance: Balance,
  changedAt: Instant,
): boolean {
  const lastAt = was.steps.at(-1)?.at ?? '';
  const isMatchedAnew = orderedAtFirst !== was.ordered;
  // A dormant order was presumed gone, and has woken or been cancelled; or only a part left, or left from another branch.
  const neverLeft = target.shipped < Math.min(was.shipped, orderedAnywhere);
  const endedEarlier =
    was.held === 0 &&
    [balance.anchored_at, balance.counted_at].some((at) => at !== null && changedAt <= at && at < lastAt);
  return isMatchedAnew || neverLeft || endedEarlier;
}

/** A balance that Salla never anchored starts from its item's first movement. */
function wasOverBeforeAnchor({ catalog }: Stock, { item, anchored_at }: Balance, claim: OrderStock): boolean {
  return anchored_at === null
    ? endOfSecond(claim.placed_at) < (catalog.get(item)?.known_since ?? '')
    : endOfSecond(claim.changed_at) <= anchored_at;
}

/** However late a step is received, an anchor or a count that came after it has it already, and gives it back. */
export function postStep(ledger: Ledger, balance: Balance, step: Entry & Step, by: Author): void {
  const { reference, at, held, units, salla_applies = false } = step;
  const [anchoredAt, countedAt] = [balance.anchored_at ?? '', balance.counted_at ?? ''];
  const inAnchor = salla_applies && at <= anchoredAt ? held - units : 0;
  const inCount = at <= countedAt ? -(units + inAnchor) : 0;
  const entries: Entry[] = [step];
  if (inAnchor !== 0) entries.push({ reason: 'anchor', reference, at, units: inAnchor, salla_applies });
  if (inCount !== 0 && !balance.unlimited) entries.push({ reason: 'count', reference, at, units: inCount });
  // What comes in goes first, so that nothing is owed on the way.
  for (const entry of entries.sort((a, b) => (b.units ?? 0) - (a.units ?? 0)))
    ledger.recordWithoutChange(balance, entry, by);
  if (salla_applies && balance.doubt_until && anchoredAt < at && at <= endOfSecond(balance.doubt_until))
    balance.anchor_doubt += Math.abs(held - units);
}
