import type { Movement } from '@sanad/contracts';
import { type Refusal, refuse } from '@sanad/refusals';
import type { Place } from '../ledger/balance';
import { type MoveStock, REASONS, type TransferStock } from './decide-movement';

/** `delta` alone leaves out the units that went to cover a shortage. */
const unitsOf = ({ delta, owed_delta }: Movement): number => delta - owed_delta;

const isAt = (movement: Movement, { item, location }: Place): boolean =>
  movement.item === item && movement.location === location;

/** A later movement of the same reference has taken it back, so it can be made again. */
const isUndone = (movement: Movement, all: Movement[]): boolean =>
  all.some(
    (later) =>
      later.seq > movement.seq &&
      later.reference === movement.reference &&
      isAt(later, movement) &&
      unitsOf(later) + unitsOf(movement) === 0 &&
      later.blocked_delta + movement.blocked_delta === 0,
  );

/** One document has several items, and may list an item twice, so all of a movement must match. */
export function sameMovement(earlier: Movement[], wanted: MoveStock): Movement | undefined {
  const changes: { units?: number; blocked?: number } = REASONS[wanted.reason].changes(wanted.delta);
  return earlier.findLast(
    (movement) =>
      movement.reference === wanted.reference &&
      movement.reason === wanted.reason &&
      isAt(movement, wanted) &&
      unitsOf(movement) === (changes.units ?? 0) &&
      movement.blocked_delta === (changes.blocked ?? 0) &&
      !isUndone(movement, earlier),
  );
}

/** `earlier` are those with the transfer's reference. */
export function sameTransfer(
  earlier: Movement[],
  { item, from, to, quantity }: TransferStock,
): Movement[] | undefined {
  const legs = (location: string, units: number): Movement[] =>
    earlier.filter(
      (movement) =>
        movement.reason === 'transfer' && isAt(movement, { item, location }) && unitsOf(movement) === units,
    );
  const arrivals = legs(to, quantity);
  // The two movements of one transfer share their time. Those of two transfers under one reference do not.
  for (const departure of legs(from, -quantity).filter((leg) => !isUndone(leg, earlier))) {
    const arrival = arrivals.find(({ occurred_at }) => occurred_at === departure.occurred_at);
    if (arrival) return [departure, arrival];
  }
  return undefined;
}

export function refuseRepeat({ seq, recorded_at }: Movement): Refusal {
  const first = { id: String(seq), at: recorded_at };
  return refuse('movement_repeated', first, { first });
}
