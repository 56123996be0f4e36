import type { Coordinates, FulfillmentOrder, Order, PackedParcel, Stage } from '@sanad/contracts';
import { toMoney } from '@sanad/money';
import { progressOf } from '@sanad/salla';
import { isDeepStrictEqual } from 'node:util';
import { linesToShip } from '../shipping-needs';
import { cashParcelOf } from './cash';
import { goodsOf } from './dispatch';
import { allowanceOf, awaitedOf, type Fulfillment, handedOver, isLive, type Package } from './fulfillment';
import { type Case, fulfillmentsOf, type Handling, isCancelled, pendingIn } from './handling';
import { positionIn, shippedByAll } from './position';
import { worthOf } from './return-refunds';
import { any, covers, together, unitsOrdered } from './units';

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
  one: Fulfillment,
): Messages['warehouse'][number] & { key: string } {
  const { id, location, revision, lines, receiver, ship_to, collect, stop } = one;
  const labels = one.packages.flatMap(({ name, label }) =>
    label?.state === 'issued' && label.tracking_number
      ? { parcel_id: name, tracking_number: label.tracking_number, carrier: label.carrier, url: label.url }
      : [],
  );
  const awaited = awaitedOf(one);
  const addressing = { receiver, ship_to, collect, label_by: channel === null ? 'salla' : 'warehouse' };
  return {
    // What makes it a new command.
    key: JSON.stringify([awaited, revision, awaited === 'label' && labels]),
    type: `fulfillment.${awaited ?? ''}`,
    location,
    fulfillment: { id, revision, reference, lines, ...addressing, labels, stop_reason: stop },
  };
}

/** Null while shipments is to hear nothing new. */
function newsOf({ handling }: Case, one: Fulfillment, parcel: Package): 'ready' | 'shipped' | 'void' | null {
  if (parcel.shipped_at) return 'shipped';
  // A report of stopping may have overtaken that of this parcel leaving.
  if (!isLive(one)) return parcel.told && covers(handedOver(one), one.left) ? 'void' : null;
  const upToIt = one.packages.slice(0, one.packages.indexOf(parcel) + 1).map(({ lines }) => lines);
  const isSettled =
    one.stop === null && one.agreed === one.revision && (one.reship_id ?? !pendingIn(handling));
  return isSettled && covers(allowanceOf(one), together(upToIt)) ? 'ready' : null;
}

/** Only an address that was given to Sanad has them. */
function coordinatesOf(
  { reships, requests }: Handling,
  { reship_id, ship_to }: Fulfillment,
): Coordinates | null {
  const changes = requests.flatMap((one) => (one.kind === 'address_change' ? { ...one, ...one.salla } : []));
  const given = [...changes, ...reships.filter(({ id }) => id === reship_id)];
  return given.findLast(({ address }) => address && isDeepStrictEqual(address, ship_to))?.coordinates ?? null;
}

function parcelFor({ order, handling }: Case, one: Fulfillment, parcel: Package): PackedParcel {
  const { id, lines, weight_grams, tracking_number, carrier, packed_at, shipped_at } = parcel;
  const { location, receiver, ship_to } = one;
  return {
    ...{ id, try: parcel.try, location, reference: order.reference },
    is_salla_order: order.channel === null,
    is_whole_order: one.reship_id === null && covers(lines, unitsOrdered(linesToShip(order.lines))),
    lines: goodsOf(order, lines),
    value: order.total && toMoney({ minor: worthOf(order, lines), currency: order.total.currency }),
    ...{
      weight_grams,
      receiver,
      ship_to,
      coordinates: coordinatesOf(handling, one),
      collect: parcel === cashParcelOf(one) ? one.collect : null,
    },
    ...{ tracking_number, carrier, packed_at, shipped_at },
  };
}

function parcelCommands(its: Case, one: Fulfillment): Messages['shipments'] {
  return one.packages.flatMap((parcel) => {
    const news = newsOf(its, one, parcel);
    const key = JSON.stringify([
      news,
      parcel.try,
      parcel.tracking_number,
      news === 'shipped' && parcel.lines,
    ]);
    if (!news || key === parcel.told) return [];
    const isFirstLabel = !cashParcelOf(one) && !one.packages.some(({ tracking_number }) => tracking_number);
    parcel.collects ||= news === 'ready' && its.order.channel === null && isFirstLabel;
    Object.assign(parcel, { told: key, told_at: its.now });
    return { type: `parcel.${news}`, parcel: parcelFor(its, one, parcel) };
  });
}

/** Only a step that is taken while the switch is on is written, and never `completed`, which may buy a label. */
function statusChange(its: Case): SallaChange[] {
  const { order, handling, store } = its;
  const own = fulfillmentsOf(handling);
  if (!own.some(({ agreed }) => agreed > 0)) return [];
  const { wanted, gone } = positionIn(its);
  const isShipped = any(shippedByAll(own)) && covers(gone, wanted);
  const stage = !isShipped ? 'in_progress' : order.milestones.delivered ? 'delivered' : 'shipped';
  if (progressOf(stage) <= progressOf(handling.progress)) return [];
  handling.progress = stage;
  const isBehind = progressOf(order.salla_status?.slug as Stage) < progressOf(stage);
  return store.status_since && order.channel === null && isBehind && !isCancelled(order) ? [{ stage }] : [];
}

function requestedChange({ order, handling }: Case): SallaChange[] {
  const request = pendingIn(handling);
  if (order.channel !== null || request?.step !== 'owner' || request.recorded > request.applied) return [];
  return [{ request_id: request.id, write: request.recorded++ }];
}

/** What the others have yet to be told. It notes that they have been, so send it with the transaction. */
export function takeMessages(its: Case): Messages {
  const { order, handling, now } = its;
  return {
    warehouse: handling.fulfillments.flatMap((one) => {
      const { key, ...command } = warehouseCommandFor(order, one);
      if (!awaitedOf(one) || key === one.told) return [];
      Object.assign(one, { told: key, told_at: now });
      return command;
    }),
    shipments: handling.fulfillments.flatMap((one) => parcelCommands(its, one)),
    // Salla takes no new address once an order is shipped.
    salla: [...requestedChange(its), ...statusChange(its)],
  };
}
