import type { Movement } from '@sanad/contracts/api';

export interface Level {
  at: number;
  on_hand: number;
  held: number;
}

/** Oldest first. A movement records only the change in what orders hold, so the held level is walked back from now. */
export function levelsOf(
  newestFirst: Pick<Movement, 'recorded_at' | 'quantity_after' | 'held_delta' | 'owed_delta'>[],
  heldNow: number,
): Level[] {
  let held = heldNow;
  const levels = newestFirst.map(({ recorded_at, quantity_after, held_delta, owed_delta }) => {
    const level = { at: Date.parse(recorded_at), on_hand: quantity_after, held };
    held -= held_delta + owed_delta;
    return level;
  });
  return levels.reverse();
}
