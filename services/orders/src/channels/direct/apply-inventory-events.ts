import type { Instant, Reservation, StockRefusal } from '@sanad/contracts';
import { openStepOf, type Placement, type Stock, stop } from './placement';

function stockOf({ id, version, state, lines }: Reservation): Stock {
  const isLive = state === 'held' || state === 'used';
  const isAllocated = lines.every(({ allocated, quantity }) => allocated === quantity);
  return {
    reservation_id: id,
    version,
    state: !isLive ? 'gone' : lines.length === 0 ? 'needless' : isAllocated ? 'allocated' : 'held',
    shipped: state === 'used' ? 'all' : lines.some(({ shipped }) => shipped > 0) ? 'some' : 'none',
    location: lines[0]?.location ?? null,
  };
}

/** Goes by the reservation's state and not by the event's type, so that repeats and any order of arrival end alike. */
export function applyReservation(placement: Placement, reservation: Reservation, now: Instant): void {
  const known = placement.stock?.reservation_id === reservation.id ? placement.stock : null;
  const isChanged = reservation.version > (known?.version ?? 0) && known?.state !== 'needless';
  if (placement.steps.at(-1)?.reservation_id !== reservation.id || !isChanged) return;
  const stock = (placement.stock = stockOf(reservation));
  const step = openStepOf(placement);
  if (!step) return;
  const isOver = stock.state === 'gone' || stock.shipped === 'all';
  if (step.kind === 'release' ? !isOver : step.kind === 'allocate' && stock.state === 'held') return;
  const hasFailed = step.kind === 'release' ? stock.state !== 'gone' : stock.state === 'gone';
  const detail = hasFailed ? `The reservation is ${reservation.state}` : null;
  Object.assign(step, { state: hasFailed ? 'failed' : 'succeeded', detail, ended_at: now });
}

/** A refused `allocate` or `release` has found the reservation closed, which inventory reports in a separate event. */
export function applyReservationRefusal(
  placement: Placement,
  { reservation_id, code, detail }: StockRefusal,
  now: Instant,
): void {
  const step = openStepOf(placement);
  if (step?.reservation_id !== reservation_id || (step.kind !== 'reserve' && step.kind !== 'claim')) return;
  Object.assign(step, { state: 'failed', detail, ended_at: now });
  // A hold that lapsed during checkout is replaced by a new reservation if the stock is still there.
  if (placement.phase !== 'placing' || code === 'reservation_closed') return;
  stop(placement, 'cancelled', code === 'not_found' ? 'reservation_not_found' : code, detail);
}
