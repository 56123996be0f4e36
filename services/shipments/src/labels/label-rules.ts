import type { ShipmentSighting } from '@sanad/contracts';
import { toMinor } from '@sanad/money';
import {
  type Destination,
  isSamePlace,
  labelOrder,
  labelParcel,
  partsLacking,
  phaseOf,
  type SallaCall,
  type SallaLabel,
} from '@sanad/salla';
import type { ShippingPolicy } from '../model/policy';
import { type Contact, isTaken, type OrderShipping, type Packed, type Parcel } from './parcel';
import { isCancelled, isSpare } from './parcel-state';

/** A parcel, and a fresh read of its order's shipments. `order` has that read in it. */
export interface LabelSnapshot {
  parcel: Parcel;
  contact: Contact;
  order: OrderShipping;
  labels: SallaLabel[];
}

/** What tells the shipment that a request made from every other. */
export interface Trace {
  marker: string;
  /** Each shipment before the request, and whether it was still a draft. */
  baseline: Record<string, boolean>;
  /** From Salla's reply. */
  shipment_id: string | null;
}

export const hasWaybill = ({ sighting }: SallaLabel): boolean =>
  (sighting.tracking_number ?? sighting.shipping_number) !== null;

export const isVoid = ({ sighting }: SallaLabel): boolean => sighting.status === 'cancelled';

/** No carrier has been asked for it yet. */
const isDraft = (label: SallaLabel): boolean =>
  !hasWaybill(label) && phaseOf(label.sighting.status) === 'pending' && label.sighting.status !== 'creating';

export const baselineOf = (labels: SallaLabel[]): Trace['baseline'] =>
  Object.fromEntries(labels.map((label) => [label.sighting.id, isDraft(label)]));

/** Salla names a package by its SKU, and only sometimes by its line. */
function holdsTheSame(theirs: ShipmentSighting['lines'], { lines }: Packed): boolean {
  const listed = (all: { sku: string | null; quantity: number | null }[]): string =>
    all
      .map(({ sku, quantity }) => `${sku ?? ''} ${String(quantity)}`)
      .sort()
      .join();
  return theirs !== null && listed(theirs) === listed(lines);
}

/** Why this label must not go on the parcel. It never quotes an address. */
export function misfitOf(
  { sighting, is_cod, sums, to }: SallaLabel,
  { packed }: Parcel,
  { ship_to }: Contact,
): string | null {
  const { location, collect } = packed;
  if (sighting.branch_id !== null && sighting.branch_id !== location)
    return `leaves from branch ${sighting.branch_id}, and the parcel is at ${location}`;
  if (to && ship_to && !isSamePlace(to.address, ship_to)) return 'has another address than the parcel';
  if (!collect) return is_cod ? 'collects cash, and nothing is owed on the parcel' : null;
  const showsIt = sums.some(
    ({ minor, currency }) => currency === collect.currency && minor === toMinor(collect),
  );
  return is_cod !== false && showsIt
    ? null
    : `does not show ${collect.amount} ${collect.currency} to collect`;
}

export type Plan = { call: SallaCall } | { adopt: SallaLabel } | { refused: string } | { waitsFor: string };

/** Salla's own copy of the address may have parts that an order's webhook lacks. Null leaves the address to Salla. */
function destinationOf(
  { ship_to: address, coordinates }: Contact,
  labels: SallaLabel[],
): Destination | null | string {
  if (!address) return 'The parcel has no address';
  const shown = labels.flatMap(({ sighting, to }) => (to && !sighting.is_return ? to : []));
  const same = shown.find((to) => isSamePlace(to.address, address));
  const lacking = partsLacking(address);
  const given = coordinates && { lat: String(coordinates.lat), lng: String(coordinates.lng) };
  if (lacking.length === 0) return { address, coordinates: given ?? same?.coordinates ?? null };
  if (same) return partsLacking(same.address).length === 0 ? same : null;
  return shown.length === 0 ? null : `Its address is not the order's, and lacks ${lacking.join(', ')}`;
}

function askForPart(
  { parcel, contact, labels }: LabelSnapshot,
  policy: ShippingPolicy,
  marker: string,
): Plan {
  const { order_id, packed } = parcel;
  const courierId =
    policy.courier_id ??
    labels.findLast(({ sighting }) => !sighting.is_return && sighting.carrier_id)?.sighting.carrier_id;
  if (!courierId)
    return {
      refused:
        'Salla needs a courier for part of an order or a reship. Set courier_id in the shipping policy',
    };
  if (packed.collect && !policy.cod_per_parcel)
    return {
      refused:
        "Salla does not say that a carrier collects a parcel's own sum. Once the carrier confirms it, set cod_per_parcel in the shipping policy",
    };
  const to = destinationOf(contact, labels);
  if (typeof to === 'string') return { refused: to };
  return { call: labelParcel(order_id, packed, { courierId, marker, receiver: contact.receiver, to }) };
}

/** Uses a label that the store already has, rather than buy a second. */
export function planLabel(snapshot: LabelSnapshot, policy: ShippingPolicy, marker: string): Plan {
  const { parcel, contact, order } = snapshot;
  const { packed } = parcel;
  if (
    order.parcels.some(({ claims }) =>
      claims.some((claim) => claim.voiding?.is_open && isSpare(claim, order)),
    )
  )
    return { waitsFor: "It waits until the order's earlier label is cancelled" };
  const live = snapshot.labels.filter((label) => !label.sighting.is_return && !isVoid(label));
  // Salla is read before the store is locked, so a cancellation can be recorded in between.
  if (
    order.shipments.some(
      (shipment) => isCancelled(shipment) && live.some(({ sighting }) => sighting.id === shipment.id),
    )
  )
    return { waitsFor: "One of the order's labels has just been cancelled, so Sanad will read Salla again" };
  const free = live.filter(({ sighting }) => !isTaken(sighting.id, parcel, order));
  const whyNot = (label: SallaLabel): string | null => {
    const { id, lines, created_at } = label.sighting;
    if (!free.includes(label)) return 'was made for another parcel';
    if (order.shipments.find((stored) => stored.id === id)?.snapshot.has_left) return 'has left';
    // An order's only label, from before this was packed, is that of the parcel which a reship replaces.
    const isForIt =
      holdsTheSame(lines, packed) && (live.length > 1 || (created_at ?? '') >= packed.packed_at);
    const isPart = live.length > 1 && lines !== null && !holdsTheSame(lines, packed);
    if (packed.is_whole_order ? isPart : !isForIt) return 'is for other goods';
    return misfitOf(label, parcel, contact);
  };
  const asked = live.filter((label) => !isDraft(label));
  const fitting = asked.filter((label) => whyNot(label) === null);
  const adopt = fitting.find(hasWaybill);
  if (adopt) return { adopt };
  if (fitting.length > 0)
    return { waitsFor: 'The store has asked for a label, and the carrier has yet to issue it' };
  if (!/^\d+$/.test(packed.location))
    return {
      refused: `Location ${packed.location} is no branch in Salla, so its carrier would not come there`,
    };
  if (!packed.is_whole_order) return askForPart(snapshot, policy, marker);
  const [other] = asked;
  return other
    ? {
        refused: `Salla has shipment ${other.sighting.id} for the order, which ${String(whyNot(other))}. Cancel it there, and ask again`,
      }
    : { call: labelOrder(parcel.order_id) };
}

/** The shipments that a request may have made. Only one alone is evidence. */
export function madeBy(
  { marker, baseline, shipment_id }: Trace,
  { parcel, order, labels }: LabelSnapshot,
): SallaLabel[] {
  const named = labels.filter((label) => label.sighting.id === shipment_id || label.marker === marker);
  if (named.length > 0 || shipment_id !== null) return named;
  return labels.filter((label) => {
    const { id, is_return, lines } = label.sighting;
    // A draft that Salla drops to make way for the label is no label.
    const isNew = id in baseline ? baseline[id] && (hasWaybill(label) || !isVoid(label)) : true;
    const isLikeIt =
      parcel.packed.is_whole_order || (label.marker === null && holdsTheSame(lines, parcel.packed));
    return isNew && !isDraft(label) && !is_return && isLikeIt && !isTaken(id, parcel, order);
  });
}

/** Salla's refusal may quote what it refuses, and a label's detail is public. */
export const withoutContact = (text: string, { receiver, ship_to }: Contact): string =>
  [...Object.values({ ...receiver }), ...Object.values({ ...ship_to })]
    .filter((part): part is string => part !== null && part.length > 3)
    .sort((a, b) => b.length - a.length)
    .reduce((left, part) => left.replaceAll(part, '…'), text)
    .replace(/\+?\d{9,}/g, '…');
