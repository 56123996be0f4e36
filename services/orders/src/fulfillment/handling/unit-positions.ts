import { waybillKey } from '@sanad/carriers';
import type { Order } from '@sanad/contracts';
import { type Fulfillment, type Package, packedBy, shippedBy } from '../../order/fulfillment';
import { fulfillmentsOf, type Handling, isCancelled } from '../../order/handling';
import type { Parcel } from '../../order/parcel';
import { unitsGoneIn } from '../../order/parcels';
import { linesToShip } from '../../order/shipping-needs';
import {
  hasUnits,
  maxUnits,
  minUnits,
  minus,
  plus,
  sumUnits,
  type Units,
  unitsOrdered,
} from '../../order/units';
import type { OrderContext } from './order-context';

/** Where an order's own units are. Reships are apart. */
export interface UnitPositions {
  /** All that the customer is to get, digital lines and services too. */
  ordered: Units;
  /** The part of that which is to be shipped. */
  wanted: Units;
  gone: Units;
  /** Gone, and in no parcel that a warehouse has reported. */
  elsewhere: Units;
}

export const shippedByAll = (fulfillments: Fulfillment[]): Units => sumUnits(fulfillments.map(shippedBy));

/** A warehouse knows what it packed, where Salla may not say. `own` leaves out the parcels of reships. */
export function parcelsAsPacked(
  parcels: Parcel[],
  { fulfillments }: Handling,
): Record<'all' | 'own', Parcel[]> {
  const packed = new Map(
    fulfillments.flatMap(({ packages, reship_id }) =>
      packages.map(({ label, lines }) => [label?.shipment_id, { lines, reship_id }]),
    ),
  );
  const all = parcels.map((parcel) => {
    const lines = packed
      .get(parcel.id)
      ?.lines.map(({ id, quantity }) => ({ line_id: id, sku: null, quantity }));
    return lines ? { ...parcel, lines } : parcel;
  });
  return { all, own: all.filter(({ id }) => !packed.get(id)?.reship_id) };
}

/** What has left in parcels that are certainly no warehouse's. One with no waybill of its own may be any parcel. */
function sentByHand(parcels: Parcel[], lines: Order['lines'], handling: Handling): Units {
  const packages = handling.fulfillments.flatMap((fulfillment) => fulfillment.packages);
  const waybillOf = ({ tracking_number, label }: Package): string =>
    tracking_number ?? label?.tracking_number ?? '';
  const isOurs = ({ id, shipping_number }: Parcel): boolean =>
    packages.some(
      (parcel) =>
        parcel.label?.shipment_id === id ||
        (shipping_number && waybillKey(shipping_number) === waybillKey(waybillOf(parcel))),
    );
  const outsiders = unitsGoneIn(
    parcels.filter((parcel) => !isOurs(parcel)),
    lines,
  );
  if (!hasUnits(outsiders)) return [];
  const nameless = sumUnits(packages.filter((parcel) => !waybillOf(parcel)).map((parcel) => parcel.lines));
  const goneBefore = handling.fulfillments.map(({ gone_before }) => gone_before).reduce(maxUnits, []);
  return maxUnits(minus(outsiders, nameless), minUnits(goneBefore, outsiders));
}

/**
 * The warehouse, the carriers and Salla each report the same units, so the most that any says has left. Salla calls
 * an order shipped when its first parcel is, so its report covers only what is packed, if the warehouse has packed any.
 */
export function unitPositionsOf(
  { lines, activity }: Pick<Order, 'lines' | 'activity'>,
  { isShipped, isOff }: Record<'isShipped' | 'isOff', boolean>,
  parcels: Parcel[],
  handling: Handling,
): UnitPositions {
  const ordered = minus(unitsOrdered(lines), handling.dropped);
  const wanted = minUnits(ordered, unitsOrdered(linesToShip(lines)));
  const own = fulfillmentsOf(handling);
  const packed = sumUnits(own.map(packedBy));
  const carried = minUnits(unitsGoneIn(parcelsAsPacked(parcels, handling).own, lines), wanted);
  const isLeftAlone = handling.called_shipped || (!handling.chosen && own.length === 0);
  const isPresumed = activity === 'dormant' ? isLeftAlone : activity !== 'open';
  const reported =
    isShipped || (isPresumed && !isOff) ? (hasUnits(packed) ? packed : wanted) : shippedByAll(own);
  const byHand = sentByHand(parcels, lines, handling);
  const gone = maxUnits(maxUnits(reported, carried), minUnits(plus(reported, byHand), wanted));
  return { ordered, wanted, gone, elsewhere: maxUnits(minus(gone, packed), byHand) };
}

export const unitPositionsIn = ({ order, parcels, handling }: OrderContext): UnitPositions =>
  unitPositionsOf(
    order,
    { isShipped: order.milestones.shipped, isOff: isCancelled(order) },
    parcels,
    handling,
  );

/** Also if nobody has said which units. */
export const hasLeft = (context: OrderContext): boolean =>
  hasUnits(unitPositionsIn(context).gone) || context.order.states.fulfillment === 'partially_fulfilled';

/** With its reships. */
export const allShippedIn = (context: OrderContext): Units =>
  sumUnits([
    unitPositionsIn(context).gone,
    shippedByAll(context.handling.fulfillments.filter(({ reship_id }) => reship_id)),
  ]);
