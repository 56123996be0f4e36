import type { Location } from '@sanad/contracts';
import { allAt, allocationOf, unitsOf } from '../allocation';
import { needsShipping } from '../shipping-needs';
import { type Fulfillment, shippedBy, shortfallStateOf, unsuppliedBy } from './fulfillment';
import { type Case, fulfillmentsOf, isCancelled, isUnsettled, type Reship, type Share } from './handling';
import { positionIn, shippedByAll } from './position';
import { any, least, minus, quantityIn, together, type Units } from './units';

/** Units that are shipped on one account: the order's own, or a reship's. */
export interface Lot {
  reship: Reship | null;
  fulfillments: Fulfillment[];
  /** What is still to leave each location. */
  due: Share[];
  /** The part of that which its location has said that it does not have. */
  lacking: Share[];
}

export const unitsAt = (shares: Share[], location: string): Units =>
  unitsIn(shares.filter((share) => share.location === location));

export const unitsIn = (shares: Share[]): Units => together(shares.map(({ units }) => units));

export const fulfillmentsAt = (fulfillments: Fulfillment[], location: string): Fulfillment[] =>
  fulfillments.filter((one) => one.location === location);

const byLocation = (shares: Share[]): Share[] =>
  [...new Set(shares.map(({ location }) => location))]
    .map((location) => ({ location, units: unitsAt(shares, location) }))
    .filter(({ units }) => any(units));

export const moved = (shares: Share[], from: Share, to: string): Share[] =>
  byLocation([
    ...shares.map(({ location, units }) => ({
      location,
      units: location === from.location ? minus(units, from.units) : units,
    })),
    { location: to, units: from.units },
  ]);

export const shippedFrom = (fulfillments: Fulfillment[]): Share[] =>
  byLocation(fulfillments.map((one) => ({ location: one.location, units: shippedBy(one) })));

/** Units may have left from another location than theirs, so no more than `rest` is due in all. */
export function stillDue(shares: Share[], fulfillments: Fulfillment[], rest: Units): Share[] {
  let left = rest;
  return byLocation(
    shares.map(({ location, units }) => {
      const due = least(minus(units, shippedByAll(fulfillmentsAt(fulfillments, location))), left);
      left = minus(left, due);
      return { location, units: due };
    }),
  );
}

export const dueOfReship = ({ shares, withdrawn }: Reship, fulfillments: Fulfillment[]): Share[] =>
  withdrawn ? [] : stillDue(shares, fulfillments, minus(unitsIn(shares), shippedByAll(fulfillments)));

function onlyBranch(locations: Location[] | null): string | undefined {
  const [only, another] = (locations ?? []).filter(
    ({ active, holds_stock, outside_salla }) => active && holds_stock !== false && !outside_salla,
  );
  return another ? undefined : only?.id;
}

/** Empty while the order's branch is unknown. */
export function sharesOf({ order, store, handling }: Case): Share[] {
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
function lackingOf(shares: Share[], due: Share[], fulfillments: Fulfillment[]): Share[] {
  return byLocation(
    due.map(({ location, units }) => {
      const standing = fulfillmentsAt(fulfillments, location).filter(
        (one) => shortfallStateOf(one) !== 'waived',
      );
      const lacks = new Map<string, number>();
      for (const one of standing)
        for (const { id, quantity } of unsuppliedBy(one)) {
          const supplies = quantityIn(one.besides, id) + quantityIn(one.lines, id) - quantity;
          lacks.set(id, Math.max(lacks.get(id) ?? 0, quantityIn(unitsAt(shares, location), id) - supplies));
        }
      return {
        location,
        units: least(
          units,
          [...lacks].map(([id, quantity]) => ({ id, quantity })),
        ),
      };
    }),
  );
}

export function lotsOf(its: Case): [Lot, ...Lot[]] {
  const { order, handling } = its;
  const lot = (reship: Reship | null, shares: Share[], due: Share[]): Lot => {
    const fulfillments = fulfillmentsOf(handling, reship?.id);
    return { reship, fulfillments, due, lacking: lackingOf(shares, due, fulfillments) };
  };
  const [own, shares, { wanted, elsewhere }] = [fulfillmentsOf(handling), sharesOf(its), positionIn(its)];
  const rest = isCancelled(order) ? [] : minus(wanted, together([shippedByAll(own), elsewhere]));
  return [
    lot(null, shares, stillDue(shares, own, rest)),
    ...handling.reships.map((reship) =>
      lot(reship, reship.shares, dueOfReship(reship, fulfillmentsOf(handling, reship.id))),
    ),
  ];
}

/** The first shortfall that another location is to be sought for now. */
export function toReallocate(its: Case): { lot: Lot; share: Share } | undefined {
  if (its.policy.short_pick !== 'reallocate' || isUnsettled(its.handling)) return undefined;
  const isNew = (one: Fulfillment): boolean => any(unsuppliedBy(one)) && shortfallStateOf(one) === 'new';
  if (!its.handling.fulfillments.some(isNew)) return undefined;
  return lotsOf(its)
    .flatMap((lot) => lot.lacking.map((share) => ({ lot, share })))
    .find(({ lot, share }) => fulfillmentsAt(lot.fulfillments, share.location).some(isNew));
}

export function markShortfalls(fulfillments: Fulfillment[], state: 'tried' | 'waived'): void {
  for (const one of fulfillments)
    if (any(unsuppliedBy(one)) && shortfallStateOf(one) !== 'waived')
      one.shortfall = { units: unsuppliedBy(one), state };
}
