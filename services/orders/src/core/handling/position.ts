import type { Order } from '@sanad/contracts';
import { type Parcel, unitsGoneIn } from '../parcels';
import { type Fulfillment, packedBy, shippedBy } from './fulfillment';
import { type Case, fulfillmentsOf, type Handling, isCancelled } from './handling';
import { any, least, minus, most, together, type Units, unitsOrdered } from './units';

/** Where an order's own units are. Reships are apart. */
export interface Position {
  wanted: Units;
  gone: Units;
  /** Gone, and in no parcel that a warehouse has told of. */
  elsewhere: Units;
}

export const shippedByAll = (fulfillments: Fulfillment[]): Units => together(fulfillments.map(shippedBy));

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

/**
 * The warehouse, the carriers and Salla each tell of the same units, so the most that any says has left. Salla calls
 * an order shipped when its first parcel is, so its word covers only what is packed, if the warehouse has packed any.
 */
export function positionOf(
  { lines, activity }: Pick<Order, 'lines' | 'activity'>,
  { isShipped, isOff }: Record<'isShipped' | 'isOff', boolean>,
  parcels: Parcel[],
  handling: Handling,
): Position {
  const wanted = minus(unitsOrdered(lines), handling.dropped);
  const own = fulfillmentsOf(handling);
  const packed = together(own.map(packedBy));
  const carried = least(unitsGoneIn(parcelsAsPacked(parcels, handling).own, lines), wanted);
  const isPresumed = activity === 'dormant' ? !handling.chosen && own.length === 0 : activity !== 'open';
  const said = isShipped || (isPresumed && !isOff) ? (any(packed) ? packed : wanted) : shippedByAll(own);
  const gone = most(said, carried);
  return { wanted, gone, elsewhere: minus(gone, packed) };
}

export const positionIn = ({ order, parcels, handling }: Case): Position =>
  positionOf(order, { isShipped: order.milestones.shipped, isOff: isCancelled(order) }, parcels, handling);

/** Also if nobody has said which units. */
export const hasLeft = (its: Case): boolean =>
  any(positionIn(its).gone) || its.order.states.fulfillment === 'partially_fulfilled';

/** With its reships. */
export const allShippedIn = (its: Case): Units =>
  together([
    positionIn(its).gone,
    shippedByAll(its.handling.fulfillments.filter(({ reship_id }) => reship_id)),
  ]);
