import type { LineUnits, OrderLine } from '@sanad/contracts';
import { sumOf } from '@sanad/money';

/** Quantities by line. Every result here has each line once, sorted by id, and omits zeros. */
export type Units = LineUnits[];

const isInOrder = (units: Units): boolean =>
  units.every(({ id }, at) => at === 0 || (units[at - 1] as LineUnits).id <= id);

const inOrder = (units: Units): Units =>
  isInOrder(units) ? units : units.toSorted((a, b) => (a.id < b.id ? -1 : 1));

/** Merges two sorted lists. Every fulfillment rule uses this, and a Map took half of their time. */
const lineByLine =
  (combine: (a: number, b: number) => number) =>
  (a: Units, b: Units): Units => {
    const [left, right] = [inOrder(a), inOrder(b)];
    const units: Units = [];
    for (let [l, r] = [0, 0]; l < left.length || r < right.length;) {
      const [item, other] = [left[l]?.id, right[r]?.id];
      const id = item === undefined || (other !== undefined && other < item) ? (other ?? '') : item;
      let [inLeft, inRight] = [0, 0];
      while (left[l]?.id === id) inLeft += left[l++]?.quantity ?? 0;
      while (right[r]?.id === id) inRight += right[r++]?.quantity ?? 0;
      const quantity = combine(inLeft, inRight);
      if (quantity > 0) units.push({ id, quantity });
    }
    return units;
  };

export const plus = lineByLine((a, b) => a + b);
/** Never below zero. */
export const minus = lineByLine((a, b) => a - b);
export const maxUnits = lineByLine(Math.max);
export const minUnits = lineByLine(Math.min);

export const sumUnits = (all: Units[]): Units => plus(([] as Units).concat(...all), []);

export const hasUnits = (units: Units): boolean => units.length > 0;

export const covers = (a: Units, b: Units): boolean => !hasUnits(minus(b, a));

export const quantityIn = (units: Units, line: string): number =>
  sumOf(units.map(({ id, quantity }) => (id === line ? quantity : 0)));

export const unitsOrdered = (lines: Pick<OrderLine, 'id' | 'quantity'>[]): Units =>
  sumUnits([lines.map(({ id, quantity }) => ({ id, quantity: quantity ?? 0 }))]);

const LINES_NAMED = 10;

export function formatUnits(units: Units): string {
  const named = units.slice(0, LINES_NAMED).map(({ id, quantity }) => `${quantity} of line ${id}`);
  return [...named, ...(units.length > LINES_NAMED ? ['more'] : [])].join(', ') || 'nothing';
}

/** The first line of which more is asked for than is available, as the parameters of a refusal. */
export function firstExcess(
  asked: Units,
  available: Units,
  lines: Pick<OrderLine, 'id' | 'name' | 'sku'>[],
): { product: string; quantity: number; available: number } | undefined {
  const id = minus(asked, available)[0]?.id;
  if (id === undefined) return undefined;
  const line = lines.find((candidate) => candidate.id === id);
  return {
    product: line?.name ?? line?.sku ?? id,
    quantity: quantityIn(asked, id),
    available: quantityIn(available, id),
  };
}
