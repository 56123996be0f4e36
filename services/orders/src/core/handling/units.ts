import type { LineUnits, OrderLine } from '@sanad/contracts';
import { sumOf } from '@sanad/money';

/** Units by line. What these functions give has each line once, in order of id, and none at zero. */
export type Units = LineUnits[];

function byLine(units: Units): Map<string, number> {
  const sums = new Map<string, number>();
  for (const { id, quantity } of units) sums.set(id, (sums.get(id) ?? 0) + quantity);
  return sums;
}

const lineByLine =
  (combine: (a: number, b: number) => number) =>
  (a: Units, b: Units): Units => {
    const [left, right] = [byLine(a), byLine(b)];
    return [...new Set([...left.keys(), ...right.keys()])]
      .sort()
      .map((id) => ({ id, quantity: combine(left.get(id) ?? 0, right.get(id) ?? 0) }))
      .filter(({ quantity }) => quantity > 0);
  };

export const plus = lineByLine((a, b) => a + b);
/** Never below zero. */
export const minus = lineByLine((a, b) => a - b);
export const most = lineByLine(Math.max);
export const least = lineByLine(Math.min);

export const together = (all: Units[]): Units => plus(all.flat(), []);

export const any = (units: Units): boolean => units.length > 0;

export const covers = (a: Units, b: Units): boolean => !any(minus(b, a));

export const quantityIn = (units: Units, line: string): number =>
  sumOf(units.map(({ id, quantity }) => (id === line ? quantity : 0)));

export const unitsOrdered = (lines: Pick<OrderLine, 'id' | 'quantity'>[]): Units =>
  together([lines.map(({ id, quantity }) => ({ id, quantity: quantity ?? 0 }))]);

const LINES_NAMED = 10;

export function unitsInWords(units: Units): string {
  const named = units.slice(0, LINES_NAMED).map(({ id, quantity }) => `${quantity} of line ${id}`);
  return [...named, ...(units.length > LINES_NAMED ? ['more'] : [])].join(', ') || 'nothing';
}
