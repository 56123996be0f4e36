import type { Instant, Order, OrderStockLine, Stage } from '@sanad/contracts';
import { type KnownAllocation, unitsOf } from './allocation';
import type { OrderSheet } from './order-sheet';

/** What inventory needs to know of an order beyond its snapshot. */
export interface StockFacts {
  /** By the clock of whoever changed it. */
  changedAt: Instant | null;
  /** When it first showed as shipped or as wanting nothing, if it does now. */
  endedAt: Instant | null;
  locatedByFilter: boolean;
  /** When its branch was last known to be so. */
  locatedAt: Instant | null;
  /** What holds the units of another channel's order. */
  reservationId?: string;
}

export const wantsNothing = (stage: Stage | null): boolean =>
  stage === 'canceled' || stage === 'deleted' || stage === 'restored';

/** Goods back is a fact of the warehouse, so no status of Salla's makes a unit `returned`. */
export function stockLinesOf(
  order: Order,
  { progress, stock }: OrderSheet,
  known: KnownAllocation | null,
): OrderStockLine[] {
  if (!progress.physical || !stock) return [];
  const { draft, stage, proven, carriage } = progress;
  // Inventory counts shipped units against a line's branches in the order given.
  const leftLater = ({ branch_id }: { branch_id: string }): number =>
    Number(carriage?.goneFrom.includes(branch_id) === false);
  const isOff = wantsNothing(stage);
  // A dormant order's units count as gone: releasing them would sell what has most likely left.
  const isGone = proven.shipped || (!isOff && order.activity !== 'open');
  return order.lines.map(({ id, item, sku, name, quantity }) => {
    const ordered = draft && !proven.shipped ? 0 : (quantity ?? 0);
    const shipped = isGone ? ordered : Math.min(ordered, carriage?.unitsGone.get(id) ?? 0);
    const shares = known && unitsOf(known, [{ id, quantity }]).sort((a, b) => leftLater(a) - leftLater(b));
    const place = {
      location: known?.origin ?? order.branch_id,
      located_by_filter: !known && stock.locatedByFilter,
      allocation: shares?.map((share) => ({ location: share.branch_id, quantity: share.quantity })) ?? null,
    };
    return {
      id,
      item,
      sku,
      name,
      ...place,
      ordered,
      wanted: isOff ? shipped : ordered,
      shipped,
      returned: 0,
      reships: null,
      restocked: null,
      missing: null,
    };
  });
}
