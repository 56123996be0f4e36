import type { LineShare, OrderStockLine } from '@sanad/contracts';
import type { ChannelOrder } from '../../order/channel-order';
import { missingAt, packedBy, shippedBy } from '../../order/fulfillment';
import { fulfillmentsOf, type Handling, type LocationUnits } from '../../order/handling';
import { activityForStock, soldOf, wantsNothing } from '../../order/order-stock';
import { needsShipping } from '../../order/shipping-needs';
import { minUnits, minus, quantityIn, unitsOrdered } from '../../order/units';
import { dueOfReship, sharesOf, shippedFrom, stillDue, unitsIn } from './fulfillment-groups';
import type { OrderContext } from './order-context';
import { shippedByAll, unitPositionsOf } from './unit-positions';

const ofLine = (shares: LocationUnits[], line: string): LineShare[] =>
  shares
    .map(({ location, units }) => ({ location, quantity: quantityIn(units, line) }))
    .filter(({ quantity }) => quantity > 0);

const orNull = <T>(list: T[]): T[] | null => (list.length > 0 ? list : null);

/** A line that was taken off the order while it was leaving has left all the same. */
function linesRemoved(lines: OrderStockLine[], handling: Handling): OrderStockLine[] {
  const own = fulfillmentsOf(handling);
  const removed = shippedByAll(own).filter(({ id }) => !lines.some((line) => line.id === id));
  return removed.map(({ id }) => {
    const {
      item = null,
      sku = null,
      name = null,
    } = own.flatMap((fulfillment) => fulfillment.lines).find((line) => line.id === id) ?? {};
    const none = {
      ordered: 0,
      wanted: 0,
      shipped: 0,
      returned: 0,
      allocation: null,
      reships: null,
      restocked: null,
      missing: null,
      sold: null,
    };
    return { id, item, sku, name, location: null, located_by_filter: false, ...none };
  });
}

/** Corrects what the order's source says of its stock by what the warehouses say, and adds reships and returns. */
export function withUnitsHandled(
  lines: OrderStockLine[],
  context: OrderContext,
  { progress, stock }: ChannelOrder,
): OrderStockLine[] {
  const { order, handling, parcels } = context;
  const isOff = wantsNothing(progress.stage);
  const { ordered, gone } = unitPositionsOf(
    { ...order, activity: activityForStock(order, stock) },
    { isShipped: progress.proven.shipped, isOff },
    parcels,
    handling,
  );
  const own = fulfillmentsOf(handling);
  const left = shippedFrom(own);
  const rest = stillDue(sharesOf(context), own, minus(unitsOrdered(order.lines), shippedByAll(own)));
  // Salla's report can cover packed units that the order no longer has. They are where they were packed.
  let unplaced = minus(gone, unitsIn([...left, ...rest]));
  const presumed = own.toReversed().map((fulfillment) => {
    const units = minUnits(minus(packedBy(fulfillment), shippedBy(fulfillment)), unplaced);
    unplaced = minus(unplaced, units);
    return { location: fulfillment.location, units };
  });
  const reshipped = shippedFrom(handling.fulfillments.filter(({ reship_id }) => reship_id));
  const reshipping = handling.reships.flatMap((reship) =>
    dueOfReship(reship, fulfillmentsOf(handling, reship.id)),
  );
  const shelved = handling.returns.map(({ location, restocked }) => ({
    location: location ?? '',
    units: restocked,
  }));

  const missing = handling.fulfillments.map((fulfillment) => ({
    location: fulfillment.location,
    units: missingAt(fulfillment),
  }));
  const digital = new Set(order.lines.filter((line) => !needsShipping(line)).map(({ id }) => id));

  return [...lines, ...linesRemoved(lines, handling)].map((line) => {
    if (digital.has(line.id)) return line;
    const [shipped, from, restocked] = [
      quantityIn(gone, line.id),
      ofLine(left, line.id),
      ofLine(shelved, line.id),
    ];
    const reships = [
      ...ofLine(reshipped, line.id).map(({ location, quantity }) => ({
        location,
        wanted: quantity,
        shipped: quantity,
      })),
      ...ofLine(reshipping, line.id).map(({ location, quantity }) => ({
        location,
        wanted: quantity,
        shipped: 0,
      })),
    ];
    const wanted = Math.max(isOff ? 0 : Math.min(line.ordered, quantityIn(ordered, line.id)), shipped);
    return {
      ...line,
      location: line.location ?? from[0]?.location ?? null,
      allocation: from.length > 0 ? [...from, ...ofLine([...rest, ...presumed], line.id)] : line.allocation,
      ordered: Math.max(line.ordered, shipped),
      wanted,
      sold: soldOf(isOff ? 0 : line.ordered, wanted),
      shipped,
      returned: restocked.reduce((sum, { quantity }) => sum + quantity, 0),
      reships: orNull(reships),
      restocked: orNull(restocked),
      missing: orNull(ofLine(missing, line.id)),
    };
  });
}
