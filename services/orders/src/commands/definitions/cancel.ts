import { salesChannelOf } from '@sanad/contracts';
import { OptionalField } from '@sanad/http';
import { type Refusal, refuse } from '@sanad/refusals';
import type { CurrentOrder, OrderContext } from '../../fulfillment/handling/order-context';
import { hasLeft, unitPositionsIn } from '../../fulfillment/handling/unit-positions';
import { AreUnits, Overridable } from '../../order/request-fields';
import { covers, firstExcess, hasUnits, minus, quantityIn, sumUnits, type Units } from '../../order/units';
import { NEW_REQUEST } from '../change-requests';
import { checkNoOutsideLabel, checkTakesRequest } from '../checks';
import type { CommandDefinition } from '../command-definition';

class CancelOrder extends Overridable {
  @OptionalField(AreUnits()) lines?: Units;
}

function isFullyShipped(context: OrderContext): boolean {
  const { wanted, gone } = unitPositionsIn(context);
  return covers(gone, wanted);
}

function checkWholeCancel({ context }: CurrentOrder): Refusal | undefined {
  const refusal = checkTakesRequest(context);
  if (refusal) return refusal;
  if (context.order.states.commercial === 'closed') return refuse('order_closed');
  if (hasLeft(context))
    return refuse(isFullyShipped(context) ? 'order_fully_shipped' : 'order_partly_shipped');
  return checkNoOutsideLabel(context);
}

function checkPartialCancel({ context }: CurrentOrder): Refusal | undefined {
  const { order } = context;
  const refusal = checkTakesRequest(context);
  if (refusal) return refusal;
  if (isFullyShipped(context)) return refuse('order_fully_shipped');
  if (hasLeft(context) && !hasUnits(unitPositionsIn(context).gone))
    return refuse('order_shipped_lines_unknown');
  const isUnconfirmed =
    order.stop_reason !== null || order.status === 'pending_inventory' || order.status === 'awaiting_payment';
  if (isUnconfirmed && !salesChannelOf(order).ownsOrder)
    return refuse('order_unconfirmed_for_partial_cancel');
  return checkNoOutsideLabel(context);
}

function isWholeOrder(context: OrderContext, lines: Units | undefined): boolean {
  // A line with a fractional quantity has no units to name, so no list of lines covers it.
  const hasFraction = context.order.lines.some((line) => line.fractional_quantity);
  return !lines || (!hasLeft(context) && !hasFraction && covers(lines, unitPositionsIn(context).ordered));
}

export const cancel = {
  permission: 'orders.cancel',
  route: 'cancel',
  label: { en: 'Cancel the order', ar: 'ألغِ الطلب' },
  description: {
    en: "Stops the warehouse, and then cancels the order. A Salla order is not refunded by this; another channel's card payment is.",
    ar: 'يوقف المستودع ثم يلغي الطلب. لا يُردّ بذلك مبلغ طلب سلة، أما طلبات القنوات الأخرى فيُردّ ما دُفع منها بالبطاقة.',
  },
  check: checkWholeCancel,
  handler: {
    body: CancelOrder,
    // The order's state already refuses a second cancel of the whole order.
    addsTo: ({ lines }) => lines && 'cancel',
    check: (current, { lines }) =>
      isWholeOrder(current.context, lines) ? checkWholeCancel(current) : checkPartialCancel(current),
    apply(command, { lines }) {
      const { context } = command;
      const { ordered, gone } = unitPositionsIn(context);
      const excess = firstExcess(lines ?? [], minus(ordered, gone), context.order.lines);
      if (excess) return refuse('cancel_exceeds_unshipped', excess);
      const changes = sumUnits([lines ?? []]).map(({ id, quantity }) => {
        const from = quantityIn(ordered, id);
        return { id, from, to: from - quantity };
      });
      context.handling.requests.push({
        ...command.stamp(),
        ...NEW_REQUEST,
        kind: 'cancel',
        lines: isWholeOrder(context, lines) ? null : changes,
      });
    },
  },
} satisfies CommandDefinition<CancelOrder>;

/** The same route as `cancel`, with `lines`. */
export const cancelLines = {
  permission: 'orders.cancel',
  route: 'cancel',
  label: { en: 'Cancel some units', ar: 'ألغِ بعض الوحدات' },
  description: {
    en: 'Takes unshipped units off the order. The rest still ships.',
    ar: 'يحذف من الطلب وحدات لم تُشحن بعد، ويُشحن الباقي.',
  },
  check: checkPartialCancel,
} satisfies CommandDefinition;
