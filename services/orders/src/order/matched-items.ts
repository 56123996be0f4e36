import type { MatchedLine, OrderLine } from '@sanad/contracts';

/** A line that was read from Salla's API names no item, so it shows the one that inventory has matched it to. */
export const withMatchedItems = (
  lines: OrderLine[],
  matches: MatchedLine[] | null | undefined,
): OrderLine[] =>
  matches
    ? lines.map((line) => ({
        ...line,
        item: line.item ?? matches.find(({ line_id }) => line_id === line.id)?.item ?? null,
      }))
    : lines;
