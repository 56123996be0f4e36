import type { Label } from '@sanad/contracts';
import type { FindingUpdate } from '@sanad/messaging';
import { isOwn } from '../custody/own-shipments';
import type { SallaFacts } from '../custody/salla-facts';
import type { StoredShipment } from '../custody/shipments.store';
import { byId } from '../model/observation';
import {
  addClaim,
  type Claim,
  claimInUse,
  isInUse,
  isTaken,
  type OrderShipping,
  type Parcel,
  shipmentOf,
} from './parcel';

// What follows from a parcel and its order's shipments as they now are, whatever has just changed.

const CANCELLED = 'Salla has cancelled its label';

const waybillOf = (shipment: StoredShipment | undefined): string | null =>
  shipment?.snapshot.tracking_number ?? shipment?.snapshot.shipping_number ?? null;

export const isCancelled = (shipment: StoredShipment | undefined): boolean =>
  shipment?.snapshot.salla_status === 'cancelled';

/** Its own shipment, or the one that has taken its place. */
const ownShipmentOf = ({ id }: Parcel, shipments: StoredShipment[]): StoredShipment | undefined =>
  shipments.find(({ facts }) => facts.subjects.includes(byId(id)));

/** A whole order that left with no waybill given is the one parcel that Salla has labelled for it. */
export function adoptOnceShipped(parcel: Parcel, order: OrderShipping): void {
  const { fate, packed } = parcel;
  if (fate !== 'shipped' || !packed.is_whole_order || packed.tracking_number !== null) return;
  if (claimInUse(parcel, order.shipments)) return;
  const [only, ...others] = order.shipments.filter(
    (shipment) =>
      !isOwn(shipment.id) &&
      shipment.snapshot.direction === 'outbound' &&
      waybillOf(shipment) &&
      !isCancelled(shipment) &&
      !isTaken(shipment.id, parcel, order),
  );
  if (only && others.length === 0)
    addClaim(parcel, { shipment_id: only.id, is_ours: false, url: null, misfit: null });
}

/** Null for a parcel that needs no shipment of Sanad's own. */
export function ownFieldsOf(parcel: Parcel, shipments: StoredShipment[]): SallaFacts['fields'] | null {
  const { order_id, fate, packed } = parcel;
  const claim = claimInUse(parcel, shipments);
  const goesWithoutSalla = fate === 'shipped' || !packed.is_salla_order || packed.tracking_number !== null;
  if (!ownShipmentOf(parcel, shipments) && (claim || fate === 'void' || !goesWithoutSalla)) return null;
  const waybill = packed.tracking_number ?? waybillOf(claim && shipmentOf(claim, shipments));
  return {
    order_id,
    is_return: false,
    status: fate === 'void' ? 'cancelled' : null,
    carrier_id: null,
    carrier_name: packed.carrier,
    shipping_number: waybill,
    tracking_number: waybill,
    branch_id: packed.location,
    created_at: null,
    lines: packed.lines.map(({ id, sku, quantity }) => ({ line_id: id, sku, quantity })),
  };
}

export function shipmentCarrying(parcel: Parcel, shipments: StoredShipment[]): StoredShipment | undefined {
  const claim = claimInUse(parcel, shipments);
  return claim ? shipmentOf(claim, shipments) : ownShipmentOf(parcel, shipments);
}

export function labelOf(parcel: Parcel, shipments: StoredShipment[]): Label {
  const { id, fate, packed, request, label } = parcel;
  const shipment = shipmentCarrying(parcel, shipments);
  const as = (state: string, detail: string | null): Label => ({
    parcel_id: id,
    try: packed.try,
    state,
    shipment_id: shipment?.id ?? null,
    tracking_number: shipment ? (packed.tracking_number ?? waybillOf(shipment)) : null,
    carrier: shipment?.snapshot.carrier_name ?? null,
    url: claimInUse(parcel, shipments)?.url ?? null,
    detail,
  });
  if (fate === 'void') {
    const { shipment_id = null, tracking_number = null, carrier = null } = label ?? {};
    return { ...as('voided', null), shipment_id, tracking_number, carrier };
  }
  if (shipment)
    return waybillOf(shipment) ? as('issued', null) : as('pending', 'The warehouse has given no waybill');
  if (request?.state === 'ended') return as('refused', request.detail ?? CANCELLED);
  return as(request?.state === 'unknown' ? 'unknown' : 'pending', request?.detail ?? null);
}

/** Sanad asked for it, Salla still has it, and no parcel does. */
export function isSpare(claim: Claim, order: OrderShipping): boolean {
  const shipment = shipmentOf(claim, order.shipments);
  return claim.is_ours && shipment !== undefined && !isCancelled(shipment) && !isInUse(shipment, order);
}

export function findingsOf(parcel: Parcel, order: OrderShipping): FindingUpdate[] {
  const { id, order_id, fate, request, claims } = parcel;
  const carrying = shipmentCarrying(parcel, order.shipments);
  const kept = claims.find((claim) => claim.voiding?.trouble && isSpare(claim, order));
  const details = {
    label_unknown:
      request?.state === 'unknown' &&
      `Salla may have issued a label for parcel ${id}. ${String(request.detail)}. Look at the order in Salla, and post what it shows to shipping/parcels/${id}/review`,
    label_not_voided:
      kept &&
      `Shipment ${kept.shipment_id} is no longer wanted for parcel ${id}, and is not cancelled. ${String(kept.voiding?.trouble)}. Cancel it in Salla`,
    shipped_on_void_label:
      fate === 'shipped' &&
      isCancelled(carrying) &&
      carrying?.snapshot.status !== 'delivered' &&
      `Parcel ${id} has left with the label of shipment ${String(carrying?.id)}, which Salla has cancelled. Tell the carrier`,
  };
  return (Object.keys(details) as (keyof typeof details)[]).map((kind) => ({
    kind,
    subject: `order:${order_id}:parcel:${id}`,
    severity: kind === 'shipped_on_void_label' ? 'serious' : 'warning',
    detail: details[kind] || null,
  }));
}
