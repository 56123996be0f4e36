import type { Instant } from '@sanad/contracts';
import type { ListPage } from '@sanad/salla';

/** What has been read cannot be shown to be everything. The pages must be read again from the first. */
export class Discontinuity extends Error {}

/** What may change a list's total during a pass. A deletion can hide a row, and an arrival can repeat one. */
export type Tolerated = 'nothing' | 'arrivals' | 'anything';

/** Why `page` cannot be trusted to follow on from the one before, or null. */
export function breakIn(
  page: ListPage,
  asked: number,
  totalBefore: number,
  tolerated: Tolerated,
): string | null {
  const { rows, total, lastPage } = page;
  const hasWronglyFallen = total < totalBefore && tolerated !== 'anything';
  const hasWronglyRisen = total > totalBefore && tolerated === 'nothing';
  if (hasWronglyFallen || hasWronglyRisen)
    return `Salla's total went from ${totalBefore} to ${total} at page ${asked}`;
  if (rows.length === 0 && total > 0) return `Page ${asked} of ${lastPage} was empty`;
  if (page.page !== null && page.page !== asked) return `Salla gave page ${page.page} for page ${asked}`;
  return null;
}

/**
 * The newest order that a first page, sorted newest first, counts in its total. Orders placed after it are left out
 * of the proof, so that an arrival can neither spoil it nor stand in for a missed order. Null if the page is not so sorted.
 */
export function newestOf({ rows }: ListPage): Instant | null {
  const times = rows.flatMap((row) => row.observation?.fields.placed_at ?? []);
  return times.every((time, at) => time <= (times[at - 1] ?? time)) ? (times[0] ?? null) : null;
}
