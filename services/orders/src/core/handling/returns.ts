import type { Order, ReturnState } from '@sanad/contracts';
import { v7 as uuidv7 } from 'uuid';
import { currencyOf } from '../journal/amounts';
import { lineShares, shareUnits } from '../journal/share-refund';
import { ofKind, tally, totalOf } from '../journal/tally';
import { unitsGoneIn } from '../parcels';
import type { Case, Handling, Return, Signature } from './handling';
import { allShippedIn, parcelsAsPacked } from './position';
import { any, covers, least, minus, plus, quantityIn, together, type Units } from './units';

const OPEN_STATES = ['requested', 'approved', 'received', 'inspected'] as const;

export const RETURN_STATES = [...OPEN_STATES, 'completed', 'rejected', 'withdrawn'] as const;

export function returnStateOf(one: Return): (typeof RETURN_STATES)[number] {
  if (one.ended) return one.ended;
  if (!any(one.received)) return one.approved ? 'approved' : 'requested';
  return covers(plus(one.restocked, one.written_off), one.received) ? 'inspected' : 'received';
}

/** That of the one which has got least far. */
export function stateOfReturns({ returns }: Handling): ReturnState {
  const states: string[] = returns.map(returnStateOf);
  return [...OPEN_STATES, 'completed' as const].find((state) => states.includes(state)) ?? 'none';
}

export const receivedIn = (returns: Return[]): Units => together(returns.map(({ received }) => received));

/** One that has ended gives up what never arrived. */
export const claimedBy = (returns: Return[]): Units =>
  together(returns.map(({ ended, lines, received }) => (ended ? received : lines)));

export const returnableIn = (its: Case): Units => minus(allShippedIn(its), claimedBy(its.handling.returns));

/** An undelivered parcel comes back whether or not anyone approves. */
export const newReturn = (signature: Signature, lines: Units, undelivered: boolean): Return => ({
  ...signature,
  ...{ undelivered, shipment_id: null, lines, approved: undelivered, location: null },
  ...{ received: [], restocked: [], written_off: [] },
  ...{ ended: null, resolution: null, refund_id: null, reship_id: null },
});

/** Opens a return for each parcel that has turned back, and withdraws it if that is delivered after all. */
export function followParcels(its: Case): void {
  const { order, handling, now } = its;
  for (const parcel of parcelsAsPacked(its.parcels, handling).all) {
    const opened = handling.returns.find(({ shipment_id }) => shipment_id === parcel.id);
    if (opened && parcel.status === 'delivered' && !any(opened.received)) opened.ended ??= 'withdrawn';
    const isBack = parcel.direction === 'outbound' && parcel.status === 'returning' && !order.historical;
    // Only at first sight: later, it would take the units of a reship for its own.
    if (!isBack || handling.turned_back.includes(parcel.id)) continue;
    handling.turned_back.push(parcel.id);
    const [held, returnable] = [unitsGoneIn([parcel], order.lines), returnableIn(its)];
    const lines = any(held) ? least(held, returnable) : returnable;
    const signature = {
      id: uuidv7(),
      actor: 'orders',
      reason: 'The parcel was not delivered',
      asked_at: now,
    };
    if (any(lines)) handling.returns.push({ ...newReturn(signature, lines, true), shipment_id: parcel.id });
  }
}

/** With their share of discount, shipping and tax. */
export function worthOf(order: Order, units: Units): number {
  return totalOf(
    lineShares(order).flatMap((line) => {
      const quantity = Math.min(line.quantity, quantityIn(units, line.id));
      return quantity > 0 ? shareUnits(line, quantity) : [];
    }),
  );
}

/** What has been or is being paid back of the order's own price, and how much of that Salla did unasked. */
export function paidBack({ order, account }: Case): Record<'all' | 'bySalla', number> {
  const { counted, refunding } = tally(account, currencyOf(order));
  const refunds = ofKind(counted, 'refund');
  const sum = (
    some: { minor: number | null; breakdown?: { shares: { overpayment: number } } | null }[],
  ): number =>
    totalOf(
      some.map(({ minor, breakdown }) => ({ minor: (minor ?? 0) - (breakdown?.shares.overpayment ?? 0) })),
    );
  return {
    all: sum([...refunds, ...refunding]),
    bySalla: sum(refunds.filter(({ source }) => source === 'salla_refund' || source === 'salla_dashboard')),
  };
}

/**
 * What its units are worth, and how much of that is still to pay. Salla's refunds name no units, so any refund that
 * nothing else accounts for is taken to be of these. Nothing is due that was not paid.
 */
export function refundFor(its: Case, one: Return): Record<'worth' | 'due', number> {
  const { order, handling, account } = its;
  const settled = handling.returns.filter((other) => other !== one && other.resolution === 'refund');
  const [before, refunded] = [receivedIn(settled), paidBack(its).all];
  const worth = worthOf(order, plus(before, one.received)) - worthOf(order, before);
  const ahead = Math.max(0, refunded - worthOf(order, plus(before, handling.dropped)));
  const { captured } = tally(account, currencyOf(order));
  return { worth, due: Math.max(0, Math.min(worth - ahead, captured - refunded)) };
}
