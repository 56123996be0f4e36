import type { Order, OrderStockLine, Stage } from '@sanad/contracts';
import { type KnownAllocation, unitsOf } from './allocation';
import type { ChannelOrder, StockFacts } from './channel-order';

export const wantsNothing = (stage: Stage | null): boolean =>
  stage === 'canceled' || stage === 'deleted' || stage === 'restored';

/**
 * A stalled order's units stay reserved. If they counted as shipped, a stock count that found them would put them on
 * sale again.
 */
export const activityForStock = (
  { activity }: Order,
  stock: StockFacts | null | undefined,
): Order['activity'] => (stock?.isStalled ? 'open' : activity);

/** A line's quantity in Salla, if it differs from what the order takes from stock. */
export const soldOf = (inSalla: number, wanted: number): number | null =>
  inSalla === wanted ? null : inSalla;

/** Only a warehouse can report goods as returned, so no Salla status sets `returned`. */
export function stockLinesOf(
  order: Order,
  { progress, stock }: ChannelOrder,
  known: KnownAllocation | null,
): OrderStockLine[] {
  if (!progress.physical || !stock) return [];
  const { draft, stage, proven, carriage } = progress;
  // Inventory counts shipped units against a line's branches in the order given.
  const leftLater = ({ branch_id }: { branch_id: string }): number =>
    Number(carriage?.goneFrom.includes(branch_id) === false);
  const isOff = wantsNothing(stage);
  const isGone = proven.shipped || (!isOff && activityForStock(order, stock) !== 'open');
  return order.lines.map(({ id, item, sku, name, quantity }) => {
    const ordered = draft && !proven.shipped ? 0 : (quantity ?? 0);
    const shipped = isGone ? ordered : Math.min(ordered, carriage?.unitsGone.get(id) ?? 0);
    const shares = known && unitsOf(known, [{ id, quantity }]).sort((a, b) => leftLater(a) - leftLater(b));
    const place = {
      location: known?.origin ?? order.branch_id,
      located_by_filter: !known && stock.locatedByFilter,
      allocation: shares?.map((share) => ({ location: share.branch_id, quantity: share.quantity })) ?? null,
    };
    const wanted = isOff ? shipped : ordered;
    return {
      id,
      item,
      sku,
      name,
      ...place,
      ordered,
      wanted,
      sold: soldOf(isOff ? 0 : ordered, wanted),
      shipped,
      returned: 0,
      reships: null,
      restocked: null,
      missing: null,
    };
  });
}
