import type { Movement } from '@sanad/contracts';

export interface Level {
  at: number;
  on_hand: number;
  reserved: number;
}

/** Oldest first. A movement has its quantity after, and only a change in what is reserved, so that is walked back from now. */
export function levelsOf(
  newestFirst: Pick<Movement, 'recorded_at' | 'quantity_after' | 'held_delta'>[],
  reservedNow: number,
): Level[] {
  let reserved = reservedNow;
  const levels = newestFirst.map(({ recorded_at, quantity_after, held_delta }) => {
    const level = { at: Date.parse(recorded_at), on_hand: quantity_after, reserved };
    reserved -= held_delta;
    return level;
  });
  return levels.reverse();
}
