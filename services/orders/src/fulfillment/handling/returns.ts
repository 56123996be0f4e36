import type { ReturnState } from '@sanad/contracts';
import { v7 as uuidv7 } from 'uuid';
import type { AuditStamp, Handling, Return } from '../../order/handling';
import { unitsGoneIn } from '../../order/parcels';
import { covers, hasUnits, minUnits, minus, plus, sumUnits, type Units } from '../../order/units';
import type { OrderContext } from './order-context';
import { allShippedIn, parcelsAsPacked } from './unit-positions';

const OPEN_STATES = ['requested', 'approved', 'received', 'inspected'] as const;

export const RETURN_STATES = [...OPEN_STATES, 'completed', 'rejected', 'withdrawn'] as const;

export function returnStateOf(orderReturn: Return): (typeof RETURN_STATES)[number] {
  if (orderReturn.ended) return orderReturn.ended;
  if (!hasUnits(orderReturn.received)) return orderReturn.approved ? 'approved' : 'requested';
  return covers(plus(orderReturn.restocked, orderReturn.written_off), orderReturn.received)
    ? 'inspected'
    : 'received';
}

/** That of the one which has got least far. */
export function stateOfReturns({ returns }: Handling): ReturnState {
  const states: string[] = returns.map(returnStateOf);
  return [...OPEN_STATES, 'completed' as const].find((state) => states.includes(state)) ?? 'none';
}

export const receivedIn = (returns: Return[]): Units => sumUnits(returns.map(({ received }) => received));

/** One that has ended gives up what never arrived. */
export const claimedBy = (returns: Return[]): Units =>
  sumUnits(returns.map(({ ended, lines, received }) => (ended ? received : lines)));

export const returnableIn = (context: OrderContext): Units =>
  minus(allShippedIn(context), claimedBy(context.handling.returns));

/** An undelivered parcel comes back whether or not anyone approves. */
export const newReturn = (signature: AuditStamp, lines: Units, undelivered: boolean): Return => ({
  ...signature,
  ...{ undelivered, shipment_id: null, lines, approved: undelivered, location: null },
  ...{ received: [], restocked: [], written_off: [] },
  ...{ ended: null, resolution: null, refund_id: null, reship_id: null },
});

/** Opens a return for each parcel that has turned back, and withdraws it if that is delivered after all. */
export function followParcels(context: OrderContext): void {
  const { order, handling, now } = context;
  // The goods of such an order came back before Sanad's time.
  const isLongOver = order.historical && (order.activity === 'closed' || order.activity === 'dormant');
  for (const parcel of parcelsAsPacked(context.parcels, handling).all) {
    const opened = handling.returns.find(({ shipment_id, ended }) => shipment_id === parcel.id && !ended);
    if (opened && parcel.status === 'delivered' && !hasUnits(opened.received)) {
      opened.ended = 'withdrawn';
      // The delivery may itself be taken back, and the parcel then needs a return again.
      handling.turned_back = handling.turned_back.filter((id) => id !== parcel.id);
    }
    const isBack = parcel.direction === 'outbound' && parcel.status === 'returning' && !isLongOver;
    // Only at first sight of it with the order's lines: later, it would take the units of a reship for its own.
    if (!isBack || !order.complete || handling.turned_back.includes(parcel.id)) continue;
    handling.turned_back.push(parcel.id);
    const [stored, returnable] = [unitsGoneIn([parcel], order.lines), returnableIn(context)];
    const lines = hasUnits(stored) ? minUnits(stored, returnable) : returnable;
    const signature = {
      id: uuidv7(),
      actor: 'orders',
      reason: 'The parcel was not delivered',
      asked_at: now,
    };
    if (hasUnits(lines))
      handling.returns.push({ ...newReturn(signature, lines, true), shipment_id: parcel.id });
  }
}
