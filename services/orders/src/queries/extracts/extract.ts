import type { LineStock, OrderExtract } from '@sanad/extracts';
import { openStepOf, type Placement } from '../../channels/direct/placement';
import { parcelsAsPacked } from '../../fulfillment/handling/unit-positions';
import { hasOpenUnits } from '../../order/fulfillment';
import { isCancelled, noHandling } from '../../order/handling';
import { unitsGoneIn } from '../../order/parcels';
import { maxUnits, minus, sumUnits, unitsOrdered } from '../../order/units';
import type { OrderDetails } from './order-details.store';
import { timedWaits } from './waits';

/** A parcel that is lost or is coming back may rightly have been replaced. */
const ARRIVING = ['in_transit', 'out_for_delivery', 'delivered'];

export function extractOf(details: OrderDetails): OrderExtract {
  const { order, version, updated_at, stock_asked, placement, unacknowledged } = details;
  const [handling, parcels] = [details.handling ?? noHandling(), details.parcels ?? []];
  const stock = stock_asked ? (JSON.parse(stock_asked) as LineStock[]) : null;
  const arriving = parcelsAsPacked(parcels, handling).own.filter(({ status }) => ARRIVING.includes(status));
  const booked = sumUnits([(stock ?? []).map(({ id, shipped }) => ({ id, quantity: shipped }))]);
  // One parcel cannot have been sent twice, and an order that is cut after it left has a finding of its own.
  const carried = arriving.length > 1 && !order.historical ? unitsGoneIn(arriving, order.lines) : [];
  const accounted = sumUnits([
    maxUnits(unitsOrdered(order.lines), booked),
    ...handling.fulfillments.map(({ overridden }) => overridden),
  ]);
  return {
    order_id: order.id,
    version,
    updated_at: updated_at.toISOString(),
    wants_no_stock: isCancelled(order) || (placement !== null && openStepOf(placement)?.kind === 'release'),
    stock,
    reservation: placement && reservationIn(placement),
    shipments: parcels.map(({ id, version, status, has_left, picked_up_at }) => ({
      id,
      version,
      status,
      has_left,
      picked_up_at,
    })),
    carried_beyond: minus(carried, accounted),
    dispatches: handling.fulfillments.flatMap((fulfillment) =>
      fulfillment.packages
        .filter(({ shipped_at }) => shipped_at ?? hasOpenUnits(fulfillment))
        .map(({ id, packed_at, shipped_at, label }) => ({
          id,
          location: fulfillment.location,
          packed_at,
          shipped_at,
          shipment_id: label?.shipment_id ?? null,
        })),
    ),
    unacknowledged,
    waits: timedWaits(details),
  };
}

/** A placement follows only the reservation of its last step, and none that holds nothing. */
function reservationIn({ steps, stock }: Placement): OrderExtract['reservation'] {
  const id = steps.at(-1)?.reservation_id;
  const known = stock?.reservation_id === id ? stock : null;
  return id === undefined || known?.state === 'needless' ? null : { id, version: known?.version ?? 0 };
}
