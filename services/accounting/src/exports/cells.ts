import type { Money } from '@sanad/contracts';
import { toMoney } from '@sanad/money';
import type { Cell } from '@sanad/tabular';
import { chunksOf } from '@sanad/workers';

/** By header, in the sheet's order. */
export type Columns<Row> = Record<string, (row: Row) => Cell>;

export const figure = (money: Money | null | undefined): Cell => (money ? { decimal: money.amount } : null);

export const minorFigure = (minor: number, currency: string): Cell => figure(toMoney({ minor, currency }));

export const listed = (texts: (string | null)[]): Cell => texts.filter(Boolean).join('; ') || null;

export const yesOrNo = (isSo: boolean): Cell => (isSo ? 'yes' : 'no');

/** Few enough that a batch's cells and text are garbage by the next minor collection. */
const ROWS_PER_BATCH = 200;

/** The header, and then the rows. */
export async function* batchesOf<Row>(
  columns: Columns<Row>,
  batches: AsyncIterable<Row[]> | Iterable<Row[]>,
): AsyncGenerator<Cell[][]> {
  yield [Object.keys(columns)];
  const cells = Object.values(columns);
  for await (const rows of batches)
    for (const chunk of chunksOf(rows, ROWS_PER_BATCH))
      yield chunk.map((row) => cells.map((cellOf) => cellOf(row)));
}
