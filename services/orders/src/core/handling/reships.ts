import { type Case, fulfillmentsOf, type Reship, type Share, type Signature } from './handling';
import { dueOfReship, sharesOf, shippedFrom, unitsIn } from './lots';
import { positionIn, shippedByAll } from './position';
import { covers, plus, together, type Units } from './units';

/** Where its units left from, or else its own branch. */
export const usualLocationOf = (its: Case): string | undefined =>
  [...shippedFrom(fulfillmentsOf(its.handling)), ...sharesOf(its)][0]?.location;

/** Those that have gone out again, or are to. */
export const reshippedIn = ({ handling }: Case): Units =>
  together(
    handling.reships.map((one) => {
      const its = fulfillmentsOf(handling, one.id);
      return plus(shippedByAll(its), unitsIn(dueOfReship(one, its)));
    }),
  );

export function addReship(
  its: Case,
  signature: Signature,
  { location, units, address, coordinates }: Share & Pick<Reship, 'address' | 'coordinates'>,
): Reship {
  // The cash of a delivery that never happened is asked for by the parcel that replaces all of it.
  const collects = !its.order.milestones.delivered && covers(units, positionIn(its).wanted);
  const reship = {
    ...signature,
    shares: [{ location, units }],
    address,
    coordinates,
    collects,
    withdrawn: false,
  };
  its.handling.reships.push(reship);
  return reship;
}
