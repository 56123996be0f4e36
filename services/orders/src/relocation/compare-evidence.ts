import type { Instant } from '@sanad/contracts';
import { countUnits } from '../order/allocation';
import type { StockCoverage } from '../routing/stock-coverage';
import type {
  BranchLookup,
  EvidenceSnapshot,
  Move,
  Plan,
  RelocationEvidence,
  RelocationWrite,
} from './relocation';

export type Comparison = 'moved' | 'unmoved' | 'unclear';

export function takeSnapshot(
  { intent, subject }: RelocationWrite,
  { units }: Plan,
  allocation: BranchLookup,
  coverage: StockCoverage | null,
): EvidenceSnapshot {
  const needs = coverage?.needsOf(subject, units);
  if (!coverage || !(needs instanceof Map)) return { allocation, stock: null };
  const now = new Date().toISOString();
  const source = coverage.snapshot(needs, intent.source, now);
  return { allocation, stock: { source, destination: coverage.snapshot(needs, intent.destination, now) } };
}

/** Only the allocation can confirm a move, and only if the baseline showed the order at its source. */
export function compareAllocation(
  { source, destination }: Move,
  { units, empties, arrived }: Plan,
  baseline: BranchLookup,
  now: BranchLookup,
): Comparison {
  const [had, has] = [baseline.branches, now.branches];
  if (!(source in had)) return 'unclear';
  const moving = countUnits(units);
  // Units that were at the destination already may have a parcel of their own.
  const isAllThere =
    now.by === 'shipments' && arrived > moving ? has[destination] === arrived : destination in has;
  if (!(source in has)) return empties && isAllThere ? 'moved' : 'unclear';
  if (!(destination in has)) return destination in had ? 'unclear' : 'unmoved';

  const [before = 0, after] = [had[destination], has[destination]];
  // A filter that lists both may not be filtering, unless it left the destination out before.
  if (now.by === 'branch_filter' && baseline.by === 'shipments') return 'unclear';
  if (before === null || typeof after !== 'number')
    return empties || destination in had ? 'unclear' : 'moved';
  if (after === before) return 'unmoved';
  return !empties && after - before === moving ? 'moved' : 'unclear';
}

/** Salla does not document the direction, so opposite changes count as a move. Null until both branches are read again. */
export function compareQuantities(
  { stock: baseline }: EvidenceSnapshot,
  { stock: now }: EvidenceSnapshot,
  sentAt: Instant,
): Comparison | null {
  if (!baseline || !now) return null;
  const comparisons = new Set<Comparison>();
  for (const { item, units } of baseline.source.items) {
    const [was, is] = [baseline, now].map(({ source, destination }) =>
      [source, destination].map(({ items }) => items.find((stock) => stock.item === item)),
    );
    if (is?.some((read) => (read?.read_at ?? '') <= sentAt)) return null;
    const [from = NaN, to = NaN] = [0, 1].map(
      (at) => (is?.[at]?.quantity ?? NaN) - (was?.[at]?.quantity ?? NaN),
    );
    comparisons.add(
      from === 0 && to === 0 ? 'unmoved' : Math.abs(from) === units && from === -to ? 'moved' : 'unclear',
    );
  }
  const [only = 'unclear', another] = comparisons;
  return another ? 'unclear' : only;
}

/** A quantity read before the move was seen may predate the move, so it can support the move but never contradict it. */
export function compareQuantitiesOfMove(
  baseline: EvidenceSnapshot,
  now: EvidenceSnapshot,
  sentAt: Instant,
): Comparison | null {
  const since = compareQuantities(baseline, now, sentAt) === 'moved' ? sentAt : now.allocation.at;
  return compareQuantities(baseline, now, since);
}

/**
 * This needs two reads, since one may be stale, and the second must come after the settling time. The kind of read must
 * also be reliable: it has shown a move in this store before, or the quantities have not changed either.
 */
export function isClearlyUnmoved(
  before: Pick<RelocationEvidence, 'allocation_shows'>,
  now: Pick<RelocationEvidence, 'allocation_shows' | 'quantities_show'>,
  { hasSettled, isProven }: Record<'hasSettled' | 'isProven', boolean>,
): boolean {
  const isTwice = before.allocation_shows === 'unmoved' && now.allocation_shows === 'unmoved';
  return isTwice && hasSettled && (isProven || now.quantities_show === 'unmoved');
}
