import type { Arena } from '../contestants';
import { atLeastTimes, type Score } from '../score';
import { againstBaseline } from '../stock/against-baseline';
import { commandRate } from '../stock/by-command';
import { SETUPS } from '../stock/rig';

export async function benchReservations(arena: Arena, rounds: number): Promise<Score[]> {
  const hot = { name: 'One hot item, by command', items: ['hot'], rateOf: commandRate };
  const ratios = await againstBaseline(arena, rounds, [hot]);
  return [
    atLeastTimes('Reservations ÷ one at a time', 5, ratios[SETUPS.findIndex(({ alone }) => alone)] ?? NaN),
  ];
}
