import { Refusal } from '@sanad/refusals';
import type { Reship } from '../order/handling';
import { addReship } from './definitions/reship';
import { toProblem } from './order-commands';

// TRANSITIONAL
export function decideReship(...[command, terms]: Parameters<typeof addReship>): Reship {
  const added = addReship(command, terms);
  if (added instanceof Refusal) throw toProblem(command, added);
  return added;
}
