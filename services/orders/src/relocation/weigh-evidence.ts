import type { Instant } from '@sanad/contracts';
import { countUnits } from '../order/allocation';
import type { Evidence, Look, Move, Plan, Sighting } from './relocation';

export type Showing = 'moved' | 'unmoved' | 'unclear';

/** Only this can confirm a move, and only by differing from a baseline that showed the order at its source. */
export function weighAllocation(
  { source, destination }: Move,
  { units, empties, arrived }: Plan,
  baseline: Sighting,
  now: Sighting,
): Showing {
  const [had, has] = [baseline.branches, now.branches];
  if (!(source in had)) return 'unclear';
  const moving = countUnits(units);
  // Units that were at the destination already may have a parcel of their own.
  const isAllThere =
    now.by === 'shipments' && arrived > moving ? has[destination] === arrived : destination in has;
  if (!(source in has)) return empties && isAllThere ? 'moved' : 'unclear';
  if (!(destination in has)) return destination in had ? 'unclear' : 'unmoved';

  const [before = 0, after] = [had[destination], has[destination]];
  // A filter that lists both may not be filtering, unless it left the destination out before.
  if (now.by === 'branch_filter' && baseline.by === 'shipments') return 'unclear';
  if (before === null || typeof after !== 'number')
    return empties || destination in had ? 'unclear' : 'moved';
  if (after === before) return 'unmoved';
  return !empties && after - before === moving ? 'moved' : 'unclear';
}

/** Salla leaves the direction open, so the branches need only have moved against each other. Null until both are read again. */
export function weighQuantities(
  { stock: baseline }: Look,
  { stock: now }: Look,
  sentAt: Instant,
): Showing | null {
  if (!baseline || !now) return null;
  const showings = new Set<Showing>();
  for (const { item, units } of baseline.source.items) {
    const [was, is] = [baseline, now].map(({ source, destination }) =>
      [source, destination].map(({ items }) => items.find((one) => one.item === item)),
    );
    if (is?.some((read) => (read?.read_at ?? '') <= sentAt)) return null;
    const [from = NaN, to = NaN] = [0, 1].map(
      (at) => (is?.[at]?.quantity ?? NaN) - (was?.[at]?.quantity ?? NaN),
    );
    showings.add(
      from === 0 && to === 0 ? 'unmoved' : Math.abs(from) === units && from === -to ? 'moved' : 'unclear',
    );
  }
  const [only = 'unclear', another] = showings;
  return another ? 'unclear' : only;
}

/** A read from before the move was seen may be from before Salla made it, so that read can only bear it out. */
export function weighQuantitiesOfMove(baseline: Look, now: Look, sentAt: Instant): Showing | null {
  const since = weighQuantities(baseline, now, sentAt) === 'moved' ? sentAt : now.allocation.at;
  return weighQuantities(baseline, now, since);
}

/**
 * It takes two reads, since one may be stale, and the second after the settling time. And the witness must be one that
 * would have shown the move: it has shown one in this store before, or the quantities have not moved either.
 */
export function isClearlyUnmoved(
  before: Pick<Evidence, 'allocation_shows'>,
  now: Pick<Evidence, 'allocation_shows' | 'quantities_show'>,
  { hasSettled, isProven }: Record<'hasSettled' | 'isProven', boolean>,
): boolean {
  const isTwice = before.allocation_shows === 'unmoved' && now.allocation_shows === 'unmoved';
  return isTwice && hasSettled && (isProven || now.quantities_show === 'unmoved');
}
