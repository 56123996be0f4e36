import type { OrderLine } from '@sanad/contracts';
import { fractionOf } from '@sanad/money';

/** Finer than any scale, and small enough that a quantity times it is an exact integer. */
const PARTS_OF_A_UNIT = 1_000_000;

/** What a line's quantity comes to at `unitMinor` for one unit. */
export const timesQuantity = (
  unitMinor: number,
  { quantity, fractional_quantity }: Pick<OrderLine, 'quantity' | 'fractional_quantity'>,
): number =>
  fractional_quantity && !quantity
    ? fractionOf(unitMinor, Math.round(Number(fractional_quantity) * PARTS_OF_A_UNIT), PARTS_OF_A_UNIT)
    : unitMinor * (quantity ?? 0);
