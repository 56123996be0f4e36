import type { Money } from '@sanad/contracts';
import type { Units } from './handling/units';
import type { Operation } from './journal/operation';
import type { Turn } from './order-commands';

/** How another feature has money paid back, under the rules of any refund. */
export abstract class Refunder {
  abstract ask(turn: Turn, what: { amount: Money } | { lines: Units }): Promise<Operation>;
}
