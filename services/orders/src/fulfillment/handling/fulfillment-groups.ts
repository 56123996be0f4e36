import type { Location } from '@sanad/contracts';
import { allAt, allocationOf, unitsOf } from '../../order/allocation';
import { type Fulfillment, shippedBy, shortfallStateOf, unsuppliedBy } from '../../order/fulfillment';
import {
  fulfillmentsOf,
  isCancelled,
  isUnsettled,
  type LocationUnits,
  type Reship,
} from '../../order/handling';
import { needsShipping } from '../../order/shipping-needs';
import { hasUnits, minUnits, minus, quantityIn, sumUnits, type Units } from '../../order/units';
import type { OrderContext } from './order-context';
import { shippedByAll, unitPositionsIn } from './unit-positions';

/** Units that are shipped on one account: the order's own, or a reship's. */
export interface FulfillmentGroup {
  reship: Reship | null;
  fulfillments: Fulfillment[];
  /** What is still to leave each location. */
  due: LocationUnits[];
  /** The part of that which its location has said that it does not have. */
  lacking: LocationUnits[];
}

export const unitsAt = (shares: LocationUnits[], location: string): Units =>
  unitsIn(shares.filter((share) => share.location === location));

export const unitsIn = (shares: LocationUnits[]): Units => sumUnits(shares.map(({ units }) => units));

export const fulfillmentsAt = (fulfillments: Fulfillment[], location: string): Fulfillment[] =>
  fulfillments.filter((fulfillment) => fulfillment.location === location);

const byLocation = (shares: LocationUnits[]): LocationUnits[] =>
  [...new Set(shares.map(({ location }) => location))]
    .map((location) => ({ location, units: unitsAt(shares, location) }))
    .filter(({ units }) => hasUnits(units));

export const moved = (shares: LocationUnits[], from: LocationUnits, to: string): LocationUnits[] =>
  byLocation([
    ...shares.map(({ location, units }) => ({
      location,
      units: location === from.location ? minus(units, from.units) : units,
    })),
    { location: to, units: from.units },
  ]);

export const shippedFrom = (fulfillments: Fulfillment[]): LocationUnits[] =>
  byLocation(
    fulfillments.map((fulfillment) => ({ location: fulfillment.location, units: shippedBy(fulfillment) })),
  );

/** Units may have left from another location than theirs, so no more than `rest` is due in all. */
export function stillDue(shares: LocationUnits[], fulfillments: Fulfillment[], rest: Units): LocationUnits[] {
  let left = rest;
  return byLocation(
    shares.map(({ location, units }) => {
      const due = minUnits(minus(units, shippedByAll(fulfillmentsAt(fulfillments, location))), left);
      left = minus(left, due);
      return { location, units: due };
    }),
  );
}

export const dueOfReship = ({ shares, withdrawn }: Reship, fulfillments: Fulfillment[]): LocationUnits[] =>
  withdrawn ? [] : stillDue(shares, fulfillments, minus(unitsIn(shares), shippedByAll(fulfillments)));

function onlyBranch(locations: Location[] | null): string | undefined {
  const [only, another] = (locations ?? []).filter(
    ({ active, holds_stock, outside_salla }) => active && holds_stock !== false && !outside_salla,
  );
  return another ? undefined : only?.id;
}

/** Empty while the order's branch is unknown. */
export function sharesOf({ order, store, handling }: OrderContext): LocationUnits[] {
  const presumed = handling.location ?? fulfillmentsOf(handling)[0]?.location ?? onlyBranch(store.locations);
  const allocation = allocationOf(order) ?? (presumed === undefined ? null : allAt(presumed));
  return byLocation(
    (allocation ? unitsOf(allocation, order.lines.filter(needsShipping)) : []).map(
      ({ line_id: id, branch_id, quantity }) => ({
        location: branch_id,
        units: [{ id, quantity }],
      }),
    ),
  );
}

/** A location that came short has shown how many it can supply, whatever becomes of that fulfillment. */
function lackingOf(
  shares: LocationUnits[],
  due: LocationUnits[],
  fulfillments: Fulfillment[],
): LocationUnits[] {
  return byLocation(
    due.map(({ location, units }) => {
      const current = fulfillmentsAt(fulfillments, location).filter(
        (fulfillment) => shortfallStateOf(fulfillment) !== 'waived',
      );
      const lacks = new Map<string, number>();
      for (const fulfillment of current)
        for (const { id, quantity } of unsuppliedBy(fulfillment)) {
          const supplies = quantityIn(fulfillment.besides, id) + quantityIn(fulfillment.lines, id) - quantity;
          lacks.set(id, Math.max(lacks.get(id) ?? 0, quantityIn(unitsAt(shares, location), id) - supplies));
        }
      return {
        location,
        units: minUnits(
          units,
          [...lacks].map(([id, quantity]) => ({ id, quantity })),
        ),
      };
    }),
  );
}

export function fulfillmentGroupsOf(context: OrderContext): [FulfillmentGroup, ...FulfillmentGroup[]] {
  const { order, handling } = context;
  const group = (reship: Reship | null, shares: LocationUnits[], due: LocationUnits[]): FulfillmentGroup => {
    const fulfillments = fulfillmentsOf(handling, reship?.id);
    return { reship, fulfillments, due, lacking: lackingOf(shares, due, fulfillments) };
  };
  const [own, shares, { wanted, elsewhere }] = [
    fulfillmentsOf(handling),
    sharesOf(context),
    unitPositionsIn(context),
  ];
  const rest = isCancelled(order) ? [] : minus(wanted, sumUnits([shippedByAll(own), elsewhere]));
  return [
    group(null, shares, stillDue(shares, own, rest)),
    ...handling.reships.map((reship) =>
      group(reship, reship.shares, dueOfReship(reship, fulfillmentsOf(handling, reship.id))),
    ),
  ];
}

/** The first shortfall that another location is to be sought for now. */
export function toReallocate(
  context: OrderContext,
): { group: FulfillmentGroup; share: LocationUnits } | undefined {
  if (context.policy.short_pick !== 'reallocate' || isUnsettled(context.handling)) return undefined;
  const isNew = (fulfillment: Fulfillment): boolean =>
    hasUnits(unsuppliedBy(fulfillment)) && shortfallStateOf(fulfillment) === 'new';
  if (!context.handling.fulfillments.some(isNew)) return undefined;
  return fulfillmentGroupsOf(context)
    .flatMap((group) => group.lacking.map((share) => ({ group, share })))
    .find(({ group, share }) => fulfillmentsAt(group.fulfillments, share.location).some(isNew));
}

export function markShortfalls(fulfillments: Fulfillment[], state: 'tried' | 'waived'): void {
  for (const fulfillment of fulfillments)
    if (hasUnits(unsuppliedBy(fulfillment)) && shortfallStateOf(fulfillment) !== 'waived')
      fulfillment.shortfall = { units: unsuppliedBy(fulfillment), state };
}
