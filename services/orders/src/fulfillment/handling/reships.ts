import { fulfillmentsOf, isCancelled, type Reship } from '../../order/handling';
import { plus, sumUnits, type Units } from '../../order/units';
import { dueOfReship, unitsIn } from './fulfillment-groups';
import type { OrderContext } from './order-context';
import { shippedByAll } from './unit-positions';

export const isUnderWay = ({ handling }: Pick<OrderContext, 'handling'>, reship: Reship): boolean =>
  dueOfReship(reship, fulfillmentsOf(handling, reship.id)).length > 0;

/** Those that have gone out again, or are to. */
export const reshippedIn = ({ handling }: OrderContext): Units =>
  sumUnits(
    handling.reships.map((reship) => {
      const fulfillments = fulfillmentsOf(handling, reship.id);
      return plus(shippedByAll(fulfillments), unitsIn(dueOfReship(reship, fulfillments)));
    }),
  );

/** A cancel or a full refund that comes after a reship takes its place. */
export function withdrawOvertaken(context: OrderContext): void {
  const isRefunded = context.order.states.payment === 'refunded';
  for (const reship of context.handling.reships)
    if ((isCancelled(context.order) || (isRefunded && !reship.despite_refund)) && isUnderWay(context, reship))
      reship.withdrawn = true;
}
