import { type Case, fulfillmentsOf, isCancelled, type Reship } from './handling';
import { dueOfReship, unitsIn } from './lots';
import { shippedByAll } from './position';
import { plus, together, type Units } from './units';

export const isUnderWay = ({ handling }: Pick<Case, 'handling'>, one: Reship): boolean =>
  dueOfReship(one, fulfillmentsOf(handling, one.id)).length > 0;

/** Those that have gone out again, or are to. */
export const reshippedIn = ({ handling }: Case): Units =>
  together(
    handling.reships.map((one) => {
      const its = fulfillmentsOf(handling, one.id);
      return plus(shippedByAll(its), unitsIn(dueOfReship(one, its)));
    }),
  );

/** A cancel or a full refund that comes after a reship takes its place. */
export function withdrawOvertaken(its: Case): void {
  const isRefunded = its.order.states.payment === 'refunded';
  for (const one of its.handling.reships)
    if ((isCancelled(its.order) || (isRefunded && !one.despite_refund)) && isUnderWay(its, one))
      one.withdrawn = true;
}
