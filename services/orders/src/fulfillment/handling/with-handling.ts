import type { FulfillmentState, Handling as Summary } from '@sanad/contracts';
import type { ChannelOrder } from '../../order/channel-order';
import { isAtWarehouse, shippedBy, stateOf } from '../../order/fulfillment';
import { fulfillmentsOf, type Handling } from '../../order/handling';
import { earliest, latest } from '../../order/instants';
import { wantsNothing } from '../../order/order-stock';
import type { Parcel } from '../../order/parcel';
import { withParcels } from '../../order/parcels';
import { covers, hasUnits, plus, quantityIn, sumUnits } from '../../order/units';
import { addressOf } from './addressing';
import { cashEvidenceOf, cashSent } from './cash';
import { unitsIn } from './fulfillment-groups';
import { isUnderWay } from './reships';
import { receivedIn, returnStateOf, stateOfReturns } from './returns';
import { parcelsAsPacked, shippedByAll, type UnitPositions, unitPositionsOf } from './unit-positions';

/** What an order's events say of it. No name, address or free text. */
export function summaryOf({ holds, fulfillments, reships, returns, requests, dropped }: Handling): Summary {
  const request = requests.at(-1);
  return {
    holds: holds.map(({ kind }) => kind),
    fulfillments: fulfillments.map((fulfillment) => {
      const { id, location, reship_id, lines } = fulfillment;
      return {
        id,
        location,
        reship_id,
        state: stateOf(fulfillment),
        lines: sumUnits([lines]),
        shipped: shippedBy(fulfillment),
      };
    }),
    reships: reships.map(({ id, shares, withdrawn }) => ({ id, lines: unitsIn(shares), withdrawn })),
    returns: returns.map((orderReturn) => {
      const { id, undelivered, location, lines, received, restocked, written_off, resolution } = orderReturn;
      const units = { lines, received, restocked, written_off };
      return { id, state: returnStateOf(orderReturn), undelivered, location, ...units, resolution };
    }),
    request: request ? { id: request.id, kind: request.kind, state: request.state } : null,
    cancelled_units: hasUnits(dropped) ? sumUnits([dropped]) : null,
  };
}

function fulfillmentStateOf({ wanted, gone }: UnitPositions, handling: Handling): FulfillmentState | null {
  if (hasUnits(gone) && fulfillmentsOf(handling).length > 0)
    return covers(gone, wanted) ? 'fulfilled' : 'partially_fulfilled';
  const out = fulfillmentsOf(handling).filter(isAtWarehouse);
  return out.length === 0 ? null : out.some(({ picking }) => picking) ? 'picking' : 'allocated';
}

/** A reship can deliver an order whose own parcels did not. It never makes one shipped, or undelivered again. */
function withPackedParcels(channelOrder: ChannelOrder, parcels: Parcel[], handling: Handling): ChannelOrder {
  const { all, own } = parcelsAsPacked(parcels, handling);
  const lines = channelOrder.terms.lines
    .map((line) => ({
      ...line,
      quantity: line.quantity && line.quantity - quantityIn(handling.dropped, line.id),
    }))
    .filter(({ quantity }) => quantity !== 0);
  const first = withParcels(channelOrder, own, lines);
  const { shipped, delivered } = first.progress.proven;
  if (!shipped || delivered || all.length === own.length) return first;
  return { ...withParcels(first, all, lines), stock: first.stock };
}

/** Adds Sanad's own facts, and the parcels, to what the order's source has said. */
export function withHandling(given: ChannelOrder, parcels: Parcel[], handling: Handling): ChannelOrder {
  const { terms, progress, stock, contact, ...rest } = withPackedParcels(given, parcels, handling);
  const reported = { isShipped: progress.proven.shipped, isOff: wantsNothing(progress.stage) };
  const position = unitPositionsOf(terms, reported, parcels, handling);
  const own = fulfillmentsOf(handling);
  const hasShipped = hasUnits(shippedByAll(own));
  const isAllGone = hasShipped && covers(position.gone, position.wanted);

  const reshipped = shippedByAll(handling.fulfillments.filter(({ reship_id }) => reship_id));
  const isReshipping = handling.reships.some((reship) => isUnderWay({ handling }, reship));
  const back = receivedIn(handling.returns);
  const isAllBack =
    hasUnits(back) &&
    !isReshipping &&
    covers(back, plus(reported.isOff ? position.gone : position.wanted, reshipped));

  const leftAt = latest(...own.flatMap(({ packages }) => packages.map(({ shipped_at }) => shipped_at)));
  const endedAt = isAllGone ? earliest(leftAt, stock?.endedAt) : null;
  return {
    ...rest,
    terms,
    progress: {
      ...progress,
      proven: { ...progress.proven, shipped: progress.proven.shipped || isAllGone },
      cash: progress.cashOnDelivery ? cashEvidenceOf(progress.cash, parcels, handling) : undefined,
      handled: {
        isHeld: handling.holds.length > 0,
        fulfillment: fulfillmentStateOf(position, handling),
        returns: stateOfReturns(handling),
        isAllBack,
        cash: cashSent(handling, position),
      },
    },
    stock: stock && hasShipped ? { ...stock, endedAt, changedAt: latest(leftAt, stock.changedAt) } : stock,
    contact: {
      ...contact,
      shipping_address: addressOf(contact.shipping_address, rest.addressedAt ?? null, handling),
    },
    handling: summaryOf(handling),
  };
}
