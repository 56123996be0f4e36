import type { MatchedLine } from '@sanad/contracts';
import type { OrderRecord } from './order-record';

/** The matches that the order itself lacks: those of lines for which Salla named no item. */
export function matchedItemsOf({ claim, matches }: OrderRecord): MatchedLine[] {
  const unnamed = new Set(claim.lines.flatMap(({ id, item }) => (item === null ? id : [])));
  return matches.flatMap(({ line_id, item }) =>
    item !== null && unnamed.has(line_id) ? { line_id, item } : [],
  );
}
