import {
  type Coordinates,
  type FulfillmentOrder,
  type Order,
  type PackedParcel,
  salesChannelOf,
  type Stage,
} from '@sanad/contracts';
import { toMoney } from '@sanad/money';
import { progressOf } from '@sanad/salla';
import { isDeepStrictEqual } from 'node:util';
import {
  allowanceOf,
  type Fulfillment,
  handedOver,
  hasOpenUnits,
  type Package,
  pendingCommandOf,
} from '../../order/fulfillment';
import { fulfillmentsOf, type Handling, isCancelled, pendingRequestOf } from '../../order/handling';
import { linesToShip } from '../../order/shipping-needs';
import { covers, hasUnits, sumUnits, unitsOrdered } from '../../order/units';
import { cashParcelOf } from './cash';
import { goodsOf } from './dispatch';
import type { OrderContext } from './order-context';
import { valueOfUnits } from './return-refunds';
import { shippedByAll, unitPositionsIn } from './unit-positions';

export const SALLA_CHANGE = 'order_change';

/** A request's writes are numbered from 0: a cancel by line takes one for each line. */
export type SallaChange =
  { stage: 'in_progress' | 'shipped' | 'delivered' } | { request_id: string; write: number };

export interface Messages {
  warehouse: { type: string; location: string; fulfillment: FulfillmentOrder }[];
  shipments: { type: string; parcel: PackedParcel }[];
  salla: SallaChange[];
}

export function warehouseCommandFor(
  { reference, channel }: Pick<Order, 'reference' | 'channel'>,
  fulfillment: Fulfillment,
): Messages['warehouse'][number] & { key: string } {
  const { id, location, revision, lines, receiver, ship_to, collect, stop } = fulfillment;
  const labels = fulfillment.packages.flatMap(({ name, label }) =>
    label?.state === 'issued' && label.tracking_number
      ? { parcel_id: name, tracking_number: label.tracking_number, carrier: label.carrier, url: label.url }
      : [],
  );
  const awaited = pendingCommandOf(fulfillment);
  const addressing = {
    receiver,
    ship_to,
    collect,
    label_by: salesChannelOf({ channel }).issuesLabels ? 'salla' : 'warehouse',
  };
  return {
    // What makes it a new command.
    key: JSON.stringify([awaited, revision, awaited === 'label' && labels]),
    type: `fulfillment.${awaited ?? ''}`,
    location,
    fulfillment: { id, revision, reference, lines, ...addressing, labels, stop_reason: stop },
  };
}

/** Null while shipments is to receive nothing new. */
function changesOf(
  { handling }: OrderContext,
  fulfillment: Fulfillment,
  parcel: Package,
): 'ready' | 'shipped' | 'void' | null {
  if (parcel.shipped_at) return 'shipped';
  // A report of stopping may have overtaken that of this parcel leaving.
  if (!hasOpenUnits(fulfillment))
    return parcel.told && covers(handedOver(fulfillment), fulfillment.left) ? 'void' : null;
  const upToIt = fulfillment.packages
    .slice(0, fulfillment.packages.indexOf(parcel) + 1)
    .map(({ lines }) => lines);
  const isSettled =
    fulfillment.stop === null &&
    fulfillment.agreed === fulfillment.revision &&
    (fulfillment.reship_id ?? !pendingRequestOf(handling));
  return isSettled && covers(allowanceOf(fulfillment), sumUnits(upToIt)) ? 'ready' : null;
}

/** Only an address that was given to Sanad has them. */
function coordinatesOf(
  { reships, requests }: Handling,
  { reship_id, ship_to }: Fulfillment,
): Coordinates | null {
  const changes = requests.flatMap((request) =>
    request.kind === 'address_change' ? { ...request, ...request.salla } : [],
  );
  const given = [...changes, ...reships.filter(({ id }) => id === reship_id)];
  return given.findLast(({ address }) => address && isDeepStrictEqual(address, ship_to))?.coordinates ?? null;
}

function parcelFor(
  { order, handling }: OrderContext,
  fulfillment: Fulfillment,
  parcel: Package,
): PackedParcel {
  const { id, lines, weight_grams, tracking_number, carrier, packed_at, shipped_at } = parcel;
  const { location, receiver, ship_to } = fulfillment;
  return {
    ...{ id, try: parcel.try, location, reference: order.reference },
    is_salla_order: salesChannelOf(order).issuesLabels,
    is_whole_order: fulfillment.reship_id === null && covers(lines, unitsOrdered(linesToShip(order.lines))),
    lines: goodsOf(order, lines),
    value: order.total && toMoney({ minor: valueOfUnits(order, lines), currency: order.total.currency }),
    ...{
      weight_grams,
      receiver,
      ship_to,
      coordinates: coordinatesOf(handling, fulfillment),
      collect: parcel === cashParcelOf(fulfillment) ? fulfillment.collect : null,
    },
    ...{ tracking_number, carrier, packed_at, shipped_at },
  };
}

function parcelCommands(context: OrderContext, fulfillment: Fulfillment): Messages['shipments'] {
  return fulfillment.packages.flatMap((parcel) => {
    const change = changesOf(context, fulfillment, parcel);
    const key = JSON.stringify([
      change,
      parcel.try,
      parcel.tracking_number,
      change === 'shipped' && parcel.lines,
    ]);
    if (!change || key === parcel.told) return [];
    const isFirstLabel =
      !cashParcelOf(fulfillment) && !fulfillment.packages.some(({ tracking_number }) => tracking_number);
    parcel.collects ||= change === 'ready' && salesChannelOf(context.order).issuesLabels && isFirstLabel;
    Object.assign(parcel, { told: key, told_at: context.now });
    return { type: `parcel.${change}`, parcel: parcelFor(context, fulfillment, parcel) };
  });
}

/** Only a step that is taken while the switch is on is written, and never `completed`, which may buy a label. */
function statusChange(context: OrderContext): SallaChange[] {
  const { order, handling, store } = context;
  const own = fulfillmentsOf(handling);
  if (!own.some(({ agreed }) => agreed > 0)) return [];
  const { wanted, gone } = unitPositionsIn(context);
  const isShipped = hasUnits(shippedByAll(own)) && covers(gone, wanted);
  const stage = !isShipped ? 'in_progress' : order.milestones.delivered ? 'delivered' : 'shipped';
  if (progressOf(stage) <= progressOf(handling.progress)) return [];
  handling.progress = stage;
  const isBehind = progressOf(order.salla_status?.slug as Stage) < progressOf(stage);
  return store.status_since && salesChannelOf(order).acceptsStatus && isBehind && !isCancelled(order)
    ? [{ stage }]
    : [];
}

function requestedChange({ order, handling }: OrderContext): SallaChange[] {
  const request = pendingRequestOf(handling);
  if (!salesChannelOf(order).ownsOrder || request?.step !== 'owner' || request.recorded > request.applied)
    return [];
  return [{ request_id: request.id, write: request.recorded++ }];
}

/** What the others have yet to be told. It notes that they have been, so send it with the transaction. */
export function takeMessages(context: OrderContext): Messages {
  const { order, handling, now } = context;
  return {
    warehouse: handling.fulfillments.flatMap((fulfillment) => {
      const { key, ...command } = warehouseCommandFor(order, fulfillment);
      if (!pendingCommandOf(fulfillment) || key === fulfillment.told) return [];
      Object.assign(fulfillment, { told: key, told_at: now });
      return command;
    }),
    shipments: handling.fulfillments.flatMap((fulfillment) => parcelCommands(context, fulfillment)),
    // Salla takes no new address once an order is shipped.
    salla: [...requestedChange(context), ...statusChange(context)],
  };
}
